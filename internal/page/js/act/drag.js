import { elementById, flatParent } from "../read/dom.js";
import { matchesCss } from "../read/native.js";
import { allowedEffect, newTransfer, packTransfer, unpackTransfer } from "./drag-data.js";
import { elementAt } from "./hit-test.js";
import { nextFrame } from "./timers.js";
import { currentWatch } from "./watch.js";

// No engine completes an HTML drag from automated input in the same way as the others. So the real mouse starts it,
// the browser's own drag is held back, and the events are sent from here.

/** @typedef {import("./hit-test.js").Point} Point */
/** @typedef {import("./drag-data.js").Transfer} Transfer */

/**
 * The drag that began in this frame. The source and the transfer are set if it is an HTML drag.
 * @type {{listening: AbortController, press?: Event, source?: Element, transfer?: Transfer} | undefined}
 */
let drag;

/**
 * @param {Element} element
 * @param {string} type
 * @param {Point} point
 * @param {Transfer} transfer
 * @returns {boolean} whether the page cancelled it
 */
function sendDrag(element, type, { x, y }, { dataTransfer }) {
  const init = { bubbles: true, cancelable: true, composed: true, clientX: x, clientY: y, buttons: 1, dataTransfer };
  return !element.dispatchEvent(new DragEvent(type, init));
}

/** Called before the press, to hold the browser's own drag back. */
export function holdDrag() {
  const state = currentWatch();
  if (state) state.holdDrags = true;
  drag?.listening.abort();
  /** @type {NonNullable<typeof drag>} */
  const begun = { listening: new AbortController() };
  drag = begun;
  const notePress = (/** @type {Event} */ event) => {
    begun.press = event;
  };
  addEventListener("mousedown", notePress, { capture: true, signal: begun.listening.signal });
}

/** Keeps the release of the mouse button from the page, which would take it for a click. */
export function muteClick() {
  const swallow = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  if (drag) addEventListener("click", swallow, { capture: true, signal: drag.listening.signal });
}

/**
 * @param {Element | null} pressed
 * @returns {Element | null} what a browser would drag for that press. WebKit starts no drag from automated input
 */
function draggableAround(pressed) {
  const byDefault = drag?.press?.defaultPrevented === false ? ", :is(a[href], img):not([draggable=false])" : "";
  let at = pressed;
  while (at && !matchesCss(at, `[draggable=true]${byDefault}`)) at = flatParent(at);
  return at;
}

/**
 * Called after the first movement.
 * @param {{id: number}} args
 * @returns {{html?: boolean, missed?: string}} whether this may be an HTML drag, or why the press began none at all
 */
export function findDragged({ id }) {
  const state = currentWatch();
  if (state?.missed) return { missed: state.missed };
  // A list may have replaced the item that it has lifted.
  const source = state?.dragged ?? draggableAround(state?.pressed ?? elementById(id));
  if (!drag || !source?.isConnected) return {};
  drag.source = source;
  return { html: true };
}

/**
 * @param {Point} point
 * @returns {import("./drag-data.js").Packed | null} what is dragged, or null if the page has cancelled the HTML drag
 */
export function beginHtmlDrag(point) {
  if (!drag?.source) return null;
  const transfer = newTransfer();
  const { source } = drag;
  const address = source instanceof HTMLAnchorElement ? source.href : source instanceof HTMLImageElement && source.src;
  if (address) for (const type of ["text/uri-list", "text/plain"]) transfer.dataTransfer.setData(type, address);
  if (sendDrag(source, "dragstart", point, transfer)) return null;
  drag.transfer = transfer;
  muteClick();
  return packTransfer(transfer);
}

/**
 * @param {Point & {packed: import("./drag-data.js").Packed}} args
 * @returns {Promise<string>} the effect of the drop
 */
export async function dropHtmlDrag({ packed, ...point }) {
  const transfer = drag?.transfer ?? unpackTransfer(packed);
  const offer = (/** @type {string} */ type) => {
    transfer.effects.setAttribute("dropEffect", allowedEffect(transfer, "copy", "move", "link"));
    return sendDrag(under(), type, point, transfer);
  };
  const under = () => elementAt(point) ?? document.documentElement;
  // Pages often finish setting up a drag in a timer.
  await nextFrame();
  if (drag?.source) sendDrag(drag.source, "drag", point, transfer);
  offer("dragenter");
  offer("dragover");
  await nextFrame();
  const effect = offer("dragover")
    ? allowedEffect(transfer, transfer.effects.getAttribute("dropEffect") ?? "")
    : "none";
  sendDrag(under(), effect === "none" ? "dragleave" : "drop", point, transfer);
  return effect;
}

/** @param {Point & {effect: string}} args */
export function endDrag({ effect, ...point }) {
  const ended = drag;
  drag = undefined;
  ended?.listening.abort();
  const state = currentWatch();
  if (state) state.holdDrags = false;
  if (!ended?.source || !ended.transfer) return;
  ended.transfer.effects.setAttribute("dropEffect", effect);
  sendDrag(ended.source, "dragend", point, ended.transfer);
}
