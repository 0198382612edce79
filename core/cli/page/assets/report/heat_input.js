// What the mouse, the keys and the buttons do to the heat map.

// A hand moves the mouse by a few pixels between two clicks on one spot.
const CLICK_SLACK = 4;

/**
 * @param {HeatMap} map
 * @returns {number} The row of the chosen region, or else the first.
 */
function chosenRow({ view, rows }) {
  return Math.max(
    0,
    rows.findIndex(({ branch }) => branch === view.chosenRegion),
  );
}

/**
 * Chooses the column that the cell shows, or the nearest within the cell.
 * @param {HeatMap} map
 * @param {HeatRow} row
 * @param {number} cell
 */
function chooseCell({ view, sight }, row, cell) {
  const [first, end] = columnsOfCell(sight, cell);
  const { index } = heatCell(row, sight, cell);
  view.chosenRegion = row.branch;
  sight.chosen = clamp(row.series.columns[index] ?? sight.chosen, first, end - 1);
}

/**
 * Chooses the value that lies furthest above the mean of its row.
 * @param {HeatMap} map
 */
function chooseReddest({ view, sight, rows }) {
  let furthest = 0;
  for (const row of rows) {
    const index = row.caveat ? -1 : highestBetween(row.series, 0, sight.total, -1);
    const offset = index < 0 ? 0 : deviation(row, row.series.values[index]);
    if (offset <= furthest) continue;
    furthest = offset;
    view.chosenRegion = row.branch;
    chooseColumn(sight, row.series.columns[index]);
  }
}

/**
 * Zooms in on the chosen column. If the row has only that of a neighbour, it takes that instead.
 * @param {HeatMap} map
 * @param {number} [share] Of the width, at which the column is to stay.
 */
function zoomInOnChosen(map, share) {
  const { sight } = map;
  if (!isDense(sight)) return;
  const row = map.rows[chosenRow(map)];
  const { index } = heatCell(row, sight, chosenCell(sight));
  if (index >= 0 && (sight.chosen < 0 || row.stride > 1))
    chooseColumn(sight, row.series.columns[index]);
  zoomIn(sight, share);
}

/**
 * @param {HeatMap} map
 * @returns {{text: string, key: string, label?: string, isUseful: () => boolean,
 *     act: () => void}[]}
 */
function zoomActions(map) {
  const { sight } = map;
  const isZoomed = () => sight.count < sight.total;
  const members = plural(scopeNoun(map.view));
  return [
    { text: "Zoom in", key: "+", isUseful: () => isDense(sight), act: () => zoomInOnChosen(map) },
    {
      text: "Zoom out",
      key: "-",
      isUseful: isZoomed,
      act: () => zoomTo(sight, sight.count * ZOOM_FACTOR),
    },
    { text: "Show all", key: "0", isUseful: isZoomed, act: () => zoomTo(sight, sight.total) },
    {
      text: "‹",
      key: "[",
      label: `Earlier ${members}`,
      isUseful: () => sight.first > 0,
      act: () => pan(sight, -Math.ceil(sight.count / 2)),
    },
    {
      text: "›",
      key: "]",
      label: `Later ${members}`,
      isUseful: () => sight.first + sight.count < sight.total,
      act: () => pan(sight, Math.ceil(sight.count / 2)),
    },
  ];
}

/**
 * @param {HeatMap} map
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key means something here.
 */
function obeyKey(map, event) {
  const { sight, rows } = map;
  const key = ["Enter", " ", "="].includes(event.key) ? "+" : event.key;
  const action = zoomActions(map).find((action) => action.key === key);
  // With Ctrl, these keys zoom the browser, but some keyboards type brackets with Ctrl and Alt.
  if (event.metaKey || (action ? event.ctrlKey && !event.altKey : event.altKey)) return false;
  if (action) {
    action.act();
    return true;
  }
  // The grid has room for the cells out of sight, to which the map then pans.
  const stride = columnsPerCell(sight);
  const before = Math.ceil(sight.first / stride);
  const cell = { row: chosenRow(map), column: before + chosenCell(sight) };
  const columns = before + Math.ceil((sight.total - sight.first) / stride);
  const next = stepInGrid(cell, { rows: rows.length, columns }, event);
  if (!next) return false;
  if (next.column !== cell.column)
    chooseColumn(sight, sight.first + (next.column - before) * stride);
  chooseCell(map, rows[next.row], chosenCell(sight));
  return true;
}

/**
 * @param {HeatMap} map
 * @param {HTMLElement} cursor It has the keyboard's focus for the whole map.
 * @param {() => void} repaint
 */
function listenToHeatMap(map, cursor, repaint) {
  const { canvas, sight, rows } = map;
  /** @type {?{x: number, y: number, first: number, count: number, chosen: number}} */
  let lastClick = null;

  /** @param {MouseEvent} event */
  function pointedAt({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const line = clamp(Math.floor((rows.length * y) / box.height), 0, rows.length - 1);
    const { first, count, chosen } = sight;
    const isAgain =
      lastClick?.first === first &&
      lastClick.count === count &&
      lastClick.chosen === chosen &&
      Math.hypot(x - lastClick.x, y - lastClick.y) <= CLICK_SLACK;
    return isAgain
      ? { x, y, row: rows[chosenRow(map)], cell: chosenCell(sight), isAgain }
      : { x, y, row: rows[line], cell: cellAt(sight, x / box.width), isAgain };
  }

  /** @param {MouseEvent} event */
  function tell(event) {
    const { row, cell } = pointedAt(event);
    showTip(cellLines(map, row, cell), pointerAnchor(event));
  }

  canvas.addEventListener("mousemove", tell);
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("click", (event) => {
    const { x, y, row, cell, isAgain } = pointedAt(event);
    if (!isAgain) chooseCell(map, row, cell);
    zoomInOnChosen(map, x / sight.width);
    lastClick = { ...sight, x, y };
    repaint();
    cursor.focus({ preventScroll: true });
    tell(event);
  });
  withTip(cursor, () => cellLines(map, rows[chosenRow(map)], chosenCell(sight)));
  cursor.addEventListener("keydown", (event) => {
    if (!obeyKey(map, event)) return;
    event.preventDefault();
    repaint();
    showTipOf(cursor);
  });
}
