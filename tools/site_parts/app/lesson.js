// A lesson's page.

import { Editor } from "./editor.js";
import "./glossary.js";
import { cells, data, python } from "./page.js";
import { Pupil } from "./pupil.js";
import { followProgress } from "./steps.js";

const pupil = new Pupil(python, data.lesson);

function withAllItNeeds(cell) {
  return [cell, ...cell.needs.flatMap(withAllItNeeds)];
}

// Run also runs the code that a cell needs, and brings up to date every card that uses it.
async function run(cell) {
  const affected = [...cells.values()].filter((other) => withAllItNeeds(other).includes(cell));
  const changed = withAllItNeeds(cell).filter(({ editor }) => editor && !editor.isOriginal);
  for (const { editor } of changed) editor.approved = editor.box.value;
  cell.editor.approved = cell.editor.box.value;
  for (const other of [...changed, ...affected]) other.forget();
  return cell.wake();
}

for (const cell of cells.values()) {
  if (cell.element.querySelector(".editor")) cell.editor = new Editor(cell, pupil, () => run(cell));
}
if (data.progress) followProgress(pupil, data.lesson, data.progress);

const myWork = document.querySelector("dialog");
for (const button of document.querySelectorAll(".open-my-work")) {
  button.onclick = () => myWork.showModal();
}
myWork.onclick = (event) => {
  if (event.target === myWork) myWork.close();
};
