import { elementById } from "../read/dom.js";
import { elementAt } from "./hit-test.js";
import { nextFrame } from "./timers.js";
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
 * @returns {{html?: boolean, missed?: string}} whether this is an HTML drag, or why the press began none at all
 */
export function beginHtmlDrag({ id, x, y, moved }) {
  const state = currentWatch();
  if (state) state.holdDrags = true;
  htmlDrag = undefined;
  if (!moved) return {};
  if (state?.missed) return { missed: state.missed };
  // A list may have replaced the item that it has lifted.
  const source = state?.dragged ?? (state?.pressed ?? elementById(id))?.closest("[draggable=true]");
  if (!source?.isConnected) return {};
  const data = new DataTransfer();
  if (source instanceof HTMLAnchorElement) data.setData("text/uri-list", source.href);
  if (!sendDrag(source, "dragstart", { x, y }, data)) htmlDrag = { source, data };
  return { html: Boolean(htmlDrag) };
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
