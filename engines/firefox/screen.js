/** Runs in the system context, and gives the screen the size of the viewport, as on the other engines. */
export function fitScreenToViewport() {
  const { ChromeUtils } = /** @type {any} */ (globalThis);
  /** @type {(name: string) => any} */
  const commandsOf = (name) =>
    ChromeUtils.importESModule(`chrome://remote/content/webdriver-bidi/modules/root/${name}.sys.mjs`)[name].prototype;
  if (!commandsOf("emulation").setScreenSettingsOverride) return;
  const commands = commandsOf("browsingContext");
  const { setViewport } = commands;
  commands.setViewport = async function (/** @type {any} */ params) {
    await this.messageHandler.handleCommand({
      moduleName: "emulation",
      commandName: "setScreenSettingsOverride",
      destination: { type: "ROOT" },
      params: { screenArea: params.viewport, userContexts: params.userContexts },
    });
    return setViewport.call(this, params);
  };
}
