// Reads the page's JSON, whose counts may have more digits than a number holds.

const WHOLE_DECIMAL = /^-?\d+$/;

/** @type {WeakMap<object, Map<string, bigint>>} */
const largeCounts = new WeakMap();

/**
 * @this {object}
 * @param {string} key
 * @param {unknown} value
 * @param {{source?: string}} context Older browsers give none.
 */
function keepLargeCount(key, value, { source = "" } = {}) {
  if (typeof value === "number" && !Number.isSafeInteger(value) && WHOLE_DECIMAL.test(source))
    largeCounts.set(this, (largeCounts.get(this) ?? new Map()).set(key, BigInt(source)));
  return value;
}

/** @param {string} text */
function parseData(text) {
  // Looking at each value takes several times as long as the parsing.
  return JSON.parse(text, /":-?\d{16}/.test(text) ? keepLargeCount : undefined);
}

/**
 * @template {string} Key
 * @param {{[key in Key]?: ?number} | null | undefined} holder An object of the page's data.
 * @param {Key} key
 * @returns {?(number | bigint)} Its value with every digit.
 */
function exactly(holder, key) {
  return holder ? (largeCounts.get(holder)?.get(key) ?? holder[key] ?? null) : null;
}
