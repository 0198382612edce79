// The heat map's rows and columns, and what each cell stands for.

const HEAT_ROWS_AT_ONCE = 200;
const COLOUR_SCALES = [0.1, 0.25, 0.5, 1];

/**
 * @typedef {object} HeatRow
 * @property {Branch} branch
 * @property {?Balance} balance
 * @property {Series} series
 * @property {number} stride Of so many columns, the page has only the highest value.
 * @property {?string} caveat Why it gets no colour.
 */

/**
 * @typedef {object} HeatCell
 * @property {number} index That of its highest value in the row's series, or -1.
 * @property {number} first The first column that it stands for.
 * @property {number} end
 */

/** @type {WeakMap<[number, string], Series>} */
const seriesCache = new WeakMap();

/**
 * @param {Heat} heat
 * @param {Scope} scope
 * @returns {number}
 */
function columnCount({ processes, teams }, scope) {
  return scope === "per_process" ? processes.length : teams.reduce((sum, team) => sum + team[2], 0);
}

/**
 * @param {Heat} heat
 * @param {Scope} scope
 * @param {number} column
 * @returns {Place}
 */
function placeOfColumn({ processes, teams }, scope, column) {
  if (scope === "per_process") return processes[column];
  let team = 0;
  while (column >= teams[team][2]) column -= teams[team++][2];
  const [process, firstThread, , name] = teams[team];
  return { ...processes[process], thread: firstThread + column, thread_name: name };
}

/**
 * @param {View} view
 * @param {Region} region
 * @returns {?Balance}
 */
function heatBalance(view, region) {
  const value = region.values[view.quantity.name];
  return view.scope === "per_thread" ? value.per_thread : value[workScope(view)];
}

/**
 * If there are too many, those that the reader has sorted to the top, or else the event's largest.
 * @param {View} view
 * @param {Listing} listing
 * @returns {Branch[]} In the listing's order.
 */
function heatBranches(view, { rows, isSorted }) {
  if (isSorted || rows.length <= view.mostHeatRows) return rows.slice(0, view.mostHeatRows);
  const sizeOf = (/** @type {Branch} */ branch) =>
    heatBalance(view, branch)?.max ?? -Number.MAX_VALUE;
  const bySize = [...rows].sort((one, other) => sizeOf(other) - sizeOf(one));
  const largest = new Set(bySize.slice(0, view.mostHeatRows));
  return rows.filter((branch) => largest.has(branch));
}

/**
 * @param {View} view
 * @param {Heat} heat
 * @param {Branch} branch
 * @returns {HeatRow}
 */
function heatRow(view, heat, branch) {
  const stored = heat[view.scope][view.job.events.indexOf(view.quantity)][branch.position];
  const series = seriesCache.get(stored) ?? readSeries(stored[1]);
  seriesCache.set(stored, series);
  const [balance, caveat] = [heatBalance(view, branch), balanceCaveat(view, branch)];
  return { branch, balance, series, stride: stored[0], caveat };
}

/**
 * A cell shows its highest value, so that one slow rank among thousands stays in sight.
 * @param {HeatRow} row
 * @param {Sight} sight
 * @param {number} cell
 * @returns {HeatCell}
 */
function heatCell({ series, stride }, sight, cell) {
  const [from, to] = columnsOfCell(sight, cell);
  const [first, end] = [from - (from % stride), Math.ceil(to / stride) * stride];
  const index = highestBetween(series, first, end, sight.chosen);
  return { index, first, end: Math.min(end, sight.total) };
}

/**
 * @param {HeatRow} row
 * @param {number} value
 * @returns {number} From the mean, as a share of it.
 */
function deviation({ balance }, value) {
  if (!balance || balance.min === balance.max || value === balance.mean) return 0;
  return (value - balance.mean) / Math.abs(balance.mean);
}

/**
 * @param {HeatRow[]} rows
 * @returns {number} The deviation that gets the full colour.
 */
function colourScale(rows) {
  let widest = 0;
  for (const row of rows)
    if (row.balance && !row.caveat)
      widest = Math.max(widest, -deviation(row, row.balance.min), deviation(row, row.balance.max));
  return COLOUR_SCALES.find((scale) => widest <= scale) ?? Math.max(...COLOUR_SCALES);
}

/**
 * @param {View} view
 * @param {number} count
 * @returns {string} Such as "slowest of 8 ranks".
 */
function highestOf(view, count) {
  const isTime = view.quantity.unit === "ns";
  return `${isTime ? "slowest" : "highest"} of ${counted(count, scopeNoun(view))}`;
}

/**
 * @param {HeatMap} map
 * @param {HeatRow} row
 * @param {number} cell
 * @returns {string[]}
 */
function cellLines({ view, heat, sight }, row, cell) {
  const { index, first, end } = heatCell(row, sight, cell);
  const path = isolatedPath(row.branch.path);
  const nameOf = (/** @type {number} */ column) => {
    const place = placeOfColumn(heat, view.scope, column);
    return placeName(view, place) + (place.host ? ` on ${isolatedText(place.host)}` : "");
  };
  if (index < 0)
    return [path, nameOf(first) + (end - first > 1 ? ` to ${nameOf(end - 1)}` : ""), "no count"];

  const offset = deviation(row, row.series.values[index]);
  const distance = Number.isFinite(offset) ? `${percent(Math.abs(offset))} ` : "";
  const side = offset ? `${distance}${offset < 0 ? "below" : "above"}` : "at";
  const isPartial = row.branch.values[view.quantity.name].partial;
  return [
    path,
    nameOf(row.series.columns[index]),
    `${fullAmount(view.quantity, exactValueAt(row.series, index))}, ${side} the mean`,
    end - first > 1 ? `The ${highestOf(view, end - first)} here.` : "",
    row.stride > 1 ? "To stay small, the page has no finer values of this region." : "",
    isPartial ? "Some calls or threads of this region were not counted." : "",
    row.caveat ?? "",
  ].filter(Boolean);
}
