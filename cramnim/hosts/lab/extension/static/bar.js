// The bar above a lesson, and the marks of progress beside links to lessons.

import { button, element } from "./cells.js";

// Lumino's Widget, which an extension with no build step cannot import.
function plainWidgetClass(widget) {
  let kind = widget.constructor;
  while (Object.getPrototypeOf(kind).prototype) kind = Object.getPrototypeOf(kind);
  return kind;
}

export class Bar {
  constructor(panel, { home, carryOn, everything, myWork, tools }) {
    const node = element("nav", "cramnim-bar");
    node.setAttribute("aria-label", "This lesson");
    this.home = button(node, "Start page", home);
    this.carryOn = button(node, "", carryOn);
    this.progress = element("label", "cramnim-progress", node);
    this.meter = element("progress", "", this.progress);
    this.words = element("span", "", this.progress);
    this.everything = button(node, "Show everything", everything);
    this.myWork = button(node, "Save or load my work", myWork);
    this.tools = button(node, "Notebook tools", tools);
    const Widget = plainWidgetClass(panel);
    panel.contentHeader.addWidget(new Widget({ node }));
  }

  show({ atHome, latest, progress, name, inSteps, everything, hasSummary, tools }) {
    this.home.hidden = atHome;
    this.carryOn.hidden = !atHome || !latest;
    this.carryOn.textContent = `Carry on with lesson ${Number(latest)}`;
    const counted = Boolean(progress?.core) && !atHome;
    this.meter.hidden = !counted;
    if (counted) Object.assign(this.meter, { max: progress.core, value: progress.done });
    const count = counted && `${progress.done} of ${progress.core} core questions done`;
    this.words.textContent = [count, name].filter(Boolean).join(" · ");
    this.everything.hidden = !inSteps;
    this.everything.setAttribute("aria-pressed", everything);
    this.myWork.hidden = !hasSummary;
    this.tools.setAttribute("aria-pressed", tools);
  }
}

// A style rule for each lesson, since Markdown cells are drawn when and as often as they please.
export function markLinks(style, lessons) {
  style.textContent = Object.entries(lessons).map(([number, { begun, done, core }]) => {
    const words = done === core ? "✓ done" : `${done} of ${core}`;
    const link = `.cramnim-lesson td a:is([href^="${number}_"], [href*="/${number}_"])`;
    return begun ? `${link}::after { content: "${words}"; }` : "";
  }).join("\n");
}
