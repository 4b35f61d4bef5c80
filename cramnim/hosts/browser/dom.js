// Small helpers for building a card, and for changing no more of it than has changed.

export function make(tag, className, parent, attributes = {}) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent?.append(node);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Python escapes everything in this markup.
export function setMarkup(node, markup) {
  if (node.markup !== markup) node.innerHTML = node.markup = markup;
}

// Keeps the nodes that are still wanted, so that focus, hover and half-made clicks survive.
export function reconcile(parent, items, identify, create, update) {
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
