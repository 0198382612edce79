// Users' names within our text. None can hide a letter, or move the words and numbers around it.

// The blocks that Unicode sets aside for scripts that run from right to left.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
// A quotation, or such words with the digits that end the last of them.
const NAME_IN_PROSE = new RegExp(
  `"([^"]*)"|${RIGHT_TO_LEFT.source}(?:[ .:-]*${RIGHT_TO_LEFT.source}|[ .-]?\\d|[\\w\\u200c])*`,
  "gu",
);

/**
 * Shows control characters, line breaks and changes of writing direction as escapes.
 * @param {string} name
 * @returns {string}
 */
function visible(name) {
  return name.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * A name as an element, whose writing direction is its own.
 * @param {string} name
 * @returns {HTMLElement}
 */
function isolated(name) {
  return make("bdi", "", visible(name));
}

/**
 * The same within a string, as for a menu, a title or SVG. Only a name that could run from right to
 * left gets the invisible marks, which would come along when it is copied.
 * @param {string} name
 * @returns {string}
 */
function isolatedText(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${visible(name)}\u2069` : visible(name);
}

/**
 * @param {string} path Names between slashes, which keep their order.
 * @returns {string}
 */
function isolatedPath(path) {
  return path.replace(/(?:\\.?|[^/\\])+/gsu, isolatedText);
}

/**
 * @param {string} command Words between spaces, which keep their order.
 * @returns {string}
 */
function isolatedCommand(command) {
  return command.split(" ").map(isolatedPath).join(" ");
}

/**
 * @param {string} sentence One of the command's own, which has names in it.
 * @returns {string}
 */
function isolatedProse(sentence) {
  return visible(sentence).replace(NAME_IN_PROSE, (name, quoted) =>
    quoted === undefined ? isolatedText(name) : `"${isolatedPath(quoted)}"`,
  );
}
