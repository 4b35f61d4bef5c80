// What a deck adds to a card: the slide's own lines, type that fits the screen, and a clicker.

import { make, setMarkup } from "./dom.js";

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp"];
const TYPE_SIZES = [1.8, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1, 1];  // times the whiteboard's unit
const EASY_TYPE = 1.5, EASY_ZOOM = 1.4;  // what can be read with ease from the back

export function createSlide(card, after, send) {
  const lines = make("div", "cramnim-slide", null, { "aria-live": "polite" });
  after.after(lines);
  let view, tabbing = false, settledPage;

  // A clicker sends arrows, so they belong to a board or a menu only once Tab has reached it.
  function turnPage(event) {
    if (event.key === "Tab") tabbing = true;
    const forward = FORWARD.includes(event.key);
    if (view.slide === null || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!forward && !BACKWARD.includes(event.key)) return;
    const typing = event.target.matches("input[type=text]") && event.target.value !== "";
    if ((tabbing || typing) && !event.key.startsWith("Page")) return;
    event.preventDefault();
    event.stopPropagation();
    tabbing = false;
    document.activeElement.blur();  // or letting go of Space would press it
    if (event.repeat) return;
    if (event.shiftKey) send({ type: "set", key: "deck skip", value: forward ? 1 : -1 });
    else send({ type: "set", key: forward ? "deck next" : "deck previous" });
  }

  // How easily the slide can be read like this, from 0 if it does not fit up to 1.
  function tryOut(layout, type) {
    card.dataset.slide = layout;
    card.style.setProperty("--type", type);
    if (card.scrollHeight > card.clientHeight + 1 || card.scrollWidth > card.clientWidth + 1) return 0;
    if (!view.picture || view.kind === "board") return Math.min(1, type / EASY_TYPE);
    const zoom = card.querySelector(".cramnim-stage").offsetWidth / view.picture.size[0];
    return Math.min(1, type / EASY_TYPE, zoom / EASY_ZOOM * 720 / innerHeight);
  }

  function useBest(layouts) {
    const tries = TYPE_SIZES.flatMap((type) => layouts.map((layout) => [layout, type]));
    const eases = tries.map((choice) => tryOut(...choice));
    const best = Math.max(...eases);
    return tryOut(...(best ? tries[eases.indexOf(best)] : tries.at(-1)));
  }

  // A slide keeps its layout while that fits, so that its picture does not jump about.
  function fit() {
    if (view.slide === null) {
      delete card.dataset.slide;
    } else if (!view.picture) {
      useBest(["words"]);
    } else if (settledPage !== view.page || !useBest([card.dataset.slide])) {
      useBest(["beside", "below"]);
    }
    settledPage = view.picture && view.kind !== "tool" ? view.page : null;
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const resized = new ResizeObserver(() => { settledPage = null; fit(); });
  resized.observe(card);
  addEventListener("keydown", turnPage, options);
  addEventListener("pointerdown", () => { tabbing = false; }, options);

  return {
    draw(next) {
      view = next;
      setMarkup(lines, view.slide ?? "");
      fit();
    },
    leave() { listening.abort(); resized.disconnect(); },
  };
}
