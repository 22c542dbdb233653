// Making elements. What comes from the server is set as text, and never as HTML.

/** @type {Record<string, "b" | "code" | "pre" | "small">} */
const TAGS = { bold: "b", mention: "b", code: "code", block: "pre", smallprint: "small" };

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/** @param {Span[]} text */
export const spans = (text) => text.map((span) => html(TAGS[span.kind] ?? "span", {}, span.text));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element, unless it already shows `source`. That keeps its focus and its animations, and
 * keeps a screen reader from repeating it.
 * @param {Element} parent
 * @param {unknown} source
 * @param {() => (Node | string)[]} children
 */
export function fill(parent, source, children) {
  const signature = JSON.stringify(source);
  if (drawnFrom.get(parent) !== signature) {
    drawnFrom.set(parent, signature);
    parent.replaceChildren(...children());
  }
}
