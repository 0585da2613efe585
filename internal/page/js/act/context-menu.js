import { elementAt } from "./hit-test.js";

/**
 * Sends the events of a click with the right button, for an engine that cannot press it.
 * @param {{x: number, y: number, times: number, modifiers: string[] | null}} args
 */
export function clickRightButton({ x, y, times, modifiers }) {
  const held = (/** @type {string} */ key) => Boolean(modifiers?.includes(key));
  const keys = { altKey: held("Alt"), ctrlKey: held("Control"), metaKey: held("Meta"), shiftKey: held("Shift") };
  const place = { clientX: x, clientY: y, screenX: x, screenY: y, view: window };
  const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, button: 2 };
  const hit = elementAt({ x, y });
  if (!hit) throw new Error("the element has left the page");
  for (let detail = 1; detail <= times; detail++) {
    for (const type of ["pointerdown", "mousedown", "contextmenu", "pointerup", "mouseup", "auxclick"]) {
      const buttons = /down|menu/.test(type) ? 2 : 0;
      const init = { bubbles: true, cancelable: true, composed: true, buttons, detail, ...keys, ...place, ...pointer };
      hit.dispatchEvent(type.startsWith("mouse") ? new MouseEvent(type, init) : new PointerEvent(type, init));
    }
  }
}
