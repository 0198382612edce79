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
 * @returns {string}
 */
function scopeNoun(view) {
  return view.scope === "per_thread" ? "thread" : processNoun(view);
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
  const name = place.thread_name ? ` (${isolatedText(place.thread_name)})` : "";
  return `${view.job.process_count > 1 ? `${process}, ` : ""}thread ${place.thread}${name}`;
}

/**
 * @param {string} name
 * @param {?string} label
 * @param {string} [suffix] What stands between them.
 * @returns {string}
 */
function labelled(name, label, suffix = "") {
  const title = (name === WALL_TIME ? "Time" : isolatedText(name)) + suffix;
  return label === "measured" || label === "unlabelled" ? title : `${title} (${label})`;
}

/**
 * @param {View} view
 * @returns {string}
 */
function quantityTitle(view) {
  const { name, unit, label } = view.quantity;
  return labelled(name, label, unit && unit !== "ns" ? ` in ${isolatedText(unit)}` : "");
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
 * @param {Region} region
 * @returns {boolean}
 */
function coversAllThreads(region) {
  return Object.values(region.values).some((value) => value.all_threads);
}

/**
 * @param {View} view
 * @param {Region} region
 * @returns {?string} Why its highest value could point at the wrong rank or thread.
 */
function balanceCaveat(view, region) {
  const { per_thread, outside_mpi, in_mpi } = region.values[view.quantity.name];
  if (view.scope === "per_process")
    return outside_mpi && in_mpi && NEGLIGIBLE * outside_mpi.max < in_mpi.mean
      ? "This region does little but wait in MPI, so the differences in its work are noise."
      : null;
  if (coversAllThreads(region))
    return "This is the thread's own value, in a region that one thread began for all of them.";
  return per_thread && in_mpi && NEGLIGIBLE * in_mpi.max > per_thread.max
    ? "This includes the time in MPI, so the highest value may be that of a thread that waits."
    : null;
}
