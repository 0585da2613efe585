/**
 * Runs in the system context, and adds to Firefox 140's BiDi modules what the safety rules and navigation need from
 * later ones. Each part acts only where Firefox lacks it.
 * @returns {string} the emulation commands, types of locator and input events that this Firefox has, with spaces between
 */
export function backport() {
  const { Cc, Ci, ChromeUtils, Services } = /** @type {any} */ (globalThis);
  /** @type {(path: string) => any} */
  const load = (path) => ChromeUtils.importESModule(`chrome://remote/content/${path}.sys.mjs`);
  /** @type {(name: string) => any} */
  const bidiModule = (name) => load(`webdriver-bidi/modules/root/${name}`)[name];
  const commands = bidiModule("browser").prototype;
  const events = bidiModule("browsingContext").supportedEvents;
  const fileDialogOpened = "input.fileDialogOpened";
  const { messageHandler } = load("components/RemoteAgent").RemoteAgent.webDriverBiDi.session;

  /** Firefox 140 ignores a user context's proxy, and would send its requests to the dead end. */
  function addContextProxies() {
    const service = Cc["@mozilla.org/network/protocol-proxy-service;1"].getService(Ci.nsIProtocolProxyService);
    const { UserContextManager } = load("shared/UserContextManager");
    /** @type {Map<number, unknown>} */
    const proxies = new Map();
    const { createUserContext, removeUserContext } = commands;
    commands.createUserContext = async function (/** @type {any} */ params) {
      const created = await createUserContext.call(this, params);
      if (params.proxy?.httpProxy) {
        const [host, port] = params.proxy.httpProxy.split(":");
        const flags = Ci.nsIProxyInfo.TRANSPARENT_PROXY_RESOLVES_HOST;
        const proxy = service.newProxyInfo("http", host, Number(port), "", "", flags, 2 ** 32 - 1, null);
        proxies.set(UserContextManager.getInternalIdById(created.userContext), proxy);
      }
      return created;
    };
    commands.removeUserContext = async function (/** @type {any} */ params) {
      const id = UserContextManager.getInternalIdById(params.userContext);
      await removeUserContext.call(this, params);
      proxies.delete(id);
    };
    /** @type {(channel: any, deadEnd: unknown, result: any) => void} */
    const applyFilter = (channel, deadEnd, result) =>
      result.onProxyFilterResult(proxies.get(channel.loadInfo?.originAttributes.userContextId) ?? deadEnd);
    const QueryInterface = ChromeUtils.generateQI(["nsIProtocolProxyChannelFilter"]);
    service.registerChannelFilter({ QueryInterface, applyFilter }, 0);
  }

  /** downloads.js does the denying. The setting holds for the whole browser, which serves one user context at a time. */
  function addDownloadBehavior() {
    commands.setDownloadBehavior = (/** @type {any} */ { downloadBehavior }) => {
      const customFolder = 2;
      Services.prefs.setIntPref("browser.download.folderList", customFolder);
      Services.prefs.setStringPref("browser.download.dir", downloadBehavior.destinationFolder ?? "/dev/null/none");
      Services.prefs.setBoolPref("jr.downloads.allowed", downloadBehavior.type === "allowed");
    };
  }

  async function addDownloadEvent() {
    const { Downloads } = ChromeUtils.importESModule("resource://gre/modules/Downloads.sys.mjs");
    const { TabManager } = load("shared/TabManager");
    const { BrowsingContext } = /** @type {any} */ (globalThis);
    /** @param {any} download */
    const onDownloadAdded = ({ source, target }) => {
      const browsingContext = BrowsingContext.get(source.browsingContextId);
      if (!browsingContext) return;
      messageHandler.emitProtocolEvent("browsingContext.downloadWillBegin", {
        context: TabManager.getIdForBrowsingContext(browsingContext),
        navigation: messageHandler.navigationManager.getNavigationForBrowsingContext(browsingContext)?.navigationId,
        url: source.url,
        suggestedFilename: target.path.split("/").pop(),
      });
    };
    await (await Downloads.getList(Downloads.ALL)).addView({ onDownloadAdded });
  }

  function addHistoryEvent() {
    /** @type {(name: string, change: any) => void} */
    const changed = (_name, { navigableId, url }) =>
      messageHandler.emitProtocolEvent("browsingContext.historyUpdated", { context: navigableId, url });
    messageHandler.navigationManager.on("same-document-changed", changed);
  }

  /** The event is never sent, which is a declared gap. */
  function acceptFileDialogSubscription() {
    Object.defineProperty(bidiModule("input"), "supportedEvents", { value: [fileDialogOpened] });
  }

  if (Number.parseInt(Services.appinfo.version, 10) < 141) addContextProxies();
  if (!commands.setDownloadBehavior) addDownloadBehavior();
  if (!events.includes("browsingContext.downloadWillBegin")) addDownloadEvent();
  if (!events.includes("browsingContext.historyUpdated")) addHistoryEvent();
  const inputEvents = bidiModule("input").supportedEvents;
  if (!inputEvents.includes(fileDialogOpened)) acceptFileDialogSubscription();
  const locators = Object.keys(load("webdriver-bidi/modules/root/browsingContext").LocatorType ?? {});
  return [...Object.getOwnPropertyNames(bidiModule("emulation").prototype), ...locators, ...inputEvents].join(" ");
}
