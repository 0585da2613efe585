/**
 * Runs in the system context. Offline, Firefox still connects to loopback, so requests go on reaching the proxy.
 * @param {boolean} offline
 */
export function showOffline(offline) {
  const { Services } = /** @type {any} */ (globalThis);
  Services.io.offline = offline;
}
