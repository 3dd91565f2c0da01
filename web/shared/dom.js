// Building elements. Strings only ever become text, so nothing from a file is markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const present = children.filter((child) => child || child === 0);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Scrolls a list, and not the page, to its current entry. @param {HTMLElement} list */
export function revealCurrent(list) {
  const entry = list.querySelector(".current")?.getBoundingClientRect();
  const frame = list.getBoundingClientRect();
  if (!entry) list.scrollTop = 0;
  else if (entry.top < frame.top || entry.bottom > frame.bottom) {
    list.scrollTop += entry.top - frame.top - frame.height / 2;
  }
}

/** Whether a key press belongs to a form field or to the browser. @param {KeyboardEvent} event */
export function isTyping(event) {
  const field = event.target instanceof Element && event.target.closest("input, textarea, select");
  return Boolean(field) || event.altKey || event.ctrlKey || event.metaKey;
}
