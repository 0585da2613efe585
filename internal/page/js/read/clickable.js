import { flatParent } from "./dom.js";
import { attrOf, cssValue, hasAnyAttr, matchesCss } from "./native.js";
import { isExposed, styleOf } from "./read-cache.js";
import { isControlRole, isLandmarkRole } from "./roles.js";

/** @typedef {import("./read-cache.js").ReadCache} ReadCache */

const HANDLERS = "[onclick],[ondblclick],[onmousedown],[onmouseup],[onpointerdown],[onpointerup]";

/**
 * A listener that a script has added cannot be seen from here. Such an element usually has a pointer cursor too.
 * @param {Element} el
 * @param {string} role
 * @param {ReadCache} cache
 * @returns {boolean} whether it takes clicks, although its role gives it no ref
 */
export function isClickable(el, role, cache) {
  const { tag, visible } = styleOf(el, cache);
  if (!visible || /^(html|body|iframe)$/.test(tag)) return false;
  if (isControlRole(role) || isLandmarkRole(role) || role === "heading") return false;
  const control = tag === "label" && /** @type {HTMLLabelElement} */ (el).control;
  if (control) return !isExposed(control, cache);
  if (tag === "summary") return true;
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
