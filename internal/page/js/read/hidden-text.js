// Marks or drops the text that a person would not see.
import { isTooThin } from "./clipping.js";
import { deepCss } from "./deep-css.js";
import { collapse, flatParent } from "./dom.js";
import { replaceInvisible } from "./invisible-unicode.js";
import { borderBoxOf, closestCss, referencedBy, tagOf } from "./native.js";
import { isRendered, styleOf } from "./read-cache.js";
import { isControlRole, roleOf } from "./roles.js";
import { boxHiddenBy, generatedHiddenBy, newVisibilityCache, textHiddenBy } from "./visibility.js";

/** @typedef {"keep" | "mark" | "drop"} HiddenMode */
/** @typedef {import("./visibility.js").VisibilityCache} VisibilityCache */

/**
 * Each method takes a text and gives what is to be printed for it.
 * @typedef {object} HiddenTextFilter
 * @property {(text: string, el: Element, node?: Text) => string} filter for a text node of el, or else what el's box shows
 * @property {(generated: import("./generated.js").Generated, el: Element, pseudo: string) => string} filterGenerated
 * @property {(text: string, el: Element) => string} filterUnicode for text that has no place on the page
 * @property {(text: string, el: Element) => string} filterUnrendered
 * @property {() => number} dropped the characters left out so far, each counted once however often it was read
 */

// Room for any real screen-reader label, and little for instructions.
const MAX_SCREEN_READER_LABEL = 100;

/**
 * @param {HiddenMode} mode
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {HiddenTextFilter | undefined} nothing for `keep`
 */
export function newHiddenTextFilter(mode, cache) {
  if (mode === "keep") return undefined;
  const visibility = newVisibilityCache(cache);
  const isScreenReaderLabel = screenReaderLabelTest(visibility);
  /** @type {Map<Node, Map<string, number>>} */
  const counts = new Map();

  /** @type {(text: string, hidden: boolean, source: Node, part: string) => string} */
  const printed = (text, hidden, source, part) => {
    const [result, count] = hidden ? withAllHidden(text, mode) : withInvisibleHidden(text, mode);
    if (count && mode === "drop") counts.set(source, (counts.get(source) ?? new Map()).set(part, count));
    return result;
  };
  /** @type {(hiddenBy: string, text: string, el: Element, source: Node) => boolean} */
  const hides = (hiddenBy, text, el, source) =>
    hiddenBy === "paint" || (hiddenBy === "place" && !isScreenReaderLabel(text, el, source));

  return {
    filter(text, el, node) {
      // A lone sign or icon says nothing, and documentation hides one beside every heading until it is hovered.
      if (/^[\p{P}\p{Co}]?$/u.test(text.trim())) return text;
      // A label that is not rendered at all is an aria-label by another spelling.
      if (!isRendered(el, cache) || !styleOf(el, cache).visible) return printed(text, false, node ?? el, "");
      if (!node || tagOf(el) === "option") return printed(text, boxHiddenBy(el, visibility) !== "", node ?? el, "");
      return printed(text, hides(textHiddenBy(node, el, visibility), text, el, node), node, "");
    },
    filterGenerated({ text, style }, el, pseudo) {
      // Icons, bullets and separators say nothing, seen or not.
      const hasWords = /[\p{L}\p{N}]/u.test(text);
      return printed(text, hasWords && hides(generatedHiddenBy(style, el, visibility), text, el, el), el, pseudo);
    },
    filterUnicode: (text, el) => printed(text, false, el, "name"),
    filterUnrendered: (text, el) => printed(text, /\S/.test(text) && !closestCss(el, "title"), el, ""),
    dropped: () => [...counts.values()].flatMap((parts) => [...parts.values()]).reduce((sum, count) => sum + count, 0),
  };
}

/**
 * @param {string} text
 * @param {HiddenMode} mode
 * @returns {[string, number]} what to print, which keeps the white space around the text, and the characters hidden
 */
function withAllHidden(text, mode) {
  const before = text.slice(0, text.length - text.trimStart().length);
  const after = text.slice(text.trimEnd().length);
  const words = collapse(text);
  const shown = mode === "mark" ? hiddenMark(replaceInvisible(words, (readable) => readable)) : "";
  return [before + shown + after, [...words].length];
}

/**
 * @param {string} text
 * @param {HiddenMode} mode
 * @returns {[string, number]}
 */
function withInvisibleHidden(text, mode) {
  let count = 0;
  const result = replaceInvisible(text, (readable, length) => {
    count += length;
    return mode === "mark" ? hiddenMark(readable) : "";
  });
  return [result, count];
}

/** @param {string} text */
function hiddenMark(text) {
  let open = 0;
  // A stray bracket would let the rest of the text pose as visible.
  const sealed = text.replace(/[[\]]/g, (bracket) => {
    if (bracket === "]" && open === 0) return "\\]";
    open += bracket === "[" ? 1 : -1;
    return bracket;
  });
  return `[hidden: ${sealed}]`;
}

/**
 * @param {VisibilityCache} visibility
 * @returns {(text: string, el: Element, source: Node) => boolean} whether out-of-sight text is the short label of a
 *   control that can itself be seen
 */
function screenReaderLabelTest(visibility) {
  /** @type {Map<Element, Element> | undefined} */
  let controlsOfLabels;
  /** @type {Map<Element, number>} */
  const spent = new Map();
  /** @type {Map<Node, boolean>} */
  const verdicts = new Map();

  /** @param {Element} el */
  const controlNamedBy = (el) => {
    controlsOfLabels ??= new Map(
      deepCss("[aria-labelledby]")
        .filter((control) => isControlRole(roleOf(control)))
        .flatMap((control) =>
          referencedBy(control, "aria-labelledby").map((label) => /** @type {const} */ ([label, control])),
        ),
    );
    for (let at = /** @type {Element | null} */ (el); at; at = flatParent(at)) {
      const role = roleOf(at);
      if (isControlRole(role) && !/^(textbox|searchbox|listbox)$/.test(role)) return at;
      const control =
        controlsOfLabels.get(at) ?? (role === "LabelText" && /** @type {HTMLLabelElement} */ (at).control);
      // A styled checkbox hides its input and draws the label.
      if (control) return isSeen(control, visibility) ? control : at;
    }
    return null;
  };

  return (text, el, source) => {
    let verdict = verdicts.get(source);
    if (verdict === undefined) {
      const control = controlNamedBy(el);
      const length = collapse(text).length + ((control && spent.get(control)) ?? 0);
      verdict = control !== null && length <= MAX_SCREEN_READER_LABEL && isSeen(control, visibility);
      if (control && verdict) spent.set(control, length);
      verdicts.set(source, verdict);
    }
    return verdict;
  };
}

/**
 * @param {Element} el
 * @param {VisibilityCache} visibility
 */
function isSeen(el, visibility) {
  return !isTooThin(borderBoxOf(el)) && boxHiddenBy(el, visibility) === "";
}
