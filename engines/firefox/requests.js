/**
 * Runs in the system context. BiDi learns of requests from the DevTools network monitor, which also times each one and
 * copies its response. jr wants only network.beforeRequestSent, so this announces the same requests at the same moments,
 * and does nothing else. Pausing and answering stay Firefox's own.
 */
export function observeOnlyRequests() {
  const { ChannelWrapper, ChromeUtils, Ci, Services } = /** @type {any} */ (globalThis);
  /** @type {(path: string) => any} */
  const load = (path) => ChromeUtils.importESModule(`chrome://remote/content/${path}.sys.mjs`);
  const { NetworkListener } = load("shared/listeners/NetworkListener");
  const { NetworkRequest } = load("shared/NetworkRequest");
  const { navigationManager } = load("components/RemoteAgent").RemoteAgent.webDriverBiDi.session.messageHandler;
  const eventRecord = { prepareResponseStart() {} };
  const system = Services.scriptSecurityManager.getSystemPrincipal();
  const announced = new WeakSet();

  /** @type {(listener: any, channel: any, topic: string) => void} */
  function announce(listener, channel, topic) {
    if (!(channel instanceof Ci.nsIHttpChannel)) return;
    const wrapper = ChannelWrapper.get(channel);
    if (topic !== "http-on-before-connect" && announced.has(wrapper)) return;
    announced.add(wrapper);
    if (channel.loadInfo?.loadingDocument === null && channel.loadInfo.loadingPrincipal === system) return;
    channel.QueryInterface(Ci.nsIHttpChannelInternal);
    listener.emit("before-request-sent", { request: new NetworkRequest(channel, { eventRecord, navigationManager }) });
  }

  // The later topics catch a request that never connects: a service worker answers it, or Firefox stops it.
  const topics = ["http-on-before-connect", "service-worker-synthesized-response", "http-on-stop-request"];
  let listening = false;
  NetworkListener.prototype.startListening = function () {
    if (listening) return;
    listening = true;
    /** @type {(channel: any, topic: string) => void} */
    const observer = (channel, topic) => announce(this, channel, topic);
    for (const topic of topics) Services.obs.addObserver(observer, topic);
  };
  // Each response's size would be kept for an event that is never sent.
  load("shared/NetworkDecodedBodySizeMap").NetworkDecodedBodySizeMap.prototype.setDecodedBodySize = () => {};
}
