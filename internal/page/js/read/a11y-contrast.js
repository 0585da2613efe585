import { contrastRatio, paintOver } from "./colour.js";
import { flatChildren, isInClosedDetails, textBoxOf } from "./dom.js";
import { closestCss, cssValue, dataOf, isElementNode } from "./native.js";
import { paintOf, textColoursOf } from "./paint.js";
import { drawsNoChildren, styleOf } from "./read-cache.js";
import { isDisabled } from "./states.js";
import { newVisibilityCache, otherBackdrops, textHiddenBy } from "./visibility.js";

/**
 * Text whose colours cannot be told for certain passes: over a picture, outlined, or with another box behind it.
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {(el: Element) => number} the contrast of an element's own text if it is below WCAG AA, or else 0
 */
export function lowContrastFinder(cache) {
  const visibility = newVisibilityCache(cache);
  return (el) => {
    const computed = styleOf(el, cache);
    // Each engine draws a select in its own colours.
    if (drawsNoChildren(computed) || computed.tag === "option") return 0;
    const text = flatChildren(el).find((child) => !isElementNode(child) && /[\p{L}\p{N}]/u.test(dataOf(child)));
    if (!text || isElementNode(text) || isInClosedDetails(text, el)) return 0;
    const paint = paintOf(el, cache, visibility.paints);
    const colours = textColoursOf(el, computed.style);
    if (!paint.backdrop || paint.backgroundClipsText || colours?.length !== 1 || colours[0][3] * paint.opacity === 0)
      return 0;
    const ratio = contrastRatio(paintOver(colours[0], paint.backdrop, paint.opacity), paint.backdrop);
    if (ratio >= (isLargeFont(computed.style) ? 3 : 4.5) || isInactive(el)) return 0;
    if (textHiddenBy(text, el, visibility) === "place" || otherBackdrops(el, paint, textBoxOf(text), visibility).length)
      return 0;
    return ratio;
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean} 18pt, or 14pt in bold
 */
function isLargeFont(style) {
  return (
    Number.parseFloat(cssValue(style, "font-size")) >= (Number(cssValue(style, "font-weight")) >= 700 ? 18.66 : 24)
  );
}

/**
 * @param {Element} el
 * @returns {boolean} whether it belongs to a disabled control, which WCAG exempts
 */
function isInactive(el) {
  const control = /** @type {HTMLLabelElement | null} */ (closestCss(el, "label"))?.control;
  return Boolean(closestCss(el, ":disabled")) || isDisabled(control ?? el);
}
