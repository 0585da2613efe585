import { flatParent } from "./dom.js";
import { attrOf, computedStyleOf, cssValue, hasAnyAttr, matchesCss, parentElementOf, tagOf } from "./native.js";
import { inputTypeOf, isControlRole, roleOf } from "./roles.js";

const CHECKABLE_ROLE = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const RANGE_ROLE = /^(slider|spinbutton|progressbar|meter|scrollbar)$/;

/**
 * @param {Element} el
 * @param {string} name
 * @returns {string} the ARIA attribute's token, or ""
 */
function ariaToken(el, name) {
  return attrOf(el, name)?.trim().toLowerCase() ?? "";
}

/**
 * @param {Element} el
 * @returns {boolean} whether it is disabled natively (a fieldset's too) or by aria-disabled on it or an ancestor
 */
export function isDisabled(el) {
  if (matchesCss(el, ":disabled, select:disabled :is(option, optgroup)")) return true;
  for (let at = /** @type {Element | null} */ (el); at; at = flatParent(at)) {
    const token = ariaToken(at, "aria-disabled");
    if (token === "true" || token === "false") return token === "true";
  }
  return false;
}

/**
 * @param {Element} el
 * @returns {boolean | "mixed" | null} null if it is not something that can be checked
 */
export function checkedState(el) {
  const type = inputTypeOf(el);
  if (type === "checkbox" || type === "radio") {
    const input = /** @type {HTMLInputElement} */ (el);
    return type === "checkbox" && input.indeterminate ? "mixed" : input.checked;
  }
  const role = roleOf(el);
  const token = ariaToken(el, "aria-checked");
  if (!CHECKABLE_ROLE.test(role) && !(token && (role === "option" || role === "treeitem"))) return null;
  return token === "mixed" && !/radio|switch/.test(role) ? "mixed" : token === "true";
}

/**
 * @param {Element} el
 * @param {string} role
 * @returns {number} the level of a heading, list item or tree item; 0 for the rest
 */
export function levelOf(el, role) {
  if (role !== "heading" && role !== "listitem" && role !== "treeitem") return 0;
  const stated = Number.parseInt(attrOf(el, "aria-level") ?? "", 10);
  if (stated > 0 && stated < 1000) return stated;
  if (role === "heading") return Number(/^h([1-6])$/.exec(tagOf(el))?.[1] ?? 2);
  const nesting = role === "listitem" ? "li,[role=listitem]" : "[role=group]";
  let level = 1;
  for (let at = flatParent(el); at && attrOf(at, "role") !== "tree"; at = flatParent(at)) {
    if (matchesCss(at, nesting)) level++;
  }
  return level;
}

/**
 * @param {Element} el
 * @param {string} role
 * @returns {string[]} its states as a snapshot prints them, in order
 */
export function statesOf(el, role) {
  const level = levelOf(el, role);
  const states = level ? [`level=${level}`] : [];
  const control = isControlRole(role);
  if (!control && !hasAnyAttr(el)) return states;
  const checked = control && role !== "link" ? checkedState(el) : null;
  if (checked !== null) states.push(`checked=${checked}`);
  const pressed = role === "button" ? ariaToken(el, "aria-pressed") : "";
  if (/^(true|false|mixed)$/.test(pressed)) states.push(`pressed=${pressed}`);
  const expanded = expandedToken(el, role);
  if (expanded === "true" || expanded === "false") states.push(`expanded=${expanded}`);
  if (isSelected(el)) states.push("selected");
  if (control ? isDisabled(el) : ariaToken(el, "aria-disabled") === "true") states.push("disabled");
  if ((control && matchesCss(el, ":required")) || ariaToken(el, "aria-required") === "true") states.push("required");
  return states;
}

/**
 * @param {Element} el
 * @param {string} role
 */
function expandedToken(el, role) {
  if (role === "DisclosureTriangle") return String(attrOf(parentElementOf(el) ?? el, "open") !== null);
  return ariaToken(el, "aria-expanded") || (role === "combobox" && tagOf(el) === "select" ? "false" : "");
}

/** @param {Element} el */
function isSelected(el) {
  return tagOf(el) === "option"
    ? /** @type {HTMLOptionElement} */ (el).selected
    : ariaToken(el, "aria-selected") === "true";
}

/**
 * @param {Element} el
 * @returns {boolean} whether it holds a password, also while a "show password" button has made it a text field
 */
export function holdsPassword(el) {
  const tag = tagOf(el);
  if (tag !== "input" && tag !== "textarea") return false;
  if (matchesCss(el, "[type=password i],[autocomplete*=-password i]")) return true;
  return /disc|circle|square/.test(cssValue(computedStyleOf(el), "-webkit-text-security"));
}

/**
 * @param {Element} el
 * @param {string} role
 * @returns {string | null} the value of a field or range; null if it has none, or only its content can tell
 */
export function fieldValueOf(el, role) {
  if (holdsPassword(el)) return "";
  const stated = RANGE_ROLE.test(role) ? (attrOf(el, "aria-valuetext") ?? attrOf(el, "aria-valuenow")) : null;
  if (stated !== null) return stated;
  const field = /** @type {HTMLInputElement} */ (el);
  switch (tagOf(el)) {
    case "input":
      if (inputTypeOf(el) === "file") return Array.from(field.files ?? [], (file) => file.name).join(", ");
      return /^(button|submit|reset|image|checkbox|radio|hidden)$/.test(inputTypeOf(el)) ? null : field.value;
    case "textarea":
      return field.value;
    case "select":
      return Array.from(/** @type {HTMLSelectElement} */ (el).selectedOptions, optionLabel).join(" ");
    case "progress":
    case "meter":
      return attrOf(el, "value") === null ? "" : String(field.value);
    default:
      return RANGE_ROLE.test(role) ? "" : null;
  }
}

/**
 * @param {Element} option
 * @returns {string} what a select shows for it
 */
export function optionLabel(option) {
  return attrOf(option, "label") || /** @type {HTMLOptionElement} */ (option).text || "";
}
