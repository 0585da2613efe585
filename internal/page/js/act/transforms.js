import { flatParent } from "../read/dom.js";
import { computedStyleOf, cssValue } from "../read/native.js";

/**
 * @param {Element} element
 * @returns {DOMMatrix} how it and its ancestors turn, skew and scale it, in the plane
 */
export function turnOf(element) {
  const matrix = new DOMMatrix();
  for (let at = /** @type {Element | null} */ (element); at; at = flatParent(at)) {
    const style = computedStyleOf(at);
    const [x = 1, y = x] = cssValue(style, "scale").split(" ").map(Number).filter(Number.isFinite);
    const degrees = Number(/^(\S+)deg$/.exec(cssValue(style, "rotate"))?.[1] ?? 0);
    const transform = new DOMMatrix(cssValue(style, "transform"));
    matrix.preMultiplySelf(new DOMMatrix().rotate(degrees).scale(x, y).multiply(transform));
  }
  return matrix;
}

/** @returns {boolean} whether, as in WebKit, boxes come divided by their CSS zoom, and a frame's content is not zoomed */
export function hasLegacyZoom() {
  return !("currentCSSZoom" in Element.prototype);
}

/**
 * @param {Element} element
 * @param {DOMRect} box one of its boxes
 * @returns {DOMRect} the box in the viewport's pixels
 */
export function inViewportPixels(element, box) {
  if (!hasLegacyZoom()) return box;
  let zoom = 1;
  for (let at = /** @type {Element | null} */ (element); at; at = flatParent(at)) {
    zoom *= Number(cssValue(computedStyleOf(at), "zoom")) || 1;
  }
  if (zoom === 1) return box;
  const [x, y] = [(box.x + scrollX) * zoom - scrollX, (box.y + scrollY) * zoom - scrollY];
  return new DOMRect(x, y, box.width * zoom, box.height * zoom);
}
