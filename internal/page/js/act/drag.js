import { elementAt } from "./hit-test.js";
import { mustElement } from "./match.js";
import { nextFrame } from "./scroll.js";
import { currentWatch } from "./watch.js";

// No engine completes an HTML drag from automated input in the same way as the others. So the real mouse starts it,
// the browser's own drag is held back, and the events are sent from here.

/** @type {{source: Element, data: DataTransfer} | undefined} */
let htmlDrag;

/**
 * @param {Element} element
 * @param {string} type
 * @param {import("./hit-test.js").Point} point
 * @param {DataTransfer} dataTransfer
 * @returns {boolean} whether the page cancelled it
 */
function sendDrag(element, type, { x, y }, dataTransfer) {
  const init = { bubbles: true, cancelable: true, composed: true, clientX: x, clientY: y, buttons: 1, dataTransfer };
  return !element.dispatchEvent(new DragEvent(type, init));
}

/**
 * Called before the press to hold the browser's drag, and after the first movement to start ours.
 * @param {{id: number, x: number, y: number, moved: boolean}} args
 * @returns {boolean} whether this is an HTML drag
 */
export function beginHtmlDrag({ id, x, y, moved }) {
  const state = currentWatch();
  if (state) state.holdDrags = true;
  htmlDrag = undefined;
  const source = moved && (state?.dragged ?? mustElement(id).closest("[draggable=true]"));
  if (!source) return false;
  const data = new DataTransfer();
  if (source instanceof HTMLAnchorElement) data.setData("text/uri-list", source.href);
  if (!sendDrag(source, "dragstart", { x, y }, data)) htmlDrag = { source, data };
  return Boolean(htmlDrag);
}

/** @param {import("./hit-test.js").Point} point */
export async function finishHtmlDrag(point) {
  if (!htmlDrag) throw new Error("an HTML drag must end in the frame where it began");
  const { source, data } = htmlDrag;
  htmlDrag = undefined;
  const under = () => elementAt(point) ?? document.documentElement;
  // Pages often finish setting up a drag in a timer.
  await nextFrame();
  sendDrag(source, "drag", point, data);
  sendDrag(under(), "dragenter", point, data);
  sendDrag(under(), "dragover", point, data);
  await nextFrame();
  const accepted = sendDrag(under(), "dragover", point, data);
  sendDrag(under(), accepted ? "drop" : "dragleave", point, data);
  sendDrag(source, "dragend", point, data);
}
