import { deepActiveElement, flatChildren, flatParent, isFlatInside, isFoldedAway } from "./dom.js";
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
 * @typedef {object} Reading
 * @property {Map<Element, Look>} looks
 * @property {Map<Node, Map<Element, Element[]>>} labels by tree, then by control
 * @property {Map<Element, boolean>} rendered
 * @property {Map<Element, boolean>} muted
 * @property {number} pseudoLookups
 * @property {Set<Element> | null} [pseudoHosts]
 * @property {Element | null} [modal]
 * @property {import("./hidden.js").Veil} [veil] set when hidden text is marked or dropped
 * @property {boolean} [sourceCase] leave text-transform unapplied
 */

/**
 * @typedef {object} Look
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

/** @returns {Reading} */
export function newReading() {
  return { looks: new Map(), labels: new Map(), rendered: new Map(), muted: new Map(), pseudoLookups: 0 };
}

/**
 * @param {Element} el
 * @param {Reading} reading
 * @returns {Look}
 */
export function lookOf(el, reading) {
  let look = reading.looks.get(el);
  if (!look) {
    const style = computedStyleOf(el);
    const tag = tagOf(el);
    // An element outside the flat tree has no computed values.
    let display = cssValue(style, "display") || "none";
    if (NEVER_DRAWN.has(tag) || (tag === "input" && inputTypeOf(el) === "hidden")) display = "none";
    else if (tag === "area") display = "inline";
    else if (ALWAYS_BLOCKS.has(tag) && display !== "none") display = "block";
    look = { style, tag, display, visible: cssValue(style, "visibility") === "visible", children: null };
    reading.looks.set(el, look);
  }
  return look;
}

/**
 * @param {Element} el
 * @param {Reading} reading
 * @returns {readonly (Element | Text)[]} its children in the flat tree
 */
export function childrenOf(el, reading) {
  const look = lookOf(el, reading);
  look.children ??= flatChildren(el);
  return look.children;
}

/**
 * @param {Look} look
 * @returns {boolean} whether the element draws itself and none of its children
 */
export function drawsNoChildren(look) {
  return (
    REPLACED_TAGS.has(look.tag) ||
    (look.display !== "inline" && cssValue(look.style, "content-visibility") === "hidden")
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
export function derivedDown(el, known, derive) {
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
 * @param {Reading} reading
 * @returns {boolean} whether it takes part in the layout
 */
export function isRendered(el, reading) {
  return derivedDown(el, reading.rendered, (at, above, parent) => {
    // WebKit computes styles for a host's children that no slot takes.
    if (parent && shadowRootOf(parent) && parentElementOf(at) === parent) return false;
    if (parent && (!above || isFoldedAway(at, parent) || drawsNoChildren(lookOf(parent, reading)))) return false;
    return lookOf(at, reading).display !== "none";
  });
}

/**
 * @param {Element} el
 * @returns {boolean} whether its own attributes take it and its content out of the accessibility tree
 */
export function mutesItself(el) {
  return attrOf(el, "aria-hidden")?.toLowerCase() === "true" || attrOf(el, "inert") !== null;
}

/**
 * @param {Element} el
 * @param {Reading} reading
 * @returns {boolean} whether it or an ancestor is aria-hidden or inert
 */
export function isMuted(el, reading) {
  return derivedDown(el, reading.muted, (at, above) => above || mutesItself(at));
}

/**
 * @param {Reading} reading
 * @returns {Element | null} the modal dialog that makes the rest of the page inert
 */
export function modalOf(reading) {
  if (reading.modal === undefined) {
    // Only the focus tells which of several is on top, and it also leads into shadow trees.
    let at = deepActiveElement();
    while (at && !matchesCss(at, "dialog:modal")) at = flatParent(at);
    reading.modal = at ?? allCss(document, "dialog:modal").pop() ?? null;
  }
  return reading.modal;
}

/**
 * @param {Element} el
 * @param {Reading} reading
 * @returns {boolean} whether accname counts it as hidden
 */
export function isUnperceivable(el, reading) {
  return !isRendered(el, reading) || !lookOf(el, reading).visible || isMuted(el, reading);
}

/**
 * @param {Element} el
 * @param {Reading} reading
 * @returns {boolean} whether it is in the accessibility tree
 */
export function isExposed(el, reading) {
  const modal = modalOf(reading);
  return !isUnperceivable(el, reading) && (!modal || isFlatInside(modal, el));
}

/**
 * The `labels` property searches the whole tree for each control, which is quadratic on a long form.
 * @param {Element} control
 * @param {Reading} reading
 * @returns {Element[]} its label elements
 */
export function labelElementsOf(control, reading) {
  if (!isConnectedNode(control)) return [];
  const root = rootNodeOf(control);
  let byControl = reading.labels.get(root);
  if (!byControl) {
    byControl = new Map();
    for (const label of allCss(root, "label")) {
      const labelled = /** @type {HTMLLabelElement} */ (label).control;
      if (labelled && !byControl.get(labelled)?.push(label)) byControl.set(labelled, [label]);
    }
    reading.labels.set(root, byControl);
  }
  return byControl.get(control) ?? [];
}
