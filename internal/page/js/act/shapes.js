import { flatParent, isVisible } from "../read/dom.js";
import { allCss, attrOf, borderBoxOf, closestCss, computedStyleOf, cssValue, rootNodeOf } from "../read/native.js";

// Where to press for what does not fill its box.

/** @typedef {import("./hit-test.js").Point} Point */

/**
 * @param {Element} element
 * @returns {Point[]} points on an SVG shape's outline
 */
export function outlinePoints(element) {
  if (!(element instanceof SVGGeometryElement)) return [];
  const matrix = element.getScreenCTM();
  const length = element.getTotalLength();
  if (!matrix || !length) return [];
  return [0.5, 0.3, 0.7, 0.1, 0.9].map((part) => element.getPointAtLength(length * part).matrixTransform(matrix));
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @returns {Point} the middle of what the element's ancestors leave of the box
 */
export function unclippedCentre(element, box) {
  let { left, top, right, bottom } = box;
  for (let at = flatParent(element); at; at = flatParent(at)) {
    if (cssValue(computedStyleOf(at), "overflow") === "visible") continue;
    const clip = borderBoxOf(at);
    [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
    [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/**
 * @param {Element} element
 * @returns {import("./hit-test.js").Aim | null} for an area of an image map that a visible image uses
 */
export function areaAim(element) {
  const map = element instanceof HTMLAreaElement && closestCss(element, "map");
  if (!map) return null;
  const usesMap = (/** @type {Element} */ each) => attrOf(each, "usemap") === `#${attrOf(map, "name") ?? map.id}`;
  const image = Array.from(allCss(rootNodeOf(element), "img")).find((each) => usesMap(each) && isVisible(each));
  if (!image) return null;
  const points = () => {
    const { x, y } = borderBoxOf(image);
    return pointsInArea(element).map((point) => ({
      x: x + image.clientLeft + point.x,
      y: y + image.clientTop + point.y,
    }));
  };
  // Firefox finds the image at a point, though it gives the area the press.
  return { surface: image, points, accepts: (hit) => hit === element || hit === image };
}

/**
 * @param {HTMLAreaElement} area
 * @returns {Point[]} from the image's corner
 */
function pointsInArea({ shape, coords }) {
  const numbers = coords
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number.parseFloat);
  const corners = numbers.flatMap((x, i) => (i % 2 === 0 && i + 1 < numbers.length ? [{ x, y: numbers[i + 1] }] : []));
  if (!corners.length) return [];
  if (!/^poly/i.test(shape)) return [mean(corners.slice(0, /^circ/i.test(shape) ? 1 : 2))];
  const inCorners = corners.map((corner, i) =>
    mean([corners.at(i - 1) ?? corner, corner, corners.at(i - 2) ?? corner]),
  );
  return [mean(corners), ...inCorners].filter((point) => isInPolygon(point, corners));
}

/** @param {Point[]} points */
function mean(points) {
  const along = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: along("x"), y: along("y") };
}

/**
 * @param {Point} point
 * @param {Point[]} corners
 */
function isInPolygon({ x, y }, corners) {
  const crossings = corners.filter((a, i) => {
    const b = corners.at(i - 1) ?? a;
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossings.length % 2 === 1;
}
