import { attrOf, computedStyleOf, cssValue } from "./native.js";
import { mayHavePseudo } from "./pseudo-hosts.js";
import { styleOf } from "./read-cache.js";

/**
 * @typedef {object} Generated
 * @property {string} text
 * @property {CSSStyleDeclaration} style
 * @property {boolean} inline
 */

const CONTENT_TOKEN = /"((?:[^"\\]|\\.)*)"|([\w-]+)\(((?:"(?:[^"\\]|\\.)*"|\([^()]*\)|[^()"])*)\)|[\w-]+|\//gs;
const WITHOUT_PSEUDO =
  /^(img|input|textarea|select|option|optgroup|br|hr|iframe|video|audio|canvas|svg|meter|progress)$/;

/**
 * @param {Element} el
 * @param {import("./read-cache.js").ReadCache} cache
 * @param {"::before" | "::after"} pseudo
 * @returns {Generated | null} the text that CSS puts there
 */
export function generatedText(el, cache, pseudo) {
  const { tag } = styleOf(el, cache);
  if (WITHOUT_PSEUDO.test(tag) || !mayHavePseudo(el, tag, cache)) return null;
  const style = computedStyleOf(el, pseudo);
  const text = contentValueText(el, cssValue(style, "content"));
  if (!text) return null;
  const display = cssValue(style, "display");
  if (display === "none" || cssValue(style, "visibility") !== "visible") return null;
  return { text, style, inline: display === "inline" || display === "contents" };
}

/**
 * No engine tells a script the value of a counter, so counters are left out.
 * @param {Element} el
 * @param {string} content a computed value of the content property
 * @returns {string} its text, or the alternative text after a slash
 */
export function contentValueText(el, content) {
  if (content === "none" || content === "normal") return "";
  let text = "";
  for (const [token, string, call, argument] of content.matchAll(CONTENT_TOKEN)) {
    if (token === "/") text = "";
    else if (string !== undefined) text += unescapedCss(string);
    else if (call === "attr") text += attrOf(el, argument.trim().split(/[\s,]/)[0]) ?? "";
    else if (token === "open-quote") text += "“";
    else if (token === "close-quote") text += "”";
  }
  return text;
}

/** @param {string} string */
function unescapedCss(string) {
  return string.replace(
    /\\(?:([0-9a-f]{1,6}) ?|(.))/gis,
    (_, hex, plain) => plain ?? String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}
