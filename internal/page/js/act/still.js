import { deepCss, deepElements } from "../read/deep-css.js";
import { deepActiveElement } from "../read/dom.js";
import { nextFrame } from "./timers.js";

/** @type {(() => void)[]} */
let undo = [];

/**
 * Ends each animation that has an end, rewinds the others, and hides the caret. It changes no element, so neither the
 * page's observers nor its content security policy have a say.
 * @returns {Promise<string>} what the page is still waiting for, or ""
 */
export async function stopAnimations() {
  // A font is not asked for until its text has been laid out.
  await nextFrame();
  if (document.fonts.status === "loading") return "the page's fonts are still loading";
  const roots = [document, ...deepElements().flatMap((element) => element.shadowRoot ?? [])];
  for (const animation of roots.flatMap((root) => Array.from(root.getAnimations()))) stop(animation);
  for (const drawing of deepCss("svg:has(animate,animateMotion,animateTransform)")) rewind(drawing);
  const caret = deepActiveElement()?.animate({ caretColor: ["transparent", "transparent"] }, 1e9);
  undo.push(() => caret?.cancel());
  await nextFrame();
  return "";
}

export function resumeAnimations() {
  for (const resume of undo) resume();
  undo = [];
}

/** @param {Animation} animation */
function stop(animation) {
  const followsTime = animation.timeline instanceof DocumentTimeline;
  if (animation.playState !== "running" || animation.playbackRate === 0 || !followsTime) return;
  if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) return animation.finish();
  // Unlike pause and play, the rate leaves the page's animation-play-state in force.
  const rate = animation.playbackRate;
  animation.playbackRate = 0;
  animation.currentTime = 0;
  undo.push(() => {
    animation.playbackRate = rate;
  });
}

/** @param {Element} drawing */
function rewind(drawing) {
  if (!(drawing instanceof SVGSVGElement) || drawing.animationsPaused()) return;
  drawing.pauseAnimations();
  drawing.setCurrentTime(0);
  undo.push(() => drawing.unpauseAnimations());
}
