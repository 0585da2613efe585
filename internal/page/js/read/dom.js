import {
  assignedSlotOf,
  attrOf,
  borderBoxOf,
  computedStyleOf,
  cssValue,
  firstChildOf,
  firstCss,
  isConnectedNode,
  isElementNode,
  nextSiblingOf,
  nodeTypeOf,
  ofDocument,
  parentNodeOf,
  rangeBoxOf,
  selectContents,
  shadowRootOf,
  tagOf,
} from "./native.js";

/**
 * @param {string} text
 * @returns {string} the text trimmed, with each run of white space as one space
 */
export function collapse(text) {
  return text.replace(/\s+/g, " ").trim();
}

/**
 * @param {Node} node
 * @returns {Element | null} the parent as rendered: a slot for slotted nodes, the host at the top of a shadow tree
 */
export function flatParent(node) {
  const parent = parentNodeOf(node);
  if (!parent) return null;
  if (!isElementNode(parent)) {
    const fragment = /** @type {ShadowRoot} */ (parent);
    return nodeTypeOf(fragment) === 11 ? (fragment.host ?? null) : null;
  }
  if (!shadowRootOf(parent)) return parent;
  return (isElementNode(node) ? assignedSlotOf(node) : /** @type {Text} */ (node).assignedSlot) ?? parent;
}

/**
 * @param {Node} parent
 * @returns {(Element | Text)[]} the element and text children
 */
export function ownChildren(parent) {
  const children = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) {
    if (nodeTypeOf(child) <= 4) children.push(/** @type {Element | Text} */ (child));
  }
  return children;
}

/**
 * @param {Element} el
 * @returns {(Element | Text)[]} the children as rendered, through open shadow roots and slots
 */
export function flatChildren(el) {
  if (tagOf(el) === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (el).assignedNodes?.();
    if (assigned?.length) return /** @type {(Element | Text)[]} */ (Array.from(assigned));
  }
  return ownChildren(shadowRootOf(el) ?? el);
}

/**
 * @param {Element} ancestor
 * @param {Node} node
 * @returns {boolean} whether the node is the ancestor or is rendered inside it
 */
export function isFlatInside(ancestor, node) {
  for (let at = /** @type {Node | null} */ (node); at; at = flatParent(at)) if (at === ancestor) return true;
  return false;
}

/**
 * Engines keep the boxes of such content, so its size says nothing.
 * @param {Node} node
 * @param {Element} parent its flat parent
 * @returns {boolean} whether the parent is a closed details element and the node is not its summary
 */
export function isInClosedDetails(node, parent) {
  return (
    tagOf(parent) === "details" && attrOf(parent, "open") === null && node !== firstCss(parent, ":scope > summary")
  );
}

/**
 * @param {Element} el
 * @returns {boolean} whether it has a non-empty box and is not visibility:hidden
 */
export function isVisible(el) {
  if (!isConnectedNode(el)) return false;
  for (let at = el, parent = flatParent(at); parent; at = parent, parent = flatParent(at)) {
    if (isInClosedDetails(at, parent) || cssValue(computedStyleOf(parent), "content-visibility") === "hidden")
      return false;
  }
  return hasVisibleBox(el);
}

/**
 * @param {Element} el
 * @returns {boolean}
 */
function hasVisibleBox(el) {
  const style = computedStyleOf(el);
  const shown = cssValue(style, "visibility") === "visible";
  /** @param {DOMRect} box */
  const counts = (box) => shown && box.width > 0 && box.height > 0;
  if (el instanceof SVGGeometryElement && cssValue(style, "stroke") !== "none") {
    // Only Firefox counts the stroke, without which a level line has no height.
    const box = borderBoxOf(el);
    return shown && box.width + box.height > 0;
  }
  if (cssValue(style, "display") !== "contents") return counts(borderBoxOf(el));
  return flatChildren(el).some((child) => (isElementNode(child) ? hasVisibleBox(child) : counts(textBoxOf(child))));
}

/** @type {Range | undefined} */
let measuringRange;

/**
 * @param {Text} text
 * @returns {DOMRect} the box round all its lines
 */
export function textBoxOf(text) {
  // One range for all: each live range slows every later change to the DOM.
  measuringRange ??= ofDocument("createRange").call(document);
  selectContents(measuringRange, text);
  return rangeBoxOf(measuringRange);
}

/** @returns {Element | null} the focused element, inside open shadow roots too */
export function deepActiveElement() {
  let active = ofDocument("activeElement");
  while (active) {
    const inner = shadowRootOf(active)?.activeElement;
    if (!inner) break;
    active = inner;
  }
  return active;
}

/**
 * The parts stay whole, because a secret must be redacted before it is cut. Go's expandLabels turns them into a short
 * label such as `div#banner.cookie`, and every message that may hold one must pass through it.
 * @param {Element} el
 * @param {string} [attribute] to name it by, in place of its id and classes
 * @returns {string} a stand-in for the element in a message: JSON between two NULs
 */
export function describe(el, attribute) {
  const parts = attribute
    ? { attribute, value: attrOf(el, attribute) }
    : { id: collapse(attrOf(el, "id") ?? ""), class: collapse(attrOf(el, "class") ?? "") };
  return `\0${JSON.stringify({ tag: tagOf(el), ...parts })}\0`;
}

/** @type {WeakMap<Element, number>} */
const idsOfElements = new WeakMap();
/** @type {WeakRef<Element>[]} */
const elementsOfIds = [];

/**
 * @param {Element} el
 * @returns {number} a number from 1 that names the element for as long as this document lives
 */
export function idOf(el) {
  let id = idsOfElements.get(el);
  if (id === undefined) {
    id = elementsOfIds.push(new WeakRef(el));
    idsOfElements.set(el, id);
  }
  return id;
}

/**
 * @param {number} id from idOf
 * @returns {Element | null} null once the element has left the document
 */
export function elementById(id) {
  const el = elementsOfIds[id - 1]?.deref();
  return el && isConnectedNode(el) ? el : null;
}
