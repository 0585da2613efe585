/**
 * Runs before the page's scripts. WebKit takes its locale from the environment, once, and has no command for it.
 * @param {string} locale
 */
export function overrideLocale(locale) {
  const languages = Object.freeze([locale]);
  Object.defineProperty(Navigator.prototype, "language", { get: () => locale });
  Object.defineProperty(Navigator.prototype, "languages", { get: () => languages });

  /**
   * @param {any} owner
   * @param {string} name a function whose argument at the index is a locale
   * @param {number} index
   */
  function withDefault(owner, name, index) {
    /** @param {any[]} args */
    const filled = (args) => {
      const unset = args[index] === undefined || (Array.isArray(args[index]) && !args[index].length);
      return unset ? Object.assign([...args], { [index]: locale }) : args;
    };
    if (!owner[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply: (target, self, args) => Reflect.apply(target, self, filled(args)),
      construct: (target, args, derived) => Reflect.construct(target, filled(args), derived),
    });
  }
  for (const name of Object.getOwnPropertyNames(Intl)) {
    if (Reflect.get(Intl, name).supportedLocalesOf) withDefault(Intl, name, 0);
  }
  for (const { prototype } of [Date, Number, BigInt]) {
    for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
      if (Object.hasOwn(prototype, name)) withDefault(prototype, name, 0);
    }
  }
  withDefault(String.prototype, "toLocaleLowerCase", 0);
  withDefault(String.prototype, "toLocaleUpperCase", 0);
  withDefault(String.prototype, "localeCompare", 1);
}
