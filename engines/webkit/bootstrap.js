/**
 * @typedef {object} Emulated
 * @property {{latitude: number, longitude: number} | null} position
 * @property {boolean} offline
 * @property {boolean} touch
 * @property {number} scale 0 for the real one
 */

/**
 * Runs before the page's scripts and supplies what WebKit has no command or
 * event for. No rule of the policy rests on it: a page that undoes it loses an
 * emulated value, or a line in the report.
 * @param {string} marker begins each message to the adapter, and names the event that brings a new state
 * @param {Emulated} initial
 */
export function bootstrap(marker, initial) {
  if (!window.dispatchEvent(new CustomEvent(marker, { detail: initial, cancelable: true }))) return;

  let state = initial;
  const debug = console.debug.bind(console);
  // Taken now, since the page may replace them.
  const { apply } = Reflect;
  const { Event, HTMLAnchorElement, HTMLInputElement, addEventListener, dispatchEvent, setTimeout } = window;
  /** @type {(kind: string, text: unknown, extra?: unknown) => void} */
  const report = (kind, text, extra) => debug(marker, kind, `${text ?? ""}`, `${extra ?? ""}`);

  /**
   * Replaces a native function or getter with a proxy, which still prints as native.
   * @param {any} owner
   * @param {string} name
   * @param {(native: () => any, self: any, args: any[]) => any} instead
   */
  function wrap(owner, name, instead) {
    const property = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!property) return;
    const part = property.get ? "get" : "value";
    const proxy = new Proxy(property[part], {
      apply: (target, self, args) => instead(() => apply(target, self, args), self, args),
    });
    Object.defineProperty(owner, name, { ...property, [part]: proxy });
  }

  for (const kind of ["alert", "confirm", "prompt"]) {
    wrap(window, kind, (native, _self, [message, answer]) => {
      report(kind, message, answer);
      return native();
    });
  }

  const listen = () => {
    addEventListener("popstate", () => report("history", location.href), true);
    addEventListener("click", (event) => event.composedPath().forEach(watchClicked), true);
    addEventListener("click", denyDownload);
    // Under automation WebKit leaves without asking. A listener added now runs after the page's own.
    addEventListener("beforeunload", () => addEventListener("beforeunload", reportBeforeUnload, { once: true }), true);
    addEventListener("keydown", () => addEventListener("keydown", undoOrRedo, { once: true }), true);
    addEventListener(marker, (event) => {
      event.preventDefault();
      const before = state;
      state = /** @type {CustomEvent<Emulated>} */ (event).detail;
      if (state.offline !== before.offline) dispatchEvent(new Event(state.offline ? "offline" : "online"));
      if (JSON.stringify(state.position) !== JSON.stringify(before.position)) watchers.forEach(locate);
    });
  };

  /** @param {BeforeUnloadEvent} event */
  function reportBeforeUnload(event) {
    if ((event.defaultPrevented || event.returnValue) && navigator.userActivation.hasBeenActive)
      report("beforeunload", "");
  }

  /**
   * WebKitGTK leaves these keys to the application, and MiniBrowser does nothing with them.
   * @param {KeyboardEvent} event
   */
  function undoOrRedo(event) {
    if (!event.isTrusted || event.defaultPrevented || !event.ctrlKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y") document.execCommand(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  /** @param {Event} event */
  function denyDownload(event) {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link?.href) return;
    // A link for another program would put an error page in place of this one.
    if (!/^(https?|about|blob|data|file|javascript):/.test(link.href)) event.preventDefault();
    if (event.defaultPrevented || !link.hasAttribute("download")) return;
    if (link.origin !== location.origin && !/^(data|blob):/.test(link.href)) return;
    event.preventDefault();
    report("download", link.href, link.download);
  }

  /**
   * The last word on a click is the window's, unless the click never gets there.
   * @param {EventTarget} link
   */
  function watchLink(link) {
    if (!(link instanceof HTMLAnchorElement)) return;
    /** @param {Event} event */
    const last = (event) => (event.cancelBubble || !link.isConnected) && denyDownload(event);
    link.addEventListener("click", last, { once: true });
  }

  /**
   * Automation cancels each file chooser at once. The page is not told, so that it still takes files.
   * @param {Event} event
   */
  function reportFileChooser(event) {
    const input = event.currentTarget;
    if (!event.isTrusted || !(input instanceof HTMLInputElement)) return;
    event.stopImmediatePropagation();
    debug(marker, input, input.multiple);
  }

  /** Keeps an input that is outside the document from being collected while it waits for its chooser. */
  const chooser = { input: /** @type {EventTarget | null} */ (null) };

  /** @param {EventTarget} target */
  function watchClicked(target) {
    watchLink(target);
    if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
    chooser.input = target;
    target.addEventListener("cancel", reportFileChooser, true);
  }

  // The window hears no click on an element that is outside the document.
  /** @type {(native: () => any, self: any) => any} */
  const watchFirst = (native, self) => {
    watchClicked(self);
    return native();
  };
  wrap(HTMLElement.prototype, "click", watchFirst);
  wrap(HTMLInputElement.prototype, "showPicker", watchFirst);
  wrap(EventTarget.prototype, "dispatchEvent", (native, self, [event]) =>
    event?.type === "click" ? watchFirst(native, self) : native(),
  );

  /** @type {(whole: string, feature: string, value?: string) => string} a query that always has the same answer */
  const asOnTouchScreen = (_whole, feature, value) =>
    (feature === "pointer" ? (value ?? "coarse") === "coarse" : value === "none") ? "(min-width: 0px)" : "(grid)";

  wrap(window, "devicePixelRatio", (native) => state.scale || native());
  wrap(Navigator.prototype, "onLine", () => !state.offline);
  wrap(Navigator.prototype, "maxTouchPoints", (native) => (state.touch ? 1 : native()));
  wrap(window, "matchMedia", (native, _self, args) => {
    if (!state.touch) return native();
    const media = native().media;
    args[0] = media.replace(/\((?:any-)?(pointer|hover)(?:: (\w+))?\)/g, asOnTouchScreen);
    return Object.defineProperty(native(), "media", { value: media });
  });
  for (const owner of state.touch ? [window, Document.prototype, HTMLElement.prototype] : []) {
    for (const phase of ["start", "move", "end", "cancel"]) Object.assign(owner, { [`ontouch${phase}`]: null });
  }

  /** @type {Map<number, any[]>} */
  const watchers = new Map();
  let lastWatcher = 0;
  /** @param {any[]} callbacks */
  function locate([success, failure]) {
    const empty = { altitude: null, altitudeAccuracy: null, heading: null, speed: null };
    const codes = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
    setTimeout(() => {
      if (state.position) success({ coords: { ...state.position, accuracy: 1, ...empty }, timestamp: Date.now() });
      else failure?.({ code: 1, message: "User denied Geolocation", ...codes });
    });
  }
  const geolocation = window.Geolocation?.prototype;
  wrap(geolocation, "getCurrentPosition", (_native, _self, args) => locate(args));
  wrap(geolocation, "clearWatch", (_native, _self, [id]) => void watchers.delete(id));
  wrap(geolocation, "watchPosition", (_native, _self, args) => {
    watchers.set(++lastWatcher, args);
    locate(args);
    return lastWatcher;
  });

  listen();
}
