// Reads a region's exact values in each process or thread. model/series.h describes their text.

const SERIES_FIRST_LETTER = "?".charCodeAt(0);
const SERIES_BASE = 32;

/**
 * @typedef {object} Series
 * @property {number[]} columns Those that have a value, ascending.
 * @property {number[]} values
 * @property {Map<number, bigint>} largeValues By index, where a number would round them.
 */

/**
 * @param {string} text
 * @returns {Series}
 */
function readSeries(text) {
  /** @type {Series} */
  const series = { columns: [], values: [], largeValues: new Map() };
  let offset = 0;

  function readNumber() {
    let number = 0;
    for (let weight = 1, bits = SERIES_BASE; bits >= SERIES_BASE; weight *= SERIES_BASE) {
      bits = text.charCodeAt(offset++) - SERIES_FIRST_LETTER;
      number += weight * (bits % SERIES_BASE);
    }
    return number;
  }

  function readDecimal() {
    const decimal = text.slice(offset + 1, text.indexOf(")", offset));
    offset += decimal.length + 2;
    if (WHOLE_DECIMAL.test(decimal)) series.largeValues.set(series.values.length, BigInt(decimal));
    return Number(decimal);
  }

  for (let column = 0, last = 0; offset < text.length; column++) {
    if (text[offset] === "+") {
      offset++;
      column += readNumber();
    }
    series.columns.push(column);
    if (text[offset] === "(") {
      series.values.push(readDecimal());
    } else {
      const distance = readNumber();
      series.values.push((last += distance % 2 ? -(distance + 1) / 2 : distance / 2));
    }
  }
  return series;
}

/**
 * @param {Series} series
 * @param {number} index
 * @returns {number | bigint}
 */
function exactValueAt({ values, largeValues }, index) {
  return largeValues.get(index) ?? values[index];
}

/**
 * @param {Series} series
 * @param {number} first
 * @param {number} end
 * @param {number} favourite The column that wins a tie.
 * @returns {number} The index of the highest value in these columns, or -1.
 */
function highestBetween(series, first, end, favourite) {
  const { columns } = series;
  let [index, limit] = [0, columns.length];
  while (index < limit) {
    const middle = (index + limit) >> 1;
    if (columns[middle] < first) index = middle + 1;
    else limit = middle;
  }
  const value = series.largeValues.size
    ? (/** @type {number} */ at) => exactValueAt(series, at)
    : (/** @type {number} */ at) => series.values[at];
  let highest = -1;
  for (; index < columns.length && columns[index] < end; index++) {
    if (highest < 0 || value(index) > value(highest)) highest = index;
    else if (columns[index] === favourite && value(index) >= value(highest)) highest = index;
  }
  return highest;
}
