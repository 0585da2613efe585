import { contentName, nameWith } from "./names.js";
import { anchorHrefOf, attrOf, hasAnyAttr, isSvgElement, matchesCss, ofDocument, tagOf } from "./native.js";
import { isExposed } from "./read-cache.js";
import { isControlRole } from "./roles.js";
import { fieldValueOf, statesOf } from "./states.js";

/**
 * What internal/axtree decodes. Empty fields are left out.
 * @typedef {object} TreeNode
 * @property {string} role
 * @property {string} [name]
 * @property {string[]} [states]
 * @property {string} [value]
 * @property {string} [url]
 * @property {number} [id] from idOf
 * @property {boolean} [clickable] it has no role that says so
 * @property {TreeNode[]} [children]
 */

/** @typedef {import("./read-cache.js").ReadCache} ReadCache */

// A name silences the text under it, and a mere tooltip must not do that to running text.
const PROSE_ROLE =
  /^(generic|paragraph|listitem|term|definition|code|emphasis|strong|deletion|insertion|mark|time|subscript|superscript|blockquote|caption|status|alert|LabelText|Legend|Figcaption)$/;
const CONTENT_NAMED_ROLE = /^(heading|cell|gridcell|columnheader|rowheader|tooltip|comment)$/;

/**
 * @param {Element} el
 * @param {string} role
 * @param {ReadCache} cache
 * @returns {TreeNode | null} null for an unnamed generic element, which gives way to its children
 */
export function nodeFor(el, role, cache) {
  if (role === "generic" && !hasAnyAttr(el)) return null;
  if (role === "LineBreak") return { role, name: "\n" };
  // A row's name would say all its cells again.
  const name = nameWith(el, role === "row" ? "generic" : role, cache, !PROSE_ROLE.test(role));
  if (role === "generic" && !name) return null;
  /** @type {TreeNode} */
  const node = { role };
  const filtered = name && filteredName(name, el, role, cache);
  if (filtered) node.name = filtered;
  const states = statesOf(el, role);
  if (states.length) node.states = states;
  const value = shownValue(el, role, cache);
  if (value) node.value = value;
  const url = role === "link" && linkTarget(el);
  if (url) node.url = url;
  return node;
}

/**
 * @param {string} name in which any text from content is filtered already
 * @param {Element} el
 * @param {string} role
 * @param {ReadCache} cache
 */
function filteredName(name, el, role, { hiddenText }) {
  if (!hiddenText) return name;
  const standsForTheBox = (role === "image" || role === "generic") && attrOf(el, "aria-labelledby") === null;
  return standsForTheBox ? hiddenText.filter(name, el) : hiddenText.filterUnicode(name, el);
}

/**
 * @param {Element} el
 * @param {string} role
 * @param {ReadCache} cache
 */
function shownValue(el, role, cache) {
  if (role === "listbox") return "";
  const value = fieldValueOf(el, role);
  if (value !== null) return cache.hiddenText?.filter(value, el) ?? value;
  return /^(textbox|searchbox|combobox)$/.test(role) ? contentName(el, cache) : "";
}

/** @param {Element} el */
function linkTarget(el) {
  const href = attrOf(el, "href") ?? attrOf(el, "xlink:href");
  if (href === null) return "";
  if (tagOf(el) === "a" && !isSvgElement(el)) return anchorHrefOf(el);
  return URL.parse(href, ofDocument("baseURI"))?.href ?? href;
}

/**
 * @param {TreeNode} node
 * @returns {boolean} whether its name or value already says what its text says
 */
export function repeatsItsText({ role, name, value }) {
  if (role === "listbox") return false;
  return Boolean(name || value) && (isControlRole(role) || CONTENT_NAMED_ROLE.test(role));
}

/**
 * @param {string} tag
 * @param {string} role
 * @returns {boolean} whether nothing inside it is in the tree
 */
export function isLeafNode(tag, role) {
  return tag === "option" || /^(image|textbox|searchbox|slider|progressbar|meter|scrollbar|separator)$/.test(role);
}

/**
 * @param {Element} label
 * @param {ReadCache} cache
 * @returns {boolean} whether it names a checkbox or radio button, which then stands for both, as in Chromium
 */
export function isMergedLabel(label, cache) {
  const control = tagOf(label) === "label" && /** @type {HTMLLabelElement} */ (label).control;
  const boxed = "input:is([type=checkbox i],[type=radio i]):not([aria-label],[aria-labelledby])";
  return Boolean(control && matchesCss(control, boxed) && isExposed(control, cache));
}
