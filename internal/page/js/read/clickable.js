import { flatParent } from "./dom.js";
import { attrOf, cssValue, hasAnyAttr, matchesCss } from "./native.js";
import { isExposed, styleOf } from "./read-cache.js";
import { isControlRole, isLandmarkRole } from "./roles.js";

/** @typedef {import("./read-cache.js").ReadCache} ReadCache */

const HANDLERS = "[onclick],[ondblclick],[onmousedown],[onmouseup],[onpointerdown],[onpointerup]";

/** @returns {Set<EventTarget>} the elements that preload/handlers.js names. A listener cannot be seen even there */
export function withHandlers() {
  const found = new Set();
  const note = (/** @type {Event} */ event) => found.add(event.composedPath()[0]);
  const { addEventListener, dispatchEvent, removeEventListener } = EventTarget.prototype;
  addEventListener.call(window, "jr-has-handler", note, true);
  dispatchEvent.call(window, new Event("jr-ask-handlers"));
  removeEventListener.call(window, "jr-has-handler", note, true);
  return found;
}

/**
 * @param {Element} el
 * @param {string} role
 * @param {{cache: ReadCache, handled: Set<EventTarget>}} walk
 * @returns {boolean} whether it takes clicks, although its role gives it no ref
 */
export function isClickable(el, role, { cache, handled }) {
  const { tag, visible } = styleOf(el, cache);
  if (!visible || /^(html|body|iframe)$/.test(tag)) return false;
  if (isControlRole(role) || isLandmarkRole(role) || role === "heading") return false;
  const control = tag === "label" && /** @type {HTMLLabelElement} */ (el).control;
  if (control) return !isExposed(control, cache);
  if (tag === "summary" || handled.has(el)) return true;
  if (hasAnyAttr(el) && (matchesCss(el, HANDLERS) || /^\s*\d/.test(attrOf(el, "tabindex") ?? ""))) return true;
  // The cursor is inherited, and only the outermost element that has it is meant.
  const parent = flatParent(el);
  return hasPointer(el, cache) && !(parent && hasPointer(parent, cache));
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 */
function hasPointer(el, cache) {
  return cssValue(styleOf(el, cache).style, "cursor") === "pointer";
}
