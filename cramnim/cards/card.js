// Draws the view that Python sends, and reports clicks. It knows no rules.

const SILENCE_MS = 5000;
const SILENCE = "Python is not answering. If a cell is still running, wait for it. " +
  "If you restarted the kernel, run this cell again.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function make(tag, className, parent, attributes = {}) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent?.append(node);
  return node;
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Python escapes everything in this markup.
function setMarkup(node, markup) {
  if (node.markup !== markup) node.innerHTML = node.markup = markup;
}

// Keeps the nodes that are still wanted, so that focus, hover and half-made clicks survive.
function reconcile(parent, items, identify, create, update) {
  const old = new Map([...parent.children].map((node) => [node.identity, node]));
  const nodes = items.map((item) => {
    const node = old.get(identify(item)) ?? create(item);
    old.delete(identify(item));
    Object.assign(node, { identity: identify(item), item });
    update(node, item);
    return node;
  });
  old.forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

function nearest(nodes, from, [dx, dy] = [0, 0]) {
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [x, y] = middle(from);
  const distance = (node) => {
    const [across, down] = [middle(node.item)[0] - x, middle(node.item)[1] - y];
    if (!dx && !dy) return Math.hypot(across, down);
    const ahead = across * dx + down * dy;
    return ahead > 1 ? ahead + 3 * Math.abs(across * dy + down * dx) : Infinity;
  };
  const reachable = nodes.filter((node) => distance(node) < Infinity);
  return reachable.sort((a, b) => distance(a) - distance(b))[0];
}

function printPage(title, markup) {
  document.querySelector(".cramnim-printer")?.remove();
  const frame = make("iframe", "cramnim-printer", document.body, { "aria-hidden": "true" });
  const page = frame.contentDocument;
  page.title = title;
  make("style", "", page.head).textContent = "body{font:11pt sans-serif}" +
    "table{border-collapse:collapse;width:100%}" +
    "td,th{border:1px solid #888;padding:4px;text-align:left;vertical-align:top;white-space:pre-wrap}";
  make("h1", "", page.body).textContent = title;
  make("div", "", page.body).innerHTML = markup;
  frame.contentWindow.print();
}

// The picture, with a real button over each target for mouse, touch, keyboard and screen reader.
function createStage(parent, caption, pick) {
  const scroller = make("div", "cramnim-scroller", parent);
  const stage = make("div", "cramnim-stage", scroller);
  const art = make("div", "cramnim-art", stage);
  const ghost = make("div", "cramnim-ghost", stage, { "aria-hidden": "true" });
  const layer = make("div", "cramnim-targets", stage, { role: "group" });
  const buttons = () => [...layer.querySelectorAll("button")];
  let view, pointedAt, armed, dragged, pointer, current;

  function preview(node) {
    pointedAt = node?.isConnected ? node : null;
    const shapes = view.previews[pointedAt?.item.key] ?? "";
    setMarkup(ghost, shapes && `<svg viewBox="0 0 ${view.picture.size.join(" ")}">${shapes}</svg>`);
    const named = shapes && view.touch === "confirm";
    const again = armed === pointedAt ? ": tap again to play it" : "";
    setText(caption, named ? pointedAt.item.label + again : view.caption);
  }

  function choose(node, event) {
    const touched = event.detail > 0 && pointer === "touch";
    if (touched && view.touch === "confirm" && view.previews[node.item.key] && armed !== node) {
      armed = node;
      preview(node);
    } else if (touched || event.detail < 2) {  // the second half of a double click is a slip
      armed = null;
      pick([node.item.key]);
    }
  }

  function rove(node) {
    current = node.item;
    for (const button of buttons()) button.tabIndex = button === node ? 0 : -1;
  }

  function createTarget(target) {
    const node = make(target.label ? "button" : "div", "cramnim-target");
    node.onclick = (event) => choose(node, event);
    node.onpointerenter = (event) => { if (event.pointerType !== "touch") preview(node); };
    node.onpointerleave = (event) => { if (event.pointerType !== "touch") preview(null); };
    node.onfocus = () => { rove(node); if (node.matches(":focus-visible")) preview(node); };
    node.onblur = () => { if (pointedAt === node) preview(null); };
    node.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      nearest(buttons(), node.item, ARROWS[event.key])?.focus();
    };
    return node;
  }

  layer.onpointerdown = (event) => {
    pointer = event.pointerType;
    dragged = view.touch === "drag" && event.button === 0 && event.target.item ? [event.target] : null;
  };
  layer.onpointermove = (event) => {
    const node = document.elementFromPoint(event.clientX, event.clientY);
    if (!event.buttons) dragged = null;
    if (dragged && node?.parentNode === layer && node !== dragged.at(-1)) dragged.push(node);
  };
  layer.onpointerup = () => {
    if (dragged && dragged.at(-1) !== dragged[0]) pick(dragged.map((node) => node.item.key));
    dragged = null;
  };

  return function draw(next) {
    if (view?.epoch !== next.epoch) armed = null;
    view = next;
    scroller.hidden = !view.picture;
    const [width, height] = view.picture?.size ?? [1, 1];
    const hadFocus = layer.contains(document.activeElement);
    parent.style.setProperty("--natural", `${width}px`);
    stage.style.setProperty("--aspect", width / height);
    stage.dataset.touch = view.targets.length ? view.touch : "tap";
    layer.setAttribute("aria-label", `${view.name}: use the arrow keys, then Enter`);
    layer.hidden = !view.targets.length;
    setMarkup(art, view.picture?.svg ?? "");
    reconcile(layer, view.targets, (t) => `${t.x} ${t.y} ${!t.label}`, createTarget, (node, t) => {
      node.dataset.key = t.key;
      if (t.label) node.setAttribute("aria-label", t.label);
      node.style.cssText = `left:${100 * t.x / width}%;top:${100 * t.y / height}%;` +
        `width:${100 * t.width / width}%;height:${100 * t.height / height}%`;
    });
    const home = current ? nearest(buttons(), current) : buttons()[0];
    if (home) rove(home);
    if (hadFocus && !layer.contains(document.activeElement)) home?.focus({ preventScroll: true });
    preview(armed ?? pointedAt);
    // A picture that scrolls and has no buttons must be reachable by keyboard itself.
    requestAnimationFrame(() => {
      scroller.tabIndex = !home && scroller.scrollWidth > scroller.clientWidth ? 0 : -1;
    });
  };
}

function createControls(parent, press, printable) {
  const typed = () => parent.querySelector("input")?.value ?? "";

  function createControl(control) {
    if (control.kind === "field") {
      const label = make("label", "cramnim-field");
      make("span", "", label);
      const input = make("input", "", label, { type: "text", autocomplete: "off", spellcheck: false });
      input.onkeydown = (event) => {
        if (event.key === "Enter") press(label.item.key, input.value);
      };
      return label;
    }
    const button = make("button", `cramnim-button cramnim-${control.kind}`, null, { type: "button" });
    button.onclick = (event) => {
      const { key, value, kind, disabled } = button.item;
      if (disabled || (event.detail > 1 && kind === "line")) return;
      if (kind === "print") return printPage(`${value} ${typed()}`.trim(), printable());
      if (kind !== "copy") return press(key, value || typed());
      parent.querySelector("input").select();
      if (document.execCommand("copy")) press(key, value);  // unlike the clipboard API, works on http
    };
    return button;
  }

  function updateControl(node, control) {
    if (control.kind === "field") {
      setText(node.firstChild, control.label);
      if (node.sent !== control.value) node.lastChild.value = node.sent = control.value;
      return;
    }
    setText(node, control.label);
    node.setAttribute("aria-disabled", control.disabled);
    if (control.pressed === null) node.removeAttribute("aria-pressed");
    else node.setAttribute("aria-pressed", control.pressed);
  }

  return (groups) => reconcile(parent, groups, (group) => group.label, (group) => {
    const node = make("div", "cramnim-group", null, { role: "group", "aria-label": group.label });
    if (group.label_shown) make("div", "cramnim-label", node).textContent = group.label;
    make("div", `cramnim-${group.kind}`, node);
    return node;
  }, (node, group) => {
    const list = node.lastChild, before = list.children.length;
    const identify = (c) => `${c.kind} ${c.key} ${c.kind === "field" ? "" : c.value}`;
    reconcile(list, group.controls, identify, createControl, updateControl);
    if (list.children.length > before) list.scrollTop = list.scrollHeight;
  });
}

function render({ model, el }) {
  // The data attribute stops JupyterLab taking our keys as notebook commands.
  const card = make("div", "cramnim", el, {
    role: "group", tabindex: -1, "data-lm-suppress-shortcuts": "true",
  });
  const head = make("div", "cramnim-head", card);
  const title = make("span", "cramnim-title", head);
  const players = make("span", "cramnim-players", head);
  const tag = make("span", "cramnim-tag", head);
  const text = make("div", "cramnim-text", card);
  const body = make("div", "cramnim-body", card);
  const main = make("div", "cramnim-middle", body);
  const controls = make("div", "cramnim-controls", body);
  const status = make("div", "cramnim-status", null, { role: "status" });
  const caption = make("div", "cramnim-caption", null, { "aria-live": "polite" });
  const notes = make("div", "cramnim-notes", null, { "aria-live": "polite" });
  const markup = make("div", "cramnim-markup", card);
  const extra = make("div", "cramnim-extra", card);
  let silence, tick, ticking = false;

  function send(event) {
    silence ??= setTimeout(() => { setText(status, SILENCE); status.dataset.tone = "warn"; }, SILENCE_MS);
    model.send(event);
  }

  function keepTicking() {
    if (ticking || !model.get("view").busy) return;
    ticking = true;
    tick = setTimeout(() => send({ type: "tick" }), 15);
  }

  const drawStage = createStage(main, caption, (keys) =>
    send({ type: "pick", keys, epoch: model.get("view").epoch }));
  const drawControls = createControls(controls, (key, value) =>
    send({ type: "press", key, value }), () => model.get("view").html);
  main.append(caption);
  if (model.get("view").kind === "board") {
    body.before(status);
    main.append(notes);
  } else {
    body.after(status);
    card.append(notes);
  }

  function draw() {
    const view = model.get("view"), hadFocus = card.contains(document.activeElement);
    Object.assign(card.dataset, { kind: view.kind, busy: view.busy, epoch: view.epoch });
    card.setAttribute("aria-label", view.name);
    status.dataset.tone = view.tone;
    for (const [node, words] of [[title, view.title], [tag, view.tag], [text, view.text]]) setText(node, words);
    setText(status, view.status);
    reconcile(players, view.players, (p) => p.side, () => make("span", "cramnim-player"), (node, p) => {
      setText(node, p.text);
      Object.assign(node.dataset, { side: p.side, active: p.active });
    });
    reconcile(notes, view.notes, String, () => make("p", ""), setText);
    setMarkup(markup, view.html);
    setMarkup(extra, view.extra_picture ?? "");
    drawStage(view);
    drawControls(view.groups);
    if (hadFocus && !card.contains(document.activeElement)) {
      (controls.querySelector("button") ?? card).focus({ preventScroll: true });
    }
    keepTicking();
  }

  function answered(message) {
    clearTimeout(silence);
    silence = null;
    if (status.textContent === SILENCE) draw();
    if (message.answered === "tick") ticking = false;
    keepTicking();
  }

  // ipywidgets leaves a slider's handle with no name for screen readers.
  setTimeout(() => el.closest(".cramnim-panel")?.querySelectorAll(".widget-slider").forEach((slider) =>
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", slider.firstChild.textContent)), 300);
  card.onkeydown = (event) => event.stopPropagation();
  model.on("change:view", draw);
  model.on("msg:custom", answered);
  draw();
  return () => { clearTimeout(tick); clearTimeout(silence); };
}

export default { render };
