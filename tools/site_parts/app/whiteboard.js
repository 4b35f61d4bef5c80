// The whiteboard. An address that ends in ?lesson=4 opens that lesson's slides, for a new class.

import { cells } from "./page.js";

const lesson = new URLSearchParams(location.search).get("lesson");
if (lesson !== null) {
  const [panel] = cells.get("whiteboard").panels.values();
  await panel.send({ type: "set", key: "deck lesson", value: lesson });
  history.replaceState(null, "", location.pathname);  // so that a reload stays on its slide
}
