import { flatChildren, flatParent, idOf, isFlatInside, textBoxOf } from "../read/dom.js";
import { borderBoxOf, computedStyleOf, cssValue, isElementNode, matchesCss, ofDocument } from "../read/native.js";
import { elementAt } from "./hit-test.js";
import { mustElement } from "./match.js";
import { nextFrame } from "./timers.js";
import { inViewportPixels } from "./transforms.js";

/** @typedef {import("./hit-test.js").Point} Point */

/**
 * @param {Element | Text} node
 * @returns {DOMRect[]} its boxes, or those of its content if it has none
 */
export function boxesOf(node) {
  if (!isElementNode(node)) return [textBoxOf(node)].filter((box) => box.width > 0);
  const boxes = Array.from(Element.prototype.getClientRects.call(node), (box) => inViewportPixels(node, box));
  return boxes.some((box) => box.width && box.height) ? boxes : [...boxes, ...flatChildren(node).flatMap(boxesOf)];
}

/**
 * @param {Element} element
 * @returns {Point}
 */
export function centreOf(element) {
  const own = inViewportPixels(element, borderBoxOf(element));
  const box = own.width || own.height ? own : (boxesOf(element)[0] ?? own);
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/**
 * Scrolls at once, whatever scroll-behavior says.
 * @param {Element} element
 * @param {ScrollLogicalPosition} position
 */
export function bringIntoView(element, position) {
  if (cssValue(computedStyleOf(element), "display") === "contents")
    alignPoint(element, () => centreOf(element), 0.5, 0.5);
  else Element.prototype.scrollIntoView.call(element, { block: position, inline: position, behavior: "instant" });
}

/**
 * @param {Element} element
 * @param {"x" | "y"} axis
 * @returns {boolean} whether it is a pane that a wheel can scroll
 */
function scrollsAlong(element, axis) {
  if (
    element === ofDocument("documentElement") ||
    (element === ofDocument("body") && viewportStyle().element === element)
  )
    return false;
  const size = (/** @type {string} */ name) =>
    Reflect.get(Element.prototype, name + (axis === "x" ? "Width" : "Height"), element);
  return (
    /auto|scroll/.test(cssValue(computedStyleOf(element), `overflow-${axis}`)) && size("scroll") > size("client") + 1
  );
}

/** @returns the element whose overflow the viewport takes, and its style */
function viewportStyle() {
  const root = ofDocument("documentElement");
  const element = cssValue(computedStyleOf(root), "overflow") === "visible" ? (ofDocument("body") ?? root) : root;
  return { element, style: computedStyleOf(element) };
}

/**
 * @param {Element} element
 * @returns {Element[]} the scrolling panes around it, the innermost first
 */
function panesAround(element) {
  const panes = [];
  for (let at = flatParent(element); at; at = flatParent(at))
    if (scrollsAlong(at, "x") || scrollsAlong(at, "y")) panes.push(at);
  return panes;
}

/**
 * Scrolls until a point of an element lies at a fraction of each pane around it, and of the viewport.
 * @param {Element} element
 * @param {() => Point} place where the point is now
 * @param {number} inPanes
 * @param {number} inViewport
 */
function alignPoint(element, place, inPanes, inViewport) {
  /** @type {(box: {x: number, y: number, width: number, height: number}, fraction: number) => ScrollToOptions} */
  const distance = (box, fraction) => {
    const { x, y } = place();
    return { left: x - box.x - box.width * fraction, top: y - box.y - box.height * fraction, behavior: "instant" };
  };
  for (const pane of panesAround(element)) scrollPane(pane, distance(borderBoxOf(pane), inPanes));
  scrollBy(distance({ x: 0, y: 0, width: innerWidth, height: innerHeight }, inViewport));
}

/** @type {(pane: Element, options: ScrollToOptions) => void} */
const scrollPane = (pane, options) => Reflect.apply(Element.prototype.scrollBy, pane, [options]);

const VIEW_FRACTIONS = [0.5, 0.75, 0.25, 0.875, 0.125, 0.625, 0.375];

/**
 * Looks for a gap between sticky parts. If there is none, it leaves the point in the middle of the view.
 * @param {Element} element
 * @param {() => Point} place
 * @param {() => boolean} isClear
 * @returns {boolean}
 */
export function scrollUntil(element, place, isClear) {
  for (const inPanes of panesAround(element).length ? VIEW_FRACTIONS : [0.5]) {
    for (const inViewport of VIEW_FRACTIONS) {
      alignPoint(element, place, inPanes, inViewport);
      if (isClear()) return true;
    }
  }
  alignPoint(element, place, 0.5, 0.5);
  return false;
}

/** @param {"x" | "y"} axis */
function viewportScrolls(axis) {
  const root = ofDocument("scrollingElement") ?? ofDocument("documentElement");
  const spare = axis === "x" ? root.scrollWidth - root.clientWidth : root.scrollHeight - root.clientHeight;
  return spare > 1 && !/hidden|clip/.test(cssValue(viewportStyle().style, `overflow-${axis}`));
}

/**
 * @param {Element} area
 * @param {"x" | "y"} axis
 * @returns {Element | undefined} the pane or frame in it that a wheel would move from the most places
 */
function mainPane(area, axis) {
  const whole = area === ofDocument("documentElement");
  const box = whole ? new DOMRect(0, 0, innerWidth, innerHeight) : borderBoxOf(area);
  const steps = 12;
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (let i = 0; i < steps * steps; i++) {
    const [across, down] = [(i % steps) + 0.5, Math.floor(i / steps) + 0.5];
    let at = elementAt({ x: box.x + (box.width * across) / steps, y: box.y + (box.height * down) / steps });
    while (at && !scrollsAlong(at, axis) && !matchesCss(at, "iframe, frame")) at = flatParent(at);
    if (at && isFlatInside(area, at)) votes.set(at, (votes.get(at) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/**
 * @param {{id: number, x: number, y: number}} args id is 0 for the page
 * @returns {Promise<number>} the id of a frame whose own page is to be scrolled instead, or 0
 */
export async function scrollByPixels({ id, x, y }) {
  const axis = x ? "x" : "y";
  const root = ofDocument("documentElement");
  const named = mustElement(id);
  const area = named === ofDocument("body") && !scrollsAlong(named, axis) ? root : named;
  const scrollsItself = area === root ? viewportScrolls(axis) : scrollsAlong(area, axis);
  const pane = scrollsItself ? area : (mainPane(area, axis) ?? area);
  if (matchesCss(pane, "iframe, frame")) return idOf(pane);
  /** @type {ScrollToOptions} */
  const distance = { left: x, top: y, behavior: "instant" };
  if (pane === root) scrollBy(distance);
  else scrollPane(pane, distance);
  // The scroll event comes with the next frame.
  await nextFrame();
  return 0;
}
