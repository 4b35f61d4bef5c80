// A tool's menus, sliders, fields and buttons, as HTML controls.

import { make, reconcile, setText } from "./card/dom.js";

function createInput(setting, parent, change) {
  if (setting.kind === "menu") {
    // A closed menu cannot wrap a long choice, so it lies unseen over a copy that can.
    const frame = make("span", "menu", parent);
    make("span", "", frame, { "aria-hidden": "true" });
    const menu = make("select", "", frame);
    menu.onchange = () => {
      setText(frame.firstChild, menu.value);
      change(menu.value);
    };
    return menu;
  }
  if (setting.kind === "slider") {
    const slider = make("input", "", parent, { type: "range", min: 1, max: setting.most });
    const reading = make("span", "reading", parent, { "aria-hidden": "true" });
    // A finger cannot place a long slider exactly, so there is a button for each small step.
    for (const [sign, step, name] of [["−", -1, "Less"], ["+", 1, "More"]]) {
      const button = make("button", "", parent, { type: "button", "aria-label": name });
      button.textContent = sign;
      button.onclick = () => {
        slider.valueAsNumber += step;
        slider.oninput();
      };
    }
    slider.oninput = () => {
      setText(reading, slider.value);
      change(slider.valueAsNumber);
    };
    return slider;
  }
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const field = make("input", "", parent, { type: "text", ...plain });
  field.onchange = () => change(field.value);
  return field;
}

function createControl(setting, send) {
  // While one change is on its way only the latest waits, so that a slider never falls behind.
  async function change(value) {
    node.wanted = value;
    if (node.changing) return;
    node.changing = true;
    let sent;
    while (sent !== node.wanted) {
      sent = node.wanted;
      await send({ type: "set", key: setting.key, value: sent });
    }
    node.changing = false;
  }

  const node = make(setting.kind === "button" ? "button" : "div", `setting-${setting.kind}`);
  if (setting.kind === "button") {
    node.onclick = () => send({ type: "set", key: setting.key, value: "" });
  } else {
    make("span", "", node, { "aria-hidden": "true" });
    node.input = createInput(setting, node, change);
  }
  return node;
}

function updateControl(node, { kind, key, label, value, options }) {
  if (kind === "button") return setText(node, label);
  const { input } = node;
  setText(node.firstChild, label);
  input.setAttribute("aria-label", /\w/.test(label) ? label : key);
  if (kind === "menu") reconcile(input, options, String, () => make("option", ""), setText);
  if (node.shown === value) return;  // so that what is being typed stays
  node.shown = value;
  if (node.changing) return;
  input.value = value;
  if (kind === "menu") setText(input.previousSibling, value);
  if (kind === "slider") setText(input.nextSibling, String(value));
}

export function createSettings(parent, send) {
  const rows = make("div", "settings", parent);
  const alert = make("div", "cramnim-alert", parent);

  function updateRow(row, { settings }) {
    const identify = (setting) => `${setting.kind} ${setting.key}`;
    reconcile(row, settings, identify, (setting) => createControl(setting, send), updateControl);
  }

  return (view) => {
    const numbered = view.settings.map((settings, number) => ({ settings, number }));
    reconcile(rows, numbered, (row) => row.number, () => make("div", "settings-row"), updateRow);
    const alerts = view.alert ? [view.alert] : [];
    reconcile(alert, alerts, String, () => make("div", "", null, { role: "alert" }), setText);
  };
}
