// A card's buttons and fields, in their groups.

import { make, reconcile, setText } from "./dom.js";
import { chooseFile } from "./files.js";
import { createBox } from "./writing.js";

export function createControls(parent, press, warn) {
  const fieldBeside = (button) => button.parentNode.querySelector("input[type=text]");

  function createField() {
    const label = make("label", "cramnim-field");
    make("span", "", label);
    const input = make("input", "", label, { type: "text", autocomplete: "off", spellcheck: false });
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey) press(label.item.key, input.value);
    };
    return label;
  }

  function createButton(control) {
    const button = make("button", `cramnim-button cramnim-${control.kind}`, null, { type: "button" });
    button.onclick = (event) => {
      const { key, value, kind, disabled } = button.item;
      const doubleClicked = event.detail > 1 && kind !== "step";
      if (disabled || doubleClicked) return;
      if (kind === "file") {
        chooseFile(button.closest(".cramnim"), Number(value), (file) => press(key, file), warn);
      } else if (kind === "copy") {
        fieldBeside(button).select();
        if (document.execCommand("copy")) press(key, value);  // the clipboard API needs https
      } else {
        press(key, value || (fieldBeside(button)?.value ?? ""));
      }
    };
    return button;
  }

  function createControl(control) {
    if (control.kind === "field") return createField();
    if (control.kind === "box") return createBox(control, press);
    if (control.kind === "reading") return make("div", "cramnim-reading", null, { "aria-live": "polite" });
    return createButton(control);
  }

  function updateControl(node, control, warning) {
    if (control.kind === "box") {
      node.showSaved(control.value, warning);
    } else if (control.kind === "field") {
      setText(node.firstChild, control.label);
      const sent = `${control.revision} ${control.value}`;
      if (node.sent !== sent) node.lastChild.value = control.value;
      node.sent = sent;
    } else {
      setText(node, control.label);
    }
    if (node.tagName !== "BUTTON") return;
    node.setAttribute("aria-disabled", control.disabled);
    if (control.pressed === null) node.removeAttribute("aria-pressed");
    else node.setAttribute("aria-pressed", control.pressed);
  }

  function identify({ kind, key, value, label, store, revision }, page) {
    if (kind === "box") return `box ${store} ${revision}`;
    if (kind === "field") return `field ${key} ${page}`;  // a new question starts blank
    return `${kind} ${key} ${kind === "reading" ? label : value}`;
  }

  function createGroup(group) {
    const node = make("div", "cramnim-group", null, { role: "group", "aria-label": group.label });
    if (group.label_shown) make("div", "cramnim-label", node).textContent = group.label;
    // The lines of a proof are read out as they come, and may need to be scrolled by keyboard.
    make("div", `cramnim-${group.kind}`, node, group.kind === "lines" ? { role: "log", tabindex: 0 } : {});
    return node;
  }

  const identifyGroup = ({ kind, label }) => `${kind} ${label}`;

  return (view) => reconcile(parent, view.groups, identifyGroup, createGroup, (node, group) => {
    const list = node.lastChild, before = list.children.length;
    const update = (child, control) => updateControl(child, control, view.warning);
    reconcile(list, group.controls, (control) => identify(control, view.page), createControl, update);
    if (list.children.length !== before) list.scrollTop = list.scrollHeight;
  });
}
