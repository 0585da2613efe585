/**
 * Runs in the system context, and stands in for the native file chooser. BiDi would cancel it, and a page that hears
 * "cancel" may no longer take files. A chooser that ends well with no file sends the page no event.
 */
export function replaceFileChooser() {
  const { ChromeUtils, Ci, Components, Services } = /** @type {any} */ (globalThis);
  const { modeSave, returnCancel, returnOK } = Ci.nsIFilePicker;
  const createInstance = (/** @type {unknown} */ iid) => {
    let result = returnOK;
    const chooser = {
      QueryInterface: ChromeUtils.generateQI(["nsIFilePicker"]),
      /** @type {(context: unknown, title: string, mode: number) => void} */
      init(_context, _title, mode) {
        if (mode === modeSave) result = returnCancel;
      },
      appendFilter() {},
      appendFilters() {},
      appendRawFilter() {},
      open: (/** @type {any} */ callback) => Services.tm.dispatchToMainThread(() => callback.done(result)),
      file: null,
      files: [].values(),
      domFilesInWebKitDirectory: [].values(),
    };
    return chooser.QueryInterface(iid);
  };
  Components.manager
    .QueryInterface(Ci.nsIComponentRegistrar)
    .registerFactory(Services.uuid.generateUUID(), "jr", "@mozilla.org/filepicker;1", { createInstance });
}
