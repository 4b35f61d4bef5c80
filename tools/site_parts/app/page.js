// What every page does: start Python, and set up the cells that were built into it.

import { Cell } from "./cell.js";
import { watchOver } from "./notices.js";
import { prepareForOffline } from "./offline.js";
import { Python } from "./python.js";

export const data = JSON.parse(document.getElementById("page-data").textContent);
export const python = new Python(data.python);
export const cells = new Map();

watchOver(python);
// Not sooner, or the copy would compete with Python's own download.
python.addEventListener("answered", prepareForOffline, { once: true });

for (const built of data.cells) {
  const needs = built.needs.map((id) => cells.get(id));
  cells.set(built.id, new Cell(python, document.getElementById(built.id), built, needs));
}

// A page that Back brings out of the browser's memory knows nothing of the work done since.
addEventListener("pageshow", (event) => {
  if (event.persisted && python.folder.keepsWork) location.reload();
});
