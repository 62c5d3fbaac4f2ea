/** Building elements. Text is only ever put in text nodes and attributes, never parsed. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | Leaf[][]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes
 * A name that starts with "on" is a listener, and one that starts with "--" is a CSS property.
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") || typeof value !== "boolean")
      element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Replaces the root's children, unless `inputs` are as they were the last time.
 * The focus stays with the element that has the same `data-key`, or else `data-command`.
 * @param {HTMLElement | SVGElement} root
 * @param {unknown} inputs all that `draw` depends on, as JSON
 * @param {() => Child} draw
 */
export function redraw(root, inputs, draw) {
  const text = JSON.stringify([inputs]);
  if (drawnFrom.get(root) === text) return;
  drawnFrom.set(root, text);
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  root.replaceChildren(...nodes([draw()]));
  const name = ["data-key", "data-command"].find((each) => focused?.hasAttribute(each));
  if (focused && name) {
    const selector = `[${name}="${CSS.escape(focused.getAttribute(name) ?? "")}"]`;
    /** @type {HTMLElement | null} */ (root.querySelector(selector))?.focus();
  }
}

/**
 * Moves the focus out of what is closing: to what opened it, or if that has gone, to the stage.
 * @param {Element} closing
 * @param {Element | null} [opener]
 */
export function returnFocus(closing, opener) {
  for (const next of [opener, document.querySelector("#stage .view")]) {
    const isLost =
      document.activeElement === document.body || closing.contains(document.activeElement);
    if (isLost) /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  }
}

export function prefersLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
