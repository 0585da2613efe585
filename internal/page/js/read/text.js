// HTML's innerText algorithm, redone so that the engines agree and hidden text can be told apart.
import { flatParent, isFoldedAway, ownChildren } from "./dom.js";
import { addToFlow, boxKindOf, endLine, enterBox, inDrawnCase, newFlow } from "./flow.js";
import { newVeil } from "./hidden.js";
import { dataOf, isElementNode, shadowRootOf, textContentOf } from "./native.js";
import { drawsNoChildren, isRendered, lookOf, newReading } from "./reading.js";

/** @typedef {{name?: string} | number} TextPiece text, or how many line breaks there must be at least */
/** @typedef {import("./reading.js").Reading} Reading */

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
 * @param {import("./hidden.js").HiddenMode} mode
 * @returns {{text: string, dropped: number}} its trimmed innerText, and how many hidden characters were left out
 */
export function readText(el, mode) {
  const reading = newReading();
  const veil = newVeil(mode, reading);
  reading.veil = veil;
  let text;
  if (isRendered(el, reading)) text = joinPieces(textPieces(el, reading));
  else text = veil?.siftUnrendered(textContentOf(el), el) ?? textContentOf(el);
  return { text: text.trim(), dropped: veil?.dropped() ?? 0 };
}

/**
 * @param {Element} root
 * @param {Reading} reading
 * @returns {TextPiece[]}
 */
function textPieces(root, reading) {
  /** @type {TextPiece[]} */
  const pieces = [];
  const stack = [openForText(root, { flow: newFlow(), table: { rows: 0, cells: 0 } }, pieces, reading)];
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
      const { style, visible } = lookOf(holder, reading);
      const drawn = inDrawnCase(dataOf(child), style);
      const piece = {};
      addToFlow(frame.flow, piece, visible ? (reading.veil?.sift(drawn, holder, child) ?? drawn) : drawn, style);
      if (visible) pieces.push(piece);
    } else if (lookOf(child, reading).display !== "none") stack.push(openForText(child, frame, pieces, reading));
  }
  return pieces;
}

/**
 * @param {Element} el
 * @param {Pick<TextFrame, "flow" | "table">} parent
 * @param {TextPiece[]} pieces
 * @param {Reading} reading
 * @returns {TextFrame}
 */
function openForText(el, parent, pieces, reading) {
  const look = lookOf(el, reading);
  const { display, tag, visible } = look;
  const kind = tag === "br" ? "block" : boxKindOf(look);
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
  return { el, waiting: drawnChildren(el, look, reading).reverse(), flow, ownsFlow: kind !== "inline", breaks, table };
}

/**
 * @param {Element} el
 * @param {import("./reading.js").Look} look
 * @param {Reading} reading
 * @returns {(Element | Text)[]} those of its own children that are drawn; innerText does not enter shadow trees
 */
function drawnChildren(el, look, reading) {
  if (drawsNoChildren(look)) return [];
  const children = ownChildren(el);
  if (look.tag === "select" || look.tag === "optgroup") return children.filter(isElementNode);
  if (look.tag === "details") return children.filter((child) => !isFoldedAway(child, el));
  if (!shadowRootOf(el)) return children;
  return children.filter((child) => {
    const slot = flatParent(child);
    return slot && slot !== el && isRendered(slot, reading);
  });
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
