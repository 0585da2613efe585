/**
 * Runs in the system context. The list of an open select is a menu of the browser's own window, and BiDi sends keys
 * straight to the page. This gives them to the menu while it is open, as a keyboard does.
 */
export function sendKeysToDropdowns() {
  const { BrowsingContext, ChromeUtils } = /** @type {any} */ (globalThis);
  /** @type {(path: string) => any} */
  const load = (path) => ChromeUtils.importESModule(`chrome://remote/content/${path}.sys.mjs`);
  const input = load("webdriver-bidi/modules/root/input").input.prototype;
  const forward = input._forwardToWindowGlobal;

  /** @type {(menu: any, host: Window) => Promise<boolean>} */
  async function isOpen(menu, host) {
    // A menu that fails to open sends no event.
    while (menu.state === "showing" || menu.state === "hiding") await new Promise((next) => host.setTimeout(next, 4));
    return menu.state === "open";
  }

  /** @type {(command: string, contextId: number, params: any, ...rest: unknown[]) => Promise<unknown>} */
  input._forwardToWindowGlobal = async function (command, contextId, params, ...rest) {
    const context = params?.eventName === "synthesizeKeyDown" && BrowsingContext.get(contextId);
    const host = context?.topChromeWindow;
    const menu = host?.document.getElementById("ContentSelectDropdownPopup");
    if (!menu || !(await isOpen(menu, host))) return forward.call(this, command, contextId, params, ...rest);
    const key = params.details.eventData;
    // The menu closes a moment after the key, and only then tells the page. On a disabled option it stays open.
    const closed = new Promise((resolve) => {
      if (!["Enter", "Escape", "Tab"].includes(key.key)) return resolve(undefined);
      menu.addEventListener("popuphidden", () => host.setTimeout(resolve), { once: true });
      host.setTimeout(resolve, 2000);
    });
    load("shared/webdriver/Event").event.sendSingleKey(key, host);
    return closed;
  };
}
