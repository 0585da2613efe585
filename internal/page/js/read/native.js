import { spendBudget } from "./budget.js";

// A form's fields and a document's images shadow their owner's properties by name (<input name="children">),
// so whatever may be asked of a form or a document is taken from the prototypes. That is also the quick way through
// Firefox's wrappers, which look each property up anew on each object.

/**
 * @param {object} prototype
 * @param {string} name
 * @returns {(self: any, ...args: any[]) => any} the method or getter, taking its receiver first
 */
function unclobbered(prototype, name) {
  const found = Object.getOwnPropertyDescriptor(prototype, name);
  const member = found?.get ?? found?.value;
  return (self, ...args) => {
    spendBudget();
    return member.apply(self, args);
  };
}

// Pages declare a Node class of their own, and on WebKit this script shares their globals.
const NODE_PROTOTYPE = Object.getPrototypeOf(Element.prototype);

/** @type {(node: Node) => number} */
export const nodeTypeOf = unclobbered(NODE_PROTOTYPE, "nodeType");
/** @type {(node: Node) => Node | null} */
export const parentNodeOf = unclobbered(NODE_PROTOTYPE, "parentNode");
/** @type {(node: Node) => Element | null} */
export const parentElementOf = unclobbered(NODE_PROTOTYPE, "parentElement");
/** @type {(node: Node) => Node | null} */
export const firstChildOf = unclobbered(NODE_PROTOTYPE, "firstChild");
/** @type {(node: Node) => Node | null} */
export const nextSiblingOf = unclobbered(NODE_PROTOTYPE, "nextSibling");
/** @type {(node: Node) => string} */
export const textContentOf = unclobbered(NODE_PROTOTYPE, "textContent");
/** @type {(node: Node) => boolean} */
export const isConnectedNode = unclobbered(NODE_PROTOTYPE, "isConnected");
/** @type {(node: Node) => Document | ShadowRoot} */
export const rootNodeOf = unclobbered(NODE_PROTOTYPE, "getRootNode");

/** @type {(el: Element) => string} */
export const tagOf = unclobbered(Element.prototype, "localName");
/** @type {(el: Element, name: string) => string | null} */
export const attrOf = unclobbered(Element.prototype, "getAttribute");
/** @type {(el: Element) => boolean} */
export const hasAnyAttr = unclobbered(Element.prototype, "hasAttributes");
/** @type {(el: Element, selector: string) => boolean} */
export const matchesCss = unclobbered(Element.prototype, "matches");
/** @type {(el: Element, selector: string) => Element | null} */
export const closestCss = unclobbered(Element.prototype, "closest");
/** @type {(el: Element, selector: string) => Element | null} */
export const firstCss = unclobbered(Element.prototype, "querySelector");
/** @type {(el: Element) => ShadowRoot | null} */
export const shadowRootOf = unclobbered(Element.prototype, "shadowRoot");
/** @type {(el: Element) => Element | null} */
export const previousElementOf = unclobbered(Element.prototype, "previousElementSibling");
/** @type {(el: Element) => DOMRect} */
export const borderBoxOf = unclobbered(Element.prototype, "getBoundingClientRect");
/** @type {(el: Element) => HTMLSlotElement | null} */
export const assignedSlotOf = unclobbered(Element.prototype, "assignedSlot");

/** @type {(el: Element) => string | null} */
const namespaceOf = unclobbered(Element.prototype, "namespaceURI");
/** @type {(text: Text) => string} */
export const dataOf = unclobbered(CharacterData.prototype, "data");
/** @type {(link: Element) => string} */
export const anchorHrefOf = unclobbered(HTMLAnchorElement.prototype, "href");
/** @type {(range: Range, node: Node) => void} */
export const selectContents = unclobbered(Range.prototype, "selectNodeContents");
/** @type {(range: Range) => DOMRect} */
export const rangeBoxOf = unclobbered(Range.prototype, "getBoundingClientRect");
const RECT_EDGES = ["left", "top", "right", "bottom"].map((edge) => unclobbered(DOMRectReadOnly.prototype, edge));

/** @type {(el: Element, pseudo?: string) => CSSStyleDeclaration} */
export const computedStyleOf = getComputedStyle.bind(window);
/** @type {(style: CSSStyleDeclaration, property: string) => string} */
export const cssValue = unclobbered(CSSStyleDeclaration.prototype, "getPropertyValue");

/**
 * @template {keyof Document} K
 * @param {K} name
 * @returns {Document[K]} the document's own property; a method still needs `.call(document)`
 */
export function ofDocument(name) {
  return Reflect.get(Document.prototype, name, document);
}

/**
 * @param {Element} el
 * @returns {{left: number, top: number, width: number, height: number}} its scroll position and scrollable size
 */
export function scrollingOf(el) {
  const names = ["scrollLeft", "scrollTop", "scrollWidth", "scrollHeight"];
  const [left, top, width, height] = names.map((name) => Reflect.get(Element.prototype, name, el));
  return { left, top, width, height };
}

/**
 * @param {Document | ShadowRoot | Element} scope
 * @param {string} selector
 * @returns {Element[]} the matches in that one tree
 */
export function allCss(scope, selector) {
  const type = nodeTypeOf(scope);
  const prototype = type === 9 ? Document.prototype : type === 1 ? Element.prototype : DocumentFragment.prototype;
  const list = prototype.querySelectorAll.call(scope, selector);
  const item = NodeList.prototype.item;
  const found = [];
  for (let i = 0, count = list.length; i < count; i++) found.push(/** @type {Element} */ (item.call(list, i)));
  return found;
}

/**
 * @param {Element} el
 * @param {string} attribute a list of ids, such as aria-labelledby
 * @returns {Element[]} the elements it names in el's own tree
 */
export function referencedBy(el, attribute) {
  const ids = attrOf(el, attribute);
  if (!ids || !isConnectedNode(el)) return [];
  const root = rootNodeOf(el);
  const prototype = nodeTypeOf(root) === 9 ? Document.prototype : DocumentFragment.prototype;
  return ids.split(/[ \t\n\f\r]+/).flatMap((id) => prototype.getElementById.call(root, id) ?? []);
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export function isElementNode(node) {
  return nodeTypeOf(node) === 1;
}

/**
 * @param {Element} el
 * @returns {boolean}
 */
export function isSvgElement(el) {
  return namespaceOf(el) === "http://www.w3.org/2000/svg";
}

/**
 * @param {DOMRect} rect
 * @returns {{left: number, top: number, right: number, bottom: number}}
 */
export function edgesOf(rect) {
  return {
    left: RECT_EDGES[0](rect),
    top: RECT_EDGES[1](rect),
    right: RECT_EDGES[2](rect),
    bottom: RECT_EDGES[3](rect),
  };
}
