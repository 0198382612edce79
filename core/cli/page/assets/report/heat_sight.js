// Which of the heat map's columns are in sight, and how they are gathered into cells.

const NARROWEST_CELL = 4;
const ROOMY_CELL = 16;
const ZOOM_FACTOR = 10;

/**
 * @typedef {object} Sight It outlasts a change of the event or of the rows.
 * @property {number} total Of columns.
 * @property {number} first
 * @property {number} count Of those in sight.
 * @property {number} width In pixels.
 * @property {number} chosen The column that zooming keeps in its place, or -1.
 */

/**
 * @param {Sight} sight
 * @returns {number} How many columns share a cell.
 */
function columnsPerCell({ count, width }) {
  return Math.ceil(count / Math.max(1, Math.floor(width / NARROWEST_CELL)));
}

/**
 * @param {Sight} sight
 * @returns {number}
 */
function cellCount(sight) {
  return Math.ceil(sight.count / columnsPerCell(sight));
}

/**
 * @param {Sight} sight
 * @param {number} cell
 * @returns {[number, number]} The first, and the one after the last.
 */
function columnsOfCell(sight, cell) {
  const first = sight.first + cell * columnsPerCell(sight);
  return [first, Math.min(first + columnsPerCell(sight), sight.first + sight.count)];
}

/**
 * @param {Sight} sight
 * @returns {number} The cell of the chosen column, or else the first.
 */
function chosenCell(sight) {
  const cell = Math.floor((sight.chosen - sight.first) / columnsPerCell(sight));
  return clamp(cell, 0, cellCount(sight) - 1);
}

/**
 * @param {Sight} sight
 * @param {number} share Of the width.
 * @returns {number}
 */
function cellAt(sight, share) {
  return clamp(Math.floor(share * cellCount(sight)), 0, cellCount(sight) - 1);
}

/**
 * @param {Sight} sight
 * @returns {boolean} Whether zooming in would show more.
 */
function isDense({ count, width }) {
  return count > Math.max(1, width / ROOMY_CELL);
}

/**
 * Moves the sight so that the chosen column lies at this share of the width, or as near as it can.
 * @param {Sight} sight
 * @param {number} count Of columns to show.
 * @param {number} [share] Without it, the column stays where it is.
 */
function zoomTo(sight, count, share = (chosenCell(sight) + 0.5) / cellCount(sight)) {
  const column = Math.max(sight.chosen, sight.first);
  sight.count = clamp(Math.ceil(count), 1, sight.total);
  const before = cellAt(sight, share) * columnsPerCell(sight);
  sight.first = clamp(column - before, 0, sight.total - sight.count);
}

/**
 * @param {Sight} sight
 * @param {number} [share]
 */
function zoomIn(sight, share) {
  const fewest = Math.min(ZOOM_FACTOR, Math.floor(sight.width / ROOMY_CELL));
  if (isDense(sight)) zoomTo(sight, Math.max(sight.count / ZOOM_FACTOR, fewest), share);
}

/**
 * A chosen column that leaves the sight gives way to the nearest one.
 * @param {Sight} sight
 * @param {number} columns
 */
function pan(sight, columns) {
  sight.first = clamp(sight.first + columns, 0, sight.total - sight.count);
  if (sight.chosen >= 0)
    sight.chosen = clamp(sight.chosen, sight.first, sight.first + sight.count - 1);
}

/**
 * Chooses a column, and pans by as few whole cells as bring it into sight.
 * @param {Sight} sight
 * @param {number} column
 */
function chooseColumn(sight, column) {
  const chosen = clamp(column, 0, sight.total - 1);
  const beyond = chosen - clamp(chosen, sight.first, sight.first + sight.count - 1);
  const step = columnsPerCell(sight);
  pan(sight, Math.sign(beyond) * step * Math.ceil(Math.abs(beyond) / step));
  sight.chosen = chosen;
}
