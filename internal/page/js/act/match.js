import { elementById, idOf, isVisible } from "../read/dom.js";
import { locate } from "../read/locate.js";
import { inScope } from "./scope.js";

/** @typedef {Parameters<typeof locate>[0] & Narrowing} Target */
/** @typedef {{nth?: number, in?: string, hasText?: string, at?: import("./hit-test.js").Point}} Narrowing */

let lastCount = 0;

/** @returns {number | undefined} how many elements the last target matched, once, if it was several */
export function takeMatchCount() {
  const count = lastCount;
  lastCount = 0;
  return count > 1 ? count : undefined;
}

/**
 * @param {Target} target
 * @returns {Element[]}
 */
export function matchesOf(target) {
  const all = inScope(locate(target), target);
  lastCount = all.length;
  if (target.nth === undefined) return all;
  const chosen = all.at(target.nth);
  return chosen ? [chosen] : [];
}

/** @param {{target: Target}} args */
export function countMatches({ target }) {
  return matchesOf(target).length;
}

/**
 * @param {{target: Target, preferVisible?: boolean}} args
 * @returns {number} the id of the first match, or 0
 */
export function firstMatch({ target, preferVisible }) {
  const matches = matchesOf(target);
  const first = (preferVisible && matches.find(isVisible)) || matches[0];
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
