import { contrastRatio, paintOver } from "./colour.js";
import { flatChildren, isFoldedAway, textBoxOf } from "./dom.js";
import { closestCss, cssValue, dataOf, isElementNode } from "./native.js";
import { inksOf, paintOf } from "./paint.js";
import { drawsNoChildren, lookOf } from "./reading.js";
import { newSight, otherBackdrops, textConcealment } from "./sight.js";
import { isDisabled } from "./states.js";

/**
 * Text whose colours cannot be told for certain passes: over a picture, outlined, or with another box behind it.
 * @param {import("./reading.js").Reading} reading
 * @returns {(el: Element) => number} the contrast of an element's own text if it is below WCAG AA, or else 0
 */
export function lowContrastFinder(reading) {
  const sight = newSight(reading);
  return (el) => {
    const look = lookOf(el, reading);
    // Each engine draws a select in its own colours.
    if (drawsNoChildren(look) || look.tag === "option") return 0;
    const text = flatChildren(el).find((child) => !isElementNode(child) && /[\p{L}\p{N}]/u.test(dataOf(child)));
    if (!text || isElementNode(text) || isFoldedAway(text, el)) return 0;
    const paint = paintOf(el, reading, sight.paints);
    const inks = inksOf(el, look.style);
    if (!paint.backdrop || paint.stencilled || inks?.length !== 1 || inks[0][3] * paint.opacity === 0) return 0;
    const ratio = contrastRatio(paintOver(inks[0], paint.backdrop, paint.opacity), paint.backdrop);
    if (ratio >= (isLargeType(look.style) ? 3 : 4.5) || isInactive(el)) return 0;
    if (textConcealment(text, el, sight) === "place" || otherBackdrops(el, paint, textBoxOf(text), sight).length)
      return 0;
    return ratio;
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean} 18pt, or 14pt in bold
 */
function isLargeType(style) {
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
