/**
 * Runs in the page's own realm before its scripts, and moves its clock. Timers and performance.now() are left alone.
 * @param {number} offset milliseconds ahead of the real time
 */
export function moveClock(offset) {
  const key = Symbol.for("jr.clock");
  const known = Reflect.get(globalThis, key);
  // Each set clock adds a script, and the last has its way.
  if (known) return void Object.assign(known, { offset });
  const clock = { offset };
  Object.defineProperty(globalThis, key, { value: clock });

  const real = Date.now;
  const now = () => real() + clock.offset;
  Date.now = new Proxy(real, { apply: now });
  const moved = new Proxy(Date, {
    apply: (target) => new target(now()).toString(),
    construct: (target, args, derived) => Reflect.construct(target, args.length ? args : [now()], derived),
  });
  globalThis.Date = Date.prototype.constructor = moved;

  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const format = Object.getOwnPropertyDescriptor(formats, "format")?.get;
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, "format", {
    get() {
      const bound = format?.call(this);
      return (date = now()) => bound(date);
    },
  });

  const temporal = Reflect.get(globalThis, "Temporal");
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
  for (const kind of ["Date", "Time", "DateTime"]) {
    temporal.Now[`plain${kind}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${kind}`]();
  }
}
