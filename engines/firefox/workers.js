/**
 * Runs in the system context. A BiDi session listens for new workers in every process, to report their realms, which jr
 * does not use. With that listener, a worker that another worker creates now and then never starts.
 */
export function stopWatchingWorkers() {
  const { ChromeUtils } = /** @type {any} */ (globalThis);
  let actor;
  try {
    actor = ChromeUtils.importESModule(
      "chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs",
    );
  } catch {
    // A Firefox without the module has no such listener.
    return;
  }
  actor.unregisterWebDriverWorkerListenerActor();
}
