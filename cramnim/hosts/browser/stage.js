// The picture, with a real button over each target for mouse, touch, keyboard and screen reader.

import { make, reconcile, setMarkup, setText } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_STEP_PIXELS = 4;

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

// Reports the targets that a drag crosses, in order, however fast it goes and wherever it ends.
function followDrags(layer, crossed) {
  layer.addEventListener("pointerdown", (start) => {
    layer.dragged = false;
    if (start.button !== 0 || !start.target.item?.drag) return;
    const path = [start.target];
    let [x, y] = [start.clientX, start.clientY];

    function move({ clientX, clientY }) {
      const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / DRAG_STEP_PIXELS);
      for (let step = 1; step <= steps; step++) {
        const part = step / steps;
        const node = document.elementFromPoint(x + (clientX - x) * part, y + (clientY - y) * part);
        if (node?.parentNode === layer && node.item.drag && node !== path.at(-1)) path.push(node);
      }
      [x, y] = [clientX, clientY];
      if (path.length > 1) path.forEach((node) => node.classList.add("cramnim-crossed"));
    }

    function end(event) {
      listening.abort();
      if (event.type === "pointerup") move(event);
      path.forEach((node) => node.classList.remove("cramnim-crossed"));
      if (event.type === "pointercancel") return;
      const stayed = document.elementFromPoint(x, y) === start.target && path.length === 1;
      layer.dragged = !stayed;  // so the click that may follow is not a second choice
      if (!stayed) crossed(path.map((node) => node.item.key));
    }

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    window.addEventListener("pointermove", move, options);
    window.addEventListener("pointerup", end, options);
    window.addEventListener("pointercancel", end, options);
  });
}

export function createStage(parent, caption, pick) {
  const scroller = make("div", "cramnim-scroller", parent);
  const stage = make("div", "cramnim-stage", scroller);
  const art = make("div", "cramnim-art", stage);
  const ghost = make("div", "cramnim-ghost", stage, { "aria-hidden": "true" });
  const layer = make("div", "cramnim-targets", stage, { role: "group" });
  const buttons = () => [...layer.querySelectorAll("button")];
  const needsConfirming = (node) =>
    view.touch === "confirm" && !node.item.drag && view.previews[node.item.key];
  const finishesMove = (node) => node.item.drag && view.previews[node.item.key];
  let view, pointedAt, armed, pointer, current;

  function preview(node) {
    pointedAt = node?.isConnected ? node : null;
    const shapes = view.previews[pointedAt?.item.key] ?? "";
    setMarkup(ghost, shapes && `<svg viewBox="0 0 ${view.picture.size.join(" ")}">${shapes}</svg>`);
    const again = armed === pointedAt ? ": tap again to play it" : "";
    const named = pointedAt && needsConfirming(pointedAt);
    setText(caption, named ? pointedAt.item.label + again : view.caption);
  }

  function choose(node, event) {
    if (event.detail > 0 && layer.dragged) return;
    const touched = event.detail > 0 && pointer === "touch";
    if (touched && needsConfirming(node) && armed !== node) {
      armed = node;
      preview(node);
    } else if (touched || event.detail < 2 || finishesMove(node)) {  // other double clicks are slips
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

  layer.onpointerdown = (event) => { pointer = event.pointerType; };
  followDrags(layer, pick);

  return function draw(next) {
    if (view?.epoch !== next.epoch) armed = null;
    view = next;
    scroller.hidden = !view.picture;
    const [width, height] = view.picture?.size ?? [1, 1];
    const hadFocus = layer.contains(document.activeElement);
    parent.style.setProperty("--natural", `${width}px`);
    stage.style.setProperty("--aspect", width / height);
    layer.setAttribute("aria-label", `${view.name}: use the arrow keys, then Enter`);
    layer.hidden = !view.targets.length;
    setMarkup(art, view.picture?.svg ?? "");
    reconcile(layer, view.targets, (t) => `${t.x} ${t.y} ${!t.label}`, createTarget, (node, t) => {
      Object.assign(node.dataset, { key: t.key, drag: t.drag });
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
