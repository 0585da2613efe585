// The flags of England, Scotland and Wales are the only emoji spelt with tag characters.
const FLAG_OR_INVISIBLE_RUN =
  /(\u{1F3F4}\u{E0067}\u{E0062}(?:\u{E0065}\u{E006E}\u{E0067}|\u{E0073}\u{E0063}\u{E0074}|\u{E0077}\u{E006C}\u{E0073})\u{E007F})|\p{Default_Ignorable_Code_Point}+/gu;

/**
 * @param {string} text
 * @param {(readable: string, length: number) => string} replace
 * @returns {string} the text with each run of invisible characters that could carry a message replaced
 */
export function replaceInvisible(text, replace) {
  if (!/[^\t-~]/.test(text)) return text;
  return text.replace(FLAG_OR_INVISIBLE_RUN, (run, flag, offset) => {
    if (flag || isOrdinaryFormatting(run, text.slice(Math.max(0, offset - 2), offset))) return run;
    const points = Array.from(run, (character) => character.codePointAt(0) ?? 0);
    return replace(readableRun(points), points.length);
  });
}

/**
 * Scripts and emoji need a joiner, a direction mark or a selector here and there, but never many in a row.
 * @param {string} run
 * @param {string} before the text just before it
 */
function isOrdinaryFormatting(run, before) {
  if (/^[\u{E0100}-\u{E01EF}]$/u.test(run)) return /\p{Ideographic}$/u.test(before);
  if (/[\u{E0000}-\u{E0FFF}]|\p{Variation_Selector}{2}/u.test(run)) return false;
  return run.length <= (/^\p{Bidi_Control}+$/u.test(run) ? 4 : 2);
}

/**
 * @param {number[]} points
 * @returns {string} the ASCII that tag characters mirror or that selectors number, or else a count
 */
function readableRun(points) {
  const codes = points.map((point) => {
    if (point >= 0xe0100) return point - 0xe0100 + 16;
    return point >= 0xe0000 ? point - 0xe0000 : 0;
  });
  const message = codes
    .filter((code) => code >= 0x20 && code < 0x7f)
    .map((code) => String.fromCharCode(code))
    .join("");
  return message.trim() || `${points.length} invisible character${points.length === 1 ? "" : "s"}`;
}
