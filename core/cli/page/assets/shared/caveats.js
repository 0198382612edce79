// How far to trust a figure: its label, such as "simulated", and the warnings of its run.

/**
 * @param {?string} label
 * @returns {string} Empty for a plain measurement.
 */
function caveat(label) {
  return label && label !== "measured" ? label : "";
}

/**
 * @param {string} text
 * @param {?string} label
 * @returns {string}
 */
function withCaveat(text, label) {
  return caveat(label) ? `${text} (${label})` : text;
}

/**
 * @param {string} name
 * @param {?string} label
 * @param {...string} remarks
 * @returns {HTMLElement}
 */
function labelChip(name, label, ...remarks) {
  const words = [label, ...remarks].filter(Boolean).join(", ");
  return make("li", label ?? "", isolated(name), " ", make("span", "label", words));
}

/**
 * @param {string[]} warnings
 * @returns {HTMLElement}
 */
function warningList(warnings) {
  return make("ul", "notices", ...warnings.map((warning) => remarkItem(["Warning", warning])));
}
