// Small things that let a page look right before Python has started. None of them is work, so
// nothing is lost if the browser refuses to keep them.

import { ROOT } from "./site.js";

const FAMILY = `cramnim ${ROOT.pathname} `;

export function remember(name, value) {
  try {
    localStorage.setItem(FAMILY + name, JSON.stringify(value));
  } catch {
    // See above.
  }
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(FAMILY + name));
  } catch {
    return null;
  }
}
