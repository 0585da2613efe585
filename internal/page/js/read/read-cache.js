import { deepActiveElement, flatChildren, flatParent, isFlatInside, isInClosedDetails } from "./dom.js";
import {
  allCss,
  attrOf,
  computedStyleOf,
  cssValue,
  isConnectedNode,
  matchesCss,
  parentElementOf,
  rootNodeOf,
  shadowRootOf,
  tagOf,
} from "./native.js";
import { inputTypeOf } from "./roles.js";

/**
 * What one call has learnt of the page. The page cannot change during a call, and nothing is kept after it.
 * @typedef {object} ReadCache
 * @property {Map<Element, ElementStyle>} styles
 * @property {Map<Node, Map<Element, Element[]>>} labels by tree, then by control
 * @property {Map<Element, boolean>} rendered
 * @property {Map<Element, boolean>} ariaHidden
 * @property {number} pseudoLookups
 * @property {Set<Element> | null} [pseudoHosts]
 * @property {Element | null} [modal]
 * @property {import("./hidden-text.js").HiddenTextFilter} [hiddenText] set when hidden text is marked or dropped
 * @property {boolean} [sourceCase] leave text-transform unapplied
 */

/**
 * @typedef {object} ElementStyle
 * @property {CSSStyleDeclaration} style
 * @property {string} tag
 * @property {string} display
 * @property {boolean} visible by the visibility property alone
 * @property {(Element | Text)[] | null} children filled by childrenOf
 */

// Engines disagree on the computed display of these, and draw none of them.
const NEVER_DRAWN = new Set(
  `head script style template noscript title meta link base datalist param source track rp noembed noframes col colgroup
   defs desc metadata symbol clipPath mask marker pattern linearGradient radialGradient filter annotation annotation-xml`.split(
    /\s+/,
  ),
);
// They also disagree on whether these are inline.
const ALWAYS_BLOCKS = new Set(["option", "optgroup", "text", "foreignObject"]);
const REPLACED_TAGS = new Set("img input textarea iframe frame embed video audio canvas meter progress".split(" "));

/** @returns {ReadCache} */
export function newReadCache() {
  return { styles: new Map(), labels: new Map(), rendered: new Map(), ariaHidden: new Map(), pseudoLookups: 0 };
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {ElementStyle}
 */
export function styleOf(el, cache) {
  let computed = cache.styles.get(el);
  if (!computed) {
    const style = computedStyleOf(el);
    const tag = tagOf(el);
    // An element outside the flat tree has no computed values.
    let display = cssValue(style, "display") || "none";
    if (NEVER_DRAWN.has(tag) || (tag === "input" && inputTypeOf(el) === "hidden")) display = "none";
    else if (tag === "area") display = "inline";
    else if (ALWAYS_BLOCKS.has(tag) && display !== "none") display = "block";
    computed = { style, tag, display, visible: cssValue(style, "visibility") === "visible", children: null };
    cache.styles.set(el, computed);
  }
  return computed;
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {readonly (Element | Text)[]} its children in the flat tree
 */
export function childrenOf(el, cache) {
  const computed = styleOf(el, cache);
  computed.children ??= flatChildren(el);
  return computed.children;
}

/**
 * @param {ElementStyle} computed
 * @returns {boolean} whether the element draws itself and none of its children
 */
export function drawsNoChildren(computed) {
  return (
    REPLACED_TAGS.has(computed.tag) ||
    (computed.display !== "inline" && cssValue(computed.style, "content-visibility") === "hidden")
  );
}

/**
 * Works out a value that each element derives from its flat parent's, once for each element and without recursion.
 * @template T
 * @param {Element} el
 * @param {Map<Element, T>} known
 * @param {(el: Element, above: T | undefined, parent: Element | null) => T} derive
 * @returns {T}
 */
export function inheritedValue(el, known, derive) {
  const chain = [];
  let parent = /** @type {Element | null} */ (el);
  for (; parent && !known.has(parent); parent = flatParent(parent)) chain.push(parent);
  let value = parent ? known.get(parent) : undefined;
  for (const at of chain.reverse()) {
    value = derive(at, value, parent);
    known.set(at, value);
    parent = at;
  }
  return /** @type {T} */ (value);
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {boolean} whether it takes part in the layout
 */
export function isRendered(el, cache) {
  return inheritedValue(el, cache.rendered, (at, above, parent) => {
    // WebKit computes styles for a host's children that no slot takes.
    if (parent && shadowRootOf(parent) && parentElementOf(at) === parent) return false;
    if (parent && (!above || isInClosedDetails(at, parent) || drawsNoChildren(styleOf(parent, cache)))) return false;
    return styleOf(at, cache).display !== "none";
  });
}

/**
 * @param {Element} el
 * @returns {boolean} whether its own attributes take it and its content out of the accessibility tree
 */
export function isAriaHiddenItself(el) {
  return attrOf(el, "aria-hidden")?.toLowerCase() === "true" || attrOf(el, "inert") !== null;
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {boolean} whether it or an ancestor is aria-hidden or inert
 */
export function isAriaHidden(el, cache) {
  return inheritedValue(el, cache.ariaHidden, (at, above) => above || isAriaHiddenItself(at));
}

/**
 * @param {ReadCache} cache
 * @returns {Element | null} the modal dialog that makes the rest of the page inert
 */
export function modalOf(cache) {
  if (cache.modal === undefined) {
    // Only the focus tells which of several is on top, and it also leads into shadow trees.
    let at = deepActiveElement();
    while (at && !matchesCss(at, "dialog:modal")) at = flatParent(at);
    cache.modal = at ?? allCss(document, "dialog:modal").pop() ?? null;
  }
  return cache.modal;
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {boolean} whether accname counts it as hidden
 */
export function isHiddenForNaming(el, cache) {
  return !isRendered(el, cache) || !styleOf(el, cache).visible || isAriaHidden(el, cache);
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {boolean} whether it is in the accessibility tree
 */
export function isExposed(el, cache) {
  const modal = modalOf(cache);
  return !isHiddenForNaming(el, cache) && (!modal || isFlatInside(modal, el));
}

/**
 * The `labels` property searches the whole tree for each control, which is quadratic on a long form.
 * @param {Element} control
 * @param {ReadCache} cache
 * @returns {Element[]} its label elements
 */
export function labelElementsOf(control, cache) {
  if (!isConnectedNode(control)) return [];
  const root = rootNodeOf(control);
  let byControl = cache.labels.get(root);
  if (!byControl) {
    byControl = new Map();
    for (const label of allCss(root, "label")) {
      const labelled = /** @type {HTMLLabelElement} */ (label).control;
      if (labelled && !byControl.get(labelled)?.push(label)) byControl.set(labelled, [label]);
    }
    cache.labels.set(root, byControl);
  }
  return byControl.get(control) ?? [];
}
