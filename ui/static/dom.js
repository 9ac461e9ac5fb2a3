// Small helpers. All words reach the page as text, never as HTML.

export function add(parent, tag, className = "", attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function write(element, text, colour) {
  if (element.textContent !== text) element.textContent = text;
  if (colour !== undefined) element.style.color = colour;
}

export function describe(element, text) {
  if (element.ariaLabel !== text) element.ariaLabel = text;
}

// Gives `parent` one child for each item, reusing those it has, so that focus and a held pointer survive.
export function match(parent, items, make, fill) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) => fill(parent.children[index] ?? make(parent), item, index));
}
