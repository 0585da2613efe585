import { nextFrame } from "./timers.js";

/**
 * Waits until the document has come that far.
 * @param {{until: "load" | "domcontentloaded"}} args
 * @returns {Promise<boolean>} whether it is the browser's own error page, which may never load
 */
export async function documentState({ until }) {
  const parsed = () => document.readyState === "complete" || navigationTiming()?.domContentLoadedEventEnd;
  const reached = () => (until === "load" ? document.readyState === "complete" : parsed());
  if (/^(about:(?!blank|srcdoc)|chrome-error:)/.test(document.documentURI)) return true;
  while (!reached()) {
    await new Promise((resolve) => {
      // The timer lets the page's own handlers of the event run first.
      const later = () => setTimeout(resolve);
      for (const type of ["readystatechange", "DOMContentLoaded"])
        document.addEventListener(type, later, { once: true });
    });
  }
  return false;
}

function navigationTiming() {
  return /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
}

/** @param {string} name */
function paintTime(name) {
  return performance.getEntriesByName(name, "paint")[0]?.startTime;
}

/** A page that has only just loaded reports its paint some frames later. One with no content never does. */
async function awaitPaint() {
  for (let frames = 0; frames < 60 && paintTime("first-contentful-paint") === undefined; frames++) await nextFrame();
}

/** @returns {Promise<Record<string, number | undefined>>} */
export async function timings() {
  await awaitPaint();
  const entry = navigationTiming();
  return {
    ttfb: entry?.responseStart,
    "first-paint": paintTime("first-paint"),
    fcp: paintTime("first-contentful-paint"),
    "dom-interactive": entry?.domInteractive,
    "dom-content-loaded": entry?.domContentLoadedEventEnd,
    load: entry?.loadEventEnd || entry?.loadEventStart,
  };
}

/**
 * @param {string} type
 * @returns {any[] | undefined} the entries so far; undefined if the engine has no such type
 */
function bufferedEntries(type) {
  if (!PerformanceObserver.supportedEntryTypes.includes(type)) return undefined;
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = Array.from(observer.takeRecords());
  observer.disconnect();
  return entries;
}

/** @type {number | undefined} */
let slowestInteraction;

/** Engines keep only slow events unless asked before the first action. */
export function observeInteractions() {
  if (slowestInteraction !== undefined || !PerformanceObserver.supportedEntryTypes.includes("event")) return;
  slowestInteraction = 0;
  const observer = new PerformanceObserver((list) => {
    for (const entry of /** @type {any[]} */ (list.getEntries())) {
      if (entry.interactionId) slowestInteraction = Math.max(slowestInteraction ?? 0, entry.duration);
    }
  });
  observer.observe(/** @type {PerformanceObserverInit} */ ({ type: "event", durationThreshold: 16 }));
}

/**
 * @param {any[]} shifts
 * @returns {number} the worst burst: shifts under a second apart, for five seconds at most
 */
function worstShiftWindow(shifts) {
  let worst = 0;
  let burst = { start: 0, end: Number.NEGATIVE_INFINITY, sum: 0 };
  for (const { startTime, value } of shifts.filter((shift) => !shift.hadRecentInput)) {
    if (startTime - burst.end >= 1000 || startTime - burst.start >= 5000) burst = { start: startTime, end: 0, sum: 0 };
    burst.end = startTime;
    burst.sum += value;
    worst = Math.max(worst, burst.sum);
  }
  return worst;
}

/** @returns {Promise<Record<string, number | undefined>>} */
export async function vitals() {
  const { ttfb, fcp } = await timings();
  // The last interaction is timed when its frame has been shown.
  for (let frames = 0; frames < 6; frames++) await nextFrame();
  const shifts = bufferedEntries("layout-shift");
  const firstInput = bufferedEntries("first-input");
  return {
    ttfb,
    fcp,
    lcp: bufferedEntries("largest-contentful-paint")?.at(-1)?.startTime,
    cls: shifts && worstShiftWindow(shifts),
    inp: firstInput && Math.max(slowestInteraction ?? 0, firstInput[0]?.duration ?? 0),
  };
}

/**
 * @param {{query: string}} args
 * @returns {Promise<boolean>} whether a media query holds, after the frame in which the page hears of a change
 */
export async function mediaMatches({ query }) {
  await nextFrame();
  return matchMedia(query).matches;
}
