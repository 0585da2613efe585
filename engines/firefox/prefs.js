/**
 * Runs in the system context.
 * @param {Record<string, number>} prefs
 */
export function setPrefs(prefs) {
  const { Services } = /** @type {any} */ (globalThis);
  for (const [name, value] of Object.entries(prefs)) Services.prefs.setIntPref(name, value);
}
