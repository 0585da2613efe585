import { isClickable, withHandlers } from "./clickable.js";
import { idOf, isFlatInside, isInClosedDetails } from "./dom.js";
import { addToFlow, applyTextTransform, boxKindOf, endLine, enterBox, newFlow } from "./flow.js";
import { generatedText } from "./generated.js";
import { newHiddenTextFilter } from "./hidden-text.js";
import { markerText } from "./markers.js";
import { dataOf, isElementNode } from "./native.js";
import {
  childrenOf,
  drawsNoChildren,
  isAriaHidden,
  isAriaHiddenItself,
  isRendered,
  modalOf,
  newReadCache,
  styleOf,
} from "./read-cache.js";
import { isControlRole, isLandmarkRole, roleOf } from "./roles.js";
import { isLeafNode, isMergedLabel, nodeFor, repeatsItsText } from "./tree-node.js";

/** @typedef {import("./tree-node.js").TreeNode} TreeNode */

/**
 * An element whose children are being read.
 * @typedef {object} TreeFrame
 * @property {Element} el
 * @property {import("./read-cache.js").ElementStyle} computed
 * @property {(Element | Text)[]} waiting its unread children, last first
 * @property {TreeNode[]} into where their nodes go
 * @property {number} depth
 * @property {import("./flow.js").Flow} flow
 * @property {boolean} ownsFlow
 * @property {"" | "line" | "all"} silent which text a name above stands for: that of the named node's own lines, or all
 * @property {boolean} inControl whether it is, or is inside, a link, button or other control
 */

/**
 * @typedef {object} TreeWalk
 * @property {import("./read-cache.js").ReadCache} cache
 * @property {boolean} ids
 * @property {Set<EventTarget>} handled
 * @property {Map<Element, number>} ordinals
 */

/** @typedef {Pick<TreeFrame, "into" | "depth" | "flow" | "silent" | "inControl">} TreePlace */

// Deeper nodes become siblings: the drivers' JSON parsers stop at 200 levels, and a node takes two.
const MAX_TREE_DEPTH = 80;

/**
 * @param {Element} root
 * @param {{hidden: import("./hidden-text.js").HiddenMode, ids: boolean}} options
 * @returns {{nodes: TreeNode[], dropped: number}} the accessibility tree from the root down, and how many characters
 *   of hidden text were left out
 */
export function buildTree(root, options) {
  // The page's scripts may run, so this comes before anything is read.
  const handled = options.ids ? withHandlers() : new Set();
  const cache = newReadCache();
  cache.hiddenText = newHiddenTextFilter(options.hidden, cache);
  /** @type {TreeNode[]} */
  const nodes = [];
  const modal = modalOf(cache);
  const start = !modal || isFlatInside(modal, root) ? root : isFlatInside(root, modal) && modal;
  if (start && isRendered(start, cache) && !isAriaHidden(start, cache)) {
    readSubtree(start, nodes, { cache, ids: options.ids, handled, ordinals: new Map() });
  }
  return { nodes: withoutBlanks(nodes), dropped: cache.hiddenText?.dropped() ?? 0 };
}

/**
 * @param {Element} root
 * @param {TreeNode[]} into
 * @param {TreeWalk} walk
 */
function readSubtree(root, into, walk) {
  const flow = newFlow();
  const stack = [openElement(root, { into, depth: 0, flow, silent: "", inControl: false }, walk)];
  while (stack.length) {
    const frame = stack[stack.length - 1];
    const child = frame.waiting.pop();
    if (!child) {
      addGenerated(frame, "::after", walk);
      if (frame.ownsFlow) endLine(frame.flow);
      stack.pop();
    } else if (!isElementNode(child)) addTextNode(frame, child, walk);
    else if (styleOf(child, walk.cache).display === "none") continue;
    else if (isAriaHiddenItself(child))
      enterBox(frame.flow, boxKindOf(styleOf(child, walk.cache)) === "block" ? "block" : "atom");
    else stack.push(openElement(child, frame, walk));
  }
  endLine(flow);
}

/**
 * @param {Element} el
 * @param {TreePlace} place
 * @param {TreeWalk} walk
 * @returns {TreeFrame}
 */
function openElement(el, place, walk) {
  const computed = styleOf(el, walk.cache);
  const kind = computed.tag === "br" ? "block" : boxKindOf(computed);
  const flow = enterBox(place.flow, kind);
  const silent = place.silent === "line" && kind !== "inline" ? "" : place.silent;
  /** @type {TreeFrame} */
  const frame = {
    el,
    computed,
    waiting: [],
    into: place.into,
    depth: place.depth,
    flow,
    ownsFlow: kind !== "inline",
    silent,
    inControl: place.inControl,
  };
  const role = computed.visible ? roleOf(el) : "none";
  if (role === "LabelText" && isMergedLabel(el, walk.cache)) frame.silent = "all";
  else if (walk.ids && !frame.inControl && isClickable(el, role, walk)) addClickableNode(frame, role, walk);
  else if (role !== "none") addElementNode(frame, role, walk);
  frame.inControl ||= isControlRole(role);
  if (drawsNoChildren(computed) || isLeafNode(computed.tag, role)) {
    frame.silent = "all";
    return frame;
  }
  const marker =
    role === "listitem" && computed.display === "list-item" && markerText(el, computed.style, walk.ordinals);
  if (marker) frame.into.push({ role: "ListMarker", name: walk.cache.hiddenText?.filterUnicode(marker, el) ?? marker });
  addGenerated(frame, "::before", walk);
  frame.waiting = childrenOf(el, walk.cache).toReversed();
  if (computed.tag === "details") frame.waiting = frame.waiting.filter((child) => !isInClosedDetails(child, el));
  return frame;
}

/**
 * @param {TreeFrame} frame
 * @param {string} role
 * @param {TreeWalk} walk
 */
function addClickableNode(frame, role, walk) {
  const node = (role !== "none" && nodeFor(frame.el, role, walk.cache)) || { role: "generic" };
  addElementNode(frame, role, walk, { ...node, clickable: true, id: idOf(frame.el) });
}

/**
 * Adds the element's node, if it has one, and points the frame inside it.
 * @param {TreeFrame} frame
 * @param {string} role
 * @param {TreeWalk} walk
 * @param {TreeNode | null} node
 */
function addElementNode(frame, role, walk, node = nodeFor(frame.el, role, walk.cache)) {
  if (!node) return;
  if (role === "Iframe" || (walk.ids && (isControlRole(role) || isLandmarkRole(role) || role === "heading"))) {
    node.id = idOf(frame.el);
  }
  descendInto(frame, node);
  frame.silent = repeatsItsText(node) ? "all" : node.name ? "line" : "";
  if (frame.computed.tag === "select") {
    if (role === "combobox") descendInto(frame, { role: "MenuListPopup" });
    frame.silent = "all";
  }
}

/**
 * @param {TreeFrame} frame
 * @param {TreeNode} node
 */
function descendInto(frame, node) {
  frame.into.push(node);
  if (frame.depth >= MAX_TREE_DEPTH) return;
  node.children = [];
  frame.into = node.children;
  frame.depth++;
}

/**
 * @param {TreeFrame} frame
 * @param {Text} text
 * @param {TreeWalk} walk
 */
function addTextNode(frame, text, { cache }) {
  const { style, visible } = frame.computed;
  const shown = visible && !frame.silent;
  const drawn = shown ? applyTextTransform(dataOf(text), style) : dataOf(text);
  const node = { role: "StaticText", name: "" };
  addToFlow(frame.flow, node, shown ? (cache.hiddenText?.filter(drawn, frame.el, text) ?? drawn) : drawn, style);
  if (shown && node.name) frame.into.push(node);
}

/**
 * @param {TreeFrame} frame
 * @param {"::before" | "::after"} pseudo
 * @param {TreeWalk} walk
 */
function addGenerated(frame, pseudo, { cache }) {
  const generated = frame.silent ? null : generatedText(frame.el, cache, pseudo);
  if (!generated) return;
  const node = { role: "StaticText", name: "" };
  const flow = enterBox(frame.flow, generated.inline ? "inline" : "atom");
  addToFlow(
    flow,
    node,
    cache.hiddenText?.filterGenerated(generated, frame.el, pseudo) ?? generated.text,
    generated.style,
  );
  if (!generated.inline) endLine(flow);
  frame.into.push(node);
}

/**
 * @param {TreeNode[]} nodes
 * @returns {TreeNode[]} the nodes without text that is only white space, and without empty lists of children
 */
function withoutBlanks(nodes) {
  for (const node of nodes) {
    if (node.children) node.children = withoutBlanks(node.children);
    if (!node.children?.length) delete node.children;
  }
  return nodes.filter((node) => node.role !== "StaticText" || node.name?.trim());
}
