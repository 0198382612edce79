// Numbers and lists as the page words them.

/** @typedef {[number, number][]} Ranges */

const UNKNOWN = "–";

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const allDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const threeDigits = new Intl.NumberFormat("en", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

/**
 * @param {number} number
 * @param {string[]} units Each is 1,000 of the one before.
 * @returns {string}
 */
function inUnits(number, units) {
  let step = 0;
  for (; Math.abs(number) >= 999.5 && step < units.length - 1; step++) number /= 1000;
  return threeDigits.format(number) + units[step];
}

/**
 * @param {?number} number
 * @returns {string}
 */
function shortNumber(number) {
  if (number === null) return UNKNOWN;
  if (Math.abs(number) < 99999.5 && (Math.abs(number) >= 100 || Number.isInteger(number)))
    return wholeNumbers.format(number);
  return inUnits(number, ["", " k", " M", " G", " T", " P", " E"]);
}

/**
 * @param {{unit?: ?string}} quantity
 * @param {?number} number
 * @returns {string}
 */
function amount(quantity, number) {
  if (!number || quantity.unit !== "ns") return shortNumber(number);
  return inUnits(number, [" ns", " µs", " ms", " s"]);
}

/**
 * With all its digits.
 * @param {{unit?: ?string}} quantity
 * @param {number | bigint} number
 * @returns {string}
 */
function exactAmount({ unit }, number) {
  const isWhole = typeof number === "bigint" || Number.isSafeInteger(number);
  const isRounded = !isWhole && Number.isInteger(number);
  const digits = (isRounded ? "about " : "") + (isWhole ? wholeNumbers : allDigits).format(number);
  return unit ? `${digits} ${isolatedText(unit)}` : digits;
}

/**
 * The same, and for a time also in the unit that suits it.
 * @param {{unit?: ?string}} quantity
 * @param {number | bigint} number
 * @returns {string}
 */
function fullAmount(quantity, number) {
  const isLong = quantity.unit === "ns" && Math.abs(Number(number)) >= 1000;
  return exactAmount(quantity, number) + (isLong ? ` (${amount(quantity, Number(number))})` : "");
}

/**
 * @param {?number} share
 * @returns {string}
 */
function percent(share) {
  return share === null ? UNKNOWN : `${(100 * share).toFixed(Math.abs(share) < 0.9995 ? 1 : 0)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
  return `${wholeNumbers.format(count)} ${count === 1 ? noun : plural(noun)}`;
}

/**
 * @param {string} noun
 * @returns {string}
 */
function plural(noun) {
  return noun + (noun.endsWith("s") ? "es" : "s");
}

/**
 * @param {Ranges} ranges
 * @param {number} most
 * @returns {string}
 */
function rangeList(ranges, most) {
  const shown = ranges.slice(0, most).map(([a, b]) => (a === b ? `${a}` : `${a}–${b}`));
  return shown.join(", ") + (ranges.length > most ? ", …" : "");
}

/**
 * @param {number} number
 * @param {number} least It prevails if it is above the most.
 * @param {number} most
 * @returns {number}
 */
function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}
