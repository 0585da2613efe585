// A read of a huge page can outlast its step. It stops itself then, or it could not be told from a script of the page's
// that never ends.

const CALLS_BETWEEN_LOOKS = 2048;

let deadline = Number.POSITIVE_INFINITY;
let calls = 0;
let overran = false;

/** Called with each look at the DOM. */
export function spendBudget() {
  if (++calls % CALLS_BETWEEN_LOOKS === 0 && Date.now() > deadline) throw new Error("the read ran out of time");
}

/**
 * @template T
 * @param {number | undefined} milliseconds for the part of the work that does not wait
 * @param {() => T} work
 * @returns {T}
 */
export function withinBudget(milliseconds, work) {
  if (!milliseconds) return work();
  const started = Date.now();
  deadline = started + milliseconds;
  try {
    return work();
  } finally {
    deadline = Number.POSITIVE_INFINITY;
    overran = Date.now() - started > milliseconds / 2;
  }
}

/** @returns {number} the size of the page in elements, if the last operation took most of its time, and otherwise 0 */
export function lastOverrun() {
  return overran ? Document.prototype.getElementsByTagName.call(document, "*").length : 0;
}
