/** @returns {boolean} whether this is a document that may run no script, where no timer or listener can be relied on */
export function isScriptless() {
  let heard = false;
  const probe = new EventTarget();
  probe.addEventListener("probe", () => {
    heard = true;
  });
  probe.dispatchEvent(new Event("probe"));
  return !heard || matchMedia("(scripting: none)").matches;
}

/** @returns {Promise<unknown>} the next frame. A hidden page draws none, so a timer stands in. */
export function nextFrame() {
  return new Promise((resolve) => {
    if (isScriptless()) return resolve(undefined);
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}

/** @returns {Promise<unknown>} the moment after the timers that are already due */
export function nextTask() {
  return new Promise((resolve) => (isScriptless() ? resolve(undefined) : setTimeout(resolve)));
}

/** @param {{count: number}} args */
export async function passFrames({ count }) {
  for (let passed = 0; passed < count; passed++) await nextFrame();
}
