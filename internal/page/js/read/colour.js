/** @typedef {readonly [number, number, number, number]} Rgba channels from 0 to 255, and alpha from 0 to 1 */

const CSS_COLOUR = /\b(?:rgba?|color|oklch|oklab|lch|lab)\([^()]*\)/g;

/** @type {Map<string, Rgba>} */
const parsedColours = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let colourProbe;

/**
 * @param {string} computed a colour from a computed style
 * @returns {Rgba}
 */
export function parseColour(computed) {
  let colour = parsedColours.get(computed);
  if (!colour) {
    const [red, green, blue, alpha = 1] = computed.match(/[\d.]+(?:e-?\d+)?/g)?.map(Number) ?? [];
    colour = computed.startsWith("rgb") ? [red, green, blue, alpha] : paintedColour(computed);
    if (parsedColours.size > 4096) parsedColours.clear();
    parsedColours.set(computed, colour);
  }
  return colour;
}

/**
 * Lets the engine convert from oklch and the other colour spaces.
 * @param {string} computed
 * @returns {Rgba}
 */
function paintedColour(computed) {
  colourProbe ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!colourProbe) throw new Error(`the browser gave no canvas to convert the colour ${computed}`);
  colourProbe.clearRect(0, 0, 1, 1);
  colourProbe.fillStyle = "transparent";
  colourProbe.fillStyle = computed;
  colourProbe.fillRect(0, 0, 1, 1);
  const pixel = colourProbe.getImageData(0, 0, 1, 1).data;
  return [pixel[0], pixel[1], pixel[2], pixel[3] / 255];
}

/**
 * @param {string} computed a gradient or a list of shadows
 * @returns {Rgba[]} the colours in it
 */
export function coloursIn(computed) {
  if (computed === "none") return [];
  return computed.match(CSS_COLOUR)?.map(parseColour) ?? [];
}

/**
 * @param {Rgba} top
 * @param {Rgba} ground an opaque colour
 * @param {number} [opacity] of the top colour, on top of its own alpha
 * @returns {Rgba}
 */
export function paintOver(top, ground, opacity = 1) {
  const alpha = top[3] * opacity;
  /** @param {number} i */
  const mixed = (i) => top[i] * alpha + ground[i] * (1 - alpha);
  return [mixed(0), mixed(1), mixed(2), 1];
}

/**
 * @param {Rgba} one
 * @param {Rgba} other
 * @returns {number} WCAG's contrast ratio of two opaque colours, from 1 to 21
 */
export function contrastRatio(one, other) {
  const ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Rgba} colour */
function luminanceOf([red, green, blue]) {
  /** @param {number} channel */
  const linear = (channel) => (channel <= 10.31 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
