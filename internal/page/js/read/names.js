// The accessible name, after https://w3c.github.io/accname/ and https://w3c.github.io/html-aam/.
import { isInClosedDetails } from "./dom.js";
import { applyTextTransform, boxKindOf } from "./flow.js";
import { generatedText } from "./generated.js";
import {
  allCss,
  attrOf,
  dataOf,
  firstCss,
  hasAnyAttr,
  isElementNode,
  isSvgElement,
  referencedBy,
  textContentOf,
} from "./native.js";
import {
  childrenOf,
  drawsNoChildren,
  isAriaHiddenItself,
  isHiddenForNaming,
  labelElementsOf,
  newReadCache,
  styleOf,
} from "./read-cache.js";
import { inputTypeOf, roleOf } from "./roles.js";
import { fieldValueOf, optionLabel } from "./states.js";

/** @typedef {import("./read-cache.js").ReadCache} ReadCache */

/**
 * @typedef {object} NameWalk
 * @property {ReadCache} cache
 * @property {Element} subject the element being named
 * @property {Set<Element>} seen
 * @property {number} depth
 * @property {boolean} [referenced] inside an aria-labelledby, which is followed only once
 * @property {boolean} [withHidden] inside a label that is itself hidden
 */

const NAMED_BY_CONTENT = new Set(
  `button cell checkbox columnheader comment gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
   rowheader switch tab tooltip treeitem DisclosureTriangle`.split(/\s+/),
);
const EMBEDDED_ROLE =
  /^(textbox|searchbox|combobox|listbox|slider|spinbutton|progressbar|meter|scrollbar|Date|DateTime|InputTime)$/;
const LABELABLE_TAG = /^(input|select|textarea|button|meter|output|progress)$/;
const CAPTION_TAGS = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
  ["figure", "figcaption"],
]);
// Fixed, because each engine and language has its own words for these.
const DEFAULT_BUTTON_NAMES = new Map([
  ["submit", "Submit"],
  ["reset", "Reset"],
  ["image", "Submit"],
  ["file", "Choose File"],
]);
// Well inside every engine's stack.
const MAX_NAME_DEPTH = 400;

/**
 * @param {Element} el
 * @returns {string} its accessible name; "" if it is hidden
 */
export function nameOf(el) {
  const cache = newReadCache();
  return isHiddenForNaming(el, cache) ? "" : nameWith(el, roleOf(el), cache);
}

/**
 * @param {Element} el an element that is not hidden
 * @param {string} role
 * @param {ReadCache} cache
 * @param {boolean} [tooltip] whether the title attribute may serve
 * @returns {string}
 */
export function nameWith(el, role, cache, tooltip = true) {
  const walk = newNameWalk(el, cache);
  const stated = hasAnyAttr(el) && (labelledByText(el, walk) || ariaLabelOf(el));
  if (stated) return normaliseName(stated);
  const name = normaliseName(hostLabel(el, walk)) || (NAMED_BY_CONTENT.has(role) ? contentName(el, cache) : "");
  return name || (tooltip ? normaliseName(tooltipName(el)) : "");
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {string} the name that its content alone gives
 */
export function contentName(el, cache) {
  // Unlike a label, content does not begin or end with a no-break space.
  return normaliseName(childrenText(el, newNameWalk(el, cache))).trim();
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {string[]} what its aria-labelledby, its aria-label and each of its label elements say
 */
export function labelTextsOf(el, cache) {
  const texts = labelElementsOf(el, cache).map((label) => labelText(label, newNameWalk(el, cache)));
  return [labelledByText(el, newNameWalk(el, cache)), ariaLabelOf(el), ...texts].map(normaliseName).filter(Boolean);
}

/**
 * @param {Element} subject
 * @param {ReadCache} cache
 * @returns {NameWalk}
 */
function newNameWalk(subject, cache) {
  return { cache, subject, seen: new Set([subject]), depth: 0 };
}

/** @param {string} text */
function normaliseName(text) {
  return text.replace(/[ \t\n\f\r]+/g, " ").replace(/^ | $/g, "");
}

/** @param {string | null} text */
function unlessBlank(text) {
  return text && /[^ \t\n\f\r]/.test(text) ? text : "";
}

/** @param {Element} el */
function ariaLabelOf(el) {
  return unlessBlank(attrOf(el, "aria-label"));
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function labelledByText(el, walk) {
  if (walk.referenced) return "";
  const texts = referencedBy(el, "aria-labelledby").map((label) => {
    walk.seen.add(label);
    return ownText(label, { ...walk, referenced: true, withHidden: isHiddenForNaming(label, walk.cache) });
  });
  return unlessBlank(texts.join(" "));
}

/**
 * @param {Element} label a label, legend or caption
 * @param {NameWalk} walk
 * @returns {string}
 */
function labelText(label, walk) {
  if (walk.seen.has(label)) return "";
  walk.seen.add(label);
  return ownText(label, { ...walk, withHidden: isHiddenForNaming(label, walk.cache) });
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string} the name that HTML or SVG gives it
 */
function hostLabel(el, walk) {
  const { tag } = styleOf(el, walk.cache);
  if (LABELABLE_TAG.test(tag)) {
    const labels = labelElementsOf(el, walk.cache).map((label) => labelText(label, walk));
    return unlessBlank(labels.join(" ")) || filteredFieldText(inputButtonText(el), el, walk);
  }
  if (tag === "img" || tag === "area") return attrOf(el, "alt") ?? "";
  if (tag === "option") return filteredFieldText(optionLabel(el), el, walk);
  if (tag === "optgroup") return attrOf(el, "label") ?? "";
  const caption = CAPTION_TAGS.has(tag) && firstCss(el, `:scope > ${CAPTION_TAGS.get(tag)}`);
  if (caption) return labelText(caption, walk);
  const title = isSvgElement(el) && firstCss(el, ":scope > title");
  return title ? textContentOf(title) : "";
}

/**
 * @param {string} text
 * @param {Element} el the field that shows it
 * @param {NameWalk} walk
 */
function filteredFieldText(text, el, walk) {
  return walk.cache.hiddenText?.filter(text, el) ?? text;
}

/** @param {Element} el */
function inputButtonText(el) {
  const type = inputTypeOf(el);
  const fallback = DEFAULT_BUTTON_NAMES.get(type) ?? "";
  if (type === "image") return attrOf(el, "alt") || attrOf(el, "value") || attrOf(el, "title") || fallback;
  if (type === "file") return attrOf(el, "title") || fallback;
  return fallback || type === "button" ? (attrOf(el, "value") ?? fallback) : "";
}

/** @param {Element} el */
function tooltipName(el) {
  return (
    unlessBlank(attrOf(el, "title")) ||
    unlessBlank(attrOf(el, "placeholder")) ||
    unlessBlank(attrOf(el, "aria-placeholder"))
  );
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string} what it adds to another element's name
 */
function ownText(el, walk) {
  const computed = styleOf(el, walk.cache);
  if (computed.tag === "slot" || !(computed.visible || walk.withHidden)) return childrenText(el, walk);
  if (computed.tag === "br") return " ";
  const role = roleOf(el);
  const referenced = labelledByText(el, walk);
  if (referenced) return ` ${referenced} `;
  if (el !== walk.subject && EMBEDDED_ROLE.test(role)) return ` ${embeddedValue(el, role, walk)} `;
  const stated = ariaLabelOf(el) || (role === "none" ? "" : unlessBlank(hostLabel(el, walk)));
  if (stated) return ` ${stated} `;
  // An open submenu or subtree is no part of its item's name.
  if (!walk.referenced && (role === "menu" || (role === "group" && roleOf(walk.subject) === "treeitem"))) return "";
  const content = childrenText(el, walk);
  return unlessBlank(content) || (role === "none" ? "" : tooltipName(el)) || content;
}

/**
 * @param {Element} el
 * @param {string} role
 * @param {NameWalk} walk
 * @returns {string}
 */
function embeddedValue(el, role, walk) {
  const value = fieldValueOf(el, role);
  if (value !== null) return filteredFieldText(value, el, walk);
  const chosen = role === "textbox" ? [] : allCss(el, "[role=option][aria-selected=true]");
  if (!chosen.length && role !== "listbox") return childrenText(el, walk);
  return chosen.map((option) => ariaLabelOf(option) || childrenText(option, walk)).join(" ");
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function childrenText(el, walk) {
  const { cache, withHidden } = walk;
  const computed = styleOf(el, cache);
  if (walk.depth > MAX_NAME_DEPTH || /^(script|style|noscript|textarea)$/.test(computed.tag)) return "";
  if (!withHidden && drawsNoChildren(computed)) return "";
  walk.depth++;
  let text = pseudoNameText(el, "::before", walk);
  for (const child of childrenOf(el, cache)) {
    if (!withHidden && computed.tag === "details" && isInClosedDetails(child, el)) continue;
    if (isElementNode(child)) text += childElementText(child, walk);
    else if (computed.visible || withHidden) {
      const drawn = cache.sourceCase ? dataOf(child) : applyTextTransform(dataOf(child), computed.style);
      text += cache.hiddenText?.filter(drawn, el, child) ?? drawn;
    }
  }
  walk.depth--;
  return text + pseudoNameText(el, "::after", walk);
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function childElementText(el, walk) {
  const computed = styleOf(el, walk.cache);
  if (walk.seen.has(el) || (!walk.withHidden && (computed.display === "none" || isAriaHiddenItself(el)))) return "";
  walk.seen.add(el);
  const text = ownText(el, walk);
  return boxKindOf(computed) === "inline" || (!text && computed.tag === "img") ? text : ` ${text} `;
}

/**
 * @param {Element} el
 * @param {"::before" | "::after"} pseudo
 * @param {NameWalk} walk
 */
function pseudoNameText(el, pseudo, { cache, withHidden }) {
  const generated = withHidden ? null : generatedText(el, cache, pseudo);
  if (!generated) return "";
  const text = cache.hiddenText?.filterGenerated(generated, el, pseudo) ?? generated.text;
  return generated.inline ? text : ` ${text} `;
}
