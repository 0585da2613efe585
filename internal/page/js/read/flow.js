// CSS white-space processing, redone here because the engines' own accounts of rendered text differ.
import { cssValue } from "./native.js";

/**
 * @typedef {object} Flow
 * @property {boolean} swallows whether a collapsible space would vanish here
 * @property {{name?: string} | null} trailing the piece whose last space goes if the line ends now
 */

/** @typedef {"inline" | "atom" | "block" | "aside"} BoxKind an atom sits in a line, an aside is out of the flow */

const ATOMIC_TAG =
  /^(img|input|textarea|select|button|iframe|embed|object|video|audio|canvas|svg|math|meter|progress)$/;

/** @returns {Flow} */
export function newFlow() {
  return { swallows: true, trailing: null };
}

/**
 * @param {import("./read-cache.js").ElementStyle} computed
 * @returns {BoxKind}
 */
export function boxKindOf({ display, tag, style }) {
  if (display === "inline") return ATOMIC_TAG.test(tag) ? "atom" : "inline";
  if (display === "contents" || display.startsWith("ruby")) return "inline";
  if (/^(-webkit-)?inline|^math$/.test(display)) return "atom";
  return /absolute|fixed/.test(cssValue(style, "position")) || cssValue(style, "float") !== "none" ? "aside" : "block";
}

/**
 * @param {Flow} flow
 * @param {BoxKind} kind
 * @returns {Flow} the flow for the box's content
 */
export function enterBox(flow, kind) {
  if (kind === "inline") return flow;
  if (kind === "block") endLine(flow);
  if (kind === "atom") Object.assign(flow, { swallows: false, trailing: null });
  return newFlow();
}

/** @param {Flow} flow */
export function endLine(flow) {
  if (flow.trailing) flow.trailing.name = flow.trailing.name?.slice(0, -1);
  flow.swallows = true;
  flow.trailing = null;
}

/**
 * Sets the piece's name to the text as it is drawn. The end of the line may still take a space off it.
 * @param {Flow} flow
 * @param {{name?: string}} piece
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 */
export function addToFlow(flow, piece, text, style) {
  const mode = cssValue(style, "white-space-collapse");
  const collapses = mode !== "preserve" && mode !== "break-spaces";
  let drawn = text;
  if (collapses) {
    drawn =
      mode === "preserve-breaks"
        ? text.replace(/[ \t\r]+/g, " ").replace(/ ?\n ?/g, "\n")
        : text.replace(/[ \t\n\r]+/g, " ");
    if (flow.swallows && drawn[0] === " ") drawn = drawn.slice(1);
  }
  piece.name = drawn;
  if (!drawn) return;
  if (drawn[0] === "\n") endLine(flow);
  flow.trailing = collapses && drawn.endsWith(" ") ? piece : null;
  flow.swallows = flow.trailing !== null || drawn.endsWith("\n");
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 * @returns {string} the text after text-transform
 */
export function applyTextTransform(text, style) {
  const transform = cssValue(style, "text-transform");
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  return text.replace(/(?<![\p{L}\p{M}\p{N}_'’])\p{Ll}/gu, (letter) => letter.toUpperCase());
}
