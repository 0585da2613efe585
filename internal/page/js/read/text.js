// HTML's innerText algorithm, redone so that the engines agree, hidden text can be told apart and shadow trees are read.
import { flatChildren, flatParent, isInClosedDetails } from "./dom.js";
import { addToFlow, applyTextTransform, boxKindOf, endLine, enterBox, newFlow } from "./flow.js";
import { newHiddenTextFilter } from "./hidden-text.js";
import { dataOf, isElementNode, textContentOf } from "./native.js";
import { drawsNoChildren, isRendered, newReadCache, styleOf } from "./read-cache.js";

/** @typedef {{name?: string} | number} TextPiece text, or how many line breaks there must be at least */
/** @typedef {import("./read-cache.js").ReadCache} ReadCache */

/**
 * @typedef {object} TextFrame
 * @property {Element} el
 * @property {(Element | Text)[]} waiting its unread children, last first
 * @property {import("./flow.js").Flow} flow
 * @property {boolean} ownsFlow
 * @property {number} breaks before and after it
 * @property {{rows: number, cells: number}} table what the nearest table and row have had so far
 */

/**
 * @param {Element} el
 * @param {import("./hidden-text.js").HiddenMode} mode
 * @returns {{text: string, dropped: number}} its trimmed innerText, and how many hidden characters were left out
 */
export function readText(el, mode) {
  const cache = newReadCache();
  const hiddenText = newHiddenTextFilter(mode, cache);
  cache.hiddenText = hiddenText;
  let text;
  if (isRendered(el, cache)) text = joinPieces(textPieces(el, cache));
  else text = hiddenText?.filterUnrendered(textContentOf(el), el) ?? textContentOf(el);
  return { text: text.trim(), dropped: hiddenText?.dropped() ?? 0 };
}

/**
 * @param {Element} root
 * @param {ReadCache} cache
 * @returns {TextPiece[]}
 */
function textPieces(root, cache) {
  /** @type {TextPiece[]} */
  const pieces = [];
  const stack = [openForText(root, { flow: newFlow(), table: { rows: 0, cells: 0 } }, pieces, cache)];
  while (stack.length) {
    const frame = stack[stack.length - 1];
    const child = frame.waiting.pop();
    if (!child) {
      if (frame.ownsFlow) endLine(frame.flow);
      if (frame.breaks) pieces.push(frame.breaks);
      stack.pop();
    } else if (!isElementNode(child)) {
      // Slotted text takes its style from the slot.
      const holder = flatParent(child) ?? frame.el;
      const { style, visible } = styleOf(holder, cache);
      const drawn = applyTextTransform(dataOf(child), style);
      const piece = {};
      addToFlow(frame.flow, piece, visible ? (cache.hiddenText?.filter(drawn, holder, child) ?? drawn) : drawn, style);
      if (visible) pieces.push(piece);
    } else if (styleOf(child, cache).display !== "none") stack.push(openForText(child, frame, pieces, cache));
  }
  return pieces;
}

/**
 * @param {Element} el
 * @param {Pick<TextFrame, "flow" | "table">} parent
 * @param {TextPiece[]} pieces
 * @param {ReadCache} cache
 * @returns {TextFrame}
 */
function openForText(el, parent, pieces, cache) {
  const computed = styleOf(el, cache);
  const { display, tag, visible } = computed;
  const kind = tag === "br" ? "block" : boxKindOf(computed);
  const flow = enterBox(parent.flow, kind);
  const table = /^(inline-)?table$/.test(display) ? { rows: 0, cells: 0 } : parent.table;
  let separator = tag === "br" ? "\n" : "";
  if (display === "table-cell" && table.cells++) separator = "\t";
  if (display === "table-row") {
    table.cells = 0;
    if (table.rows++) separator = "\n";
  }
  if (separator && visible) pieces.push({ name: separator });
  const block = (kind === "block" || kind === "aside") && tag !== "br" && !/^table-(?!caption)/.test(display);
  const breaks = visible ? (tag === "p" ? 2 : Number(block)) : 0;
  if (breaks) pieces.push(breaks);
  return {
    el,
    waiting: drawnChildren(el, computed).reverse(),
    flow,
    ownsFlow: kind !== "inline",
    breaks,
    table,
  };
}

/**
 * @param {Element} el
 * @param {import("./read-cache.js").ElementStyle} computed
 * @returns {(Element | Text)[]} the children that are drawn
 */
function drawnChildren(el, computed) {
  if (drawsNoChildren(computed)) return [];
  const children = flatChildren(el);
  if (computed.tag === "select" || computed.tag === "optgroup") return children.filter(isElementNode);
  if (computed.tag === "details") return children.filter((child) => !isInClosedDetails(child, el));
  return children;
}

/** @param {TextPiece[]} pieces */
function joinPieces(pieces) {
  let text = "";
  let breaks = 0;
  for (const piece of pieces) {
    if (typeof piece === "number") breaks = Math.max(breaks, piece);
    else if (piece.name) {
      text += "\n".repeat(breaks) + piece.name;
      breaks = 0;
    }
  }
  return text;
}
