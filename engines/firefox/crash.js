/**
 * Runs in the system context.
 * @returns {Promise<void>}
 */
export function awaitCrash() {
  const { Services } = /** @type {any} */ (globalThis);
  return new Promise((crashed) => Services.obs.addObserver(() => crashed(), "oop-frameloader-crashed"));
}
