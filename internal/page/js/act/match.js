import { elementById, idOf } from "../read/dom.js";
import { locate } from "../read/locate.js";

/** @typedef {Parameters<typeof locate>[0] & {nth?: number}} Target */

/**
 * @param {Target} target
 * @returns {Element[]}
 */
export function matchesOf(target) {
  const all = locate(target);
  if (target.nth === undefined) return all;
  const chosen = all.at(target.nth);
  return chosen ? [chosen] : [];
}

/** @param {{target: Target}} args */
export function countMatches({ target }) {
  return matchesOf(target).length;
}

/**
 * @param {{target: Target}} args
 * @returns {number} the id of the first match, or 0
 */
export function firstMatch({ target }) {
  const [first] = matchesOf(target);
  return first ? idOf(first) : 0;
}

/**
 * @param {number} id 0 for the document element
 * @returns {HTMLElement}
 */
export function mustElement(id) {
  const element = id ? elementById(id) : document.documentElement;
  // Go knows this text, and looks for the element again.
  if (!element) throw new Error("the element has left the page");
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {Element} element
 * @returns {Element} the control, if the element is its label
 */
export function controlOf(element) {
  return (element instanceof HTMLLabelElement && element.control) || element;
}
