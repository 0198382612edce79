// Numbers, lists and names as the page words them.

const WALL_TIME = "real_time_nsec";
const CLOCK_TICKS = "cycles";
const OUTSIDE_REGIONS = "(outside regions)";
const UNKNOWN = "–";
const NEGLIGIBLE = 20; // one part in this many

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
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
 * @param {Quantity} quantity
 * @param {?number} number
 * @returns {string}
 */
function amount(quantity, number) {
  if (!number || quantity.unit !== "ns") return shortNumber(number);
  return inUnits(number, [" ns", " µs", " ms", " s"]);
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
  const ending = count === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${wholeNumbers.format(count)} ${noun}${ending}`;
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
 * @param {View} view
 * @returns {string}
 */
function processNoun(view) {
  return view.extras.by_rank ? "rank" : "process";
}

/**
 * @param {View} view
 * @param {Place} place
 * @returns {string}
 */
function placeName(view, place) {
  const [rank, pid] = [`rank ${place.rank}`, `pid ${place.pid ?? UNKNOWN}`];
  const process = view.extras.by_rank ? rank : place.rank === null ? pid : `${rank} (${pid})`;
  if (place.thread === undefined) return process;
  const name = place.thread_name ? ` (${visible(place.thread_name)})` : "";
  return `${view.job.process_count > 1 ? `${process}, ` : ""}thread ${place.thread}${name}`;
}

/**
 * @param {string} name
 * @param {?string} label
 * @returns {string}
 */
function labelled(name, label) {
  const title = name === WALL_TIME ? "Time" : visible(name);
  return label === "measured" || label === "unlabelled" ? title : `${title} (${label})`;
}

/**
 * @param {View} view
 * @returns {string}
 */
function quantityTitle(view) {
  const { name, unit, label } = view.quantity;
  return labelled(unit && unit !== "ns" ? `${name} in ${unit}` : name, label);
}

/**
 * @param {View} view
 * @returns {Guide}
 */
function guideOf(view) {
  return view.extras.guides[view.job.events.indexOf(view.quantity)];
}

/**
 * @param {View} view
 * @returns {boolean} Whether the ranks are compared by their work outside MPI.
 */
function separatesMpi(view) {
  return view.job.marks_mpi && view.quantity.type !== "instant";
}

/**
 * @param {View} view
 * @returns {"outside_mpi" | "per_process"}
 */
function workScope(view) {
  return separatesMpi(view) ? "outside_mpi" : "per_process";
}

/**
 * In a region that does little but wait, the work is noise, and could point at the wrong rank.
 * @param {Value} value
 * @returns {boolean}
 */
function onlyWaits({ outside_mpi, in_mpi }) {
  return !!outside_mpi && !!in_mpi && NEGLIGIBLE * outside_mpi.max < in_mpi.mean;
}

/**
 * A thread's value includes MPI, so the highest could be that of one who waits.
 * @param {Value} value
 * @returns {boolean}
 */
function threadsWait({ per_thread, in_mpi }) {
  return !!per_thread && !!in_mpi && NEGLIGIBLE * in_mpi.max > per_thread.max;
}
