// How the report names its events and places, and which figures it compares.

const WALL_TIME = "real_time_nsec";
const CLOCK_TICKS = "cycles";
const OUTSIDE_REGIONS = "(outside regions)";
const NEGLIGIBLE = 20; // one part in this many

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
