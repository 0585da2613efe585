import { mustElement } from "./match.js";

/** @returns {Promise<unknown>} the next frame. A hidden page draws none, so a timer stands in. */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}

/**
 * Scrolls at once, whatever scroll-behavior says.
 * @param {Element} element
 * @param {ScrollLogicalPosition} position
 */
export function bringIntoView(element, position) {
  Element.prototype.scrollIntoView.call(element, { block: position, inline: position, behavior: "instant" });
}

/** @param {{id: number, x: number, y: number}} args id is 0 for the page */
export async function scrollByPixels({ id, x, y }) {
  (id ? mustElement(id) : window).scrollBy({ left: x, top: y, behavior: "instant" });
  // The scroll event comes with the next frame.
  await nextFrame();
}
