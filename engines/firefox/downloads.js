/**
 * Runs in the system context. To deny a download, Firefox starts to save it and then deletes the file. This stands
 * in front of the service that saves, so that nothing is written unless the tab has been given a download folder.
 */
export function refuseDownloadsEarly() {
  const { Cc, Ci, Cr, ChromeUtils, Components, Services } = /** @type {any} */ (globalThis);
  const { Downloads } = ChromeUtils.importESModule("resource://gre/modules/Downloads.sys.mjs");
  const contract = "@mozilla.org/uriloader/external-helper-app-service;1";
  const service = Cc[contract].getService(Ci.nsIExternalHelperAppService);

  /** @type {(channel: any) => string} */
  const nameOf = (channel) => {
    try {
      return channel.contentDispositionFilename.replace(/[/\0]|^\.+/g, "_");
    } catch {
      return (channel.URI instanceof Ci.nsIURL && channel.URI.fileName) || "download";
    }
  };

  // A link with the download attribute is a navigation like any other here. The gate takes this header out again.
  Services.obs.addObserver((/** @type {any} */ subject) => {
    const channel = subject.QueryInterface(Ci.nsIHttpChannel);
    if (!channel.isDocument) return;
    try {
      channel.setRequestHeader("Jr-Download-Name", encodeURIComponent(channel.contentDispositionFilename), false);
    } catch {
      // It has no such name.
    }
  }, "http-on-modify-request");

  /**
   * An entry in the list of downloads, never started, makes Firefox send browsingContext.downloadWillBegin.
   * @type {(channel: any, context: any) => Promise<void>}
   */
  const announce = async (channel, context) => {
    const source = { url: channel.URI.spec, browsingContextId: context.id };
    const openedForIt = channel.loadInfo.isNewWindowTarget;
    const download = await Downloads.createDownload({ source, target: `/dev/null/${nameOf(channel)}` });
    download.startTime = new Date();
    const list = await Downloads.getList(Downloads.ALL);
    await list.add(download);
    await list.remove(download);
    if (openedForIt) {
      const tabs = context.topChromeWindow.gBrowser;
      tabs.removeTab(tabs.getTabForBrowser(context.embedderElement));
    }
  };

  /** @type {(channel: any, context: any) => void} */
  const refuseUnlessAllowed = (channel, context) => {
    // backports.js sets the pref, in a Firefox whose tabs have no download folder.
    if (context?.top.downloadFolderOverride || Services.prefs.getBoolPref("jr.downloads.allowed", false)) return;
    if (context) announce(channel, context);
    channel.cancel(Cr.NS_BINDING_ABORTED);
    throw Components.Exception("downloads are denied", Cr.NS_BINDING_ABORTED);
  };

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const guard = {
    doContent(type, channel, ...rest) {
      refuseUnlessAllowed(channel, channel.loadInfo.targetBrowsingContext);
      return service.doContent(type, channel, ...rest);
    },
    createListener(type, channel, context, ...rest) {
      refuseUnlessAllowed(channel, context);
      return service.createListener(type, channel, context, ...rest);
    },
    applyDecodingForExtension: service.applyDecodingForExtension,
    getPreferredDownloadsDirectory: service.getPreferredDownloadsDirectory,
    QueryInterface: (id) =>
      id.equals(Ci.nsIExternalHelperAppService) || id.equals(Ci.nsISupports) ? guard : service.QueryInterface(id),
  };
  const registrar = Components.manager.QueryInterface(Ci.nsIComponentRegistrar);
  registrar.registerFactory(Services.uuid.generateUUID(), "jr", contract, { createInstance: guard.QueryInterface });
}
