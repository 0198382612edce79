// The heat map: how far each rank lies from the mean of each region.

const FIRST_DIGIT = "?".charCodeAt(0);
const BASE = 64;
const ABSENT = BASE * BASE - 1;
const NARROWEST_CELL = 4;
const WIDEST_TICK = 56;
const COLOUR_SCALES = [0.1, 0.25, 0.5, 1];
const ZOOM_FACTOR = 10;

/**
 * @typedef {object} HeatRow
 * @property {Region} region
 * @property {number} mean
 * @property {boolean} onlyWaits It then gets no colour.
 * @property {Float64Array} values By column; NaN for no count.
 */

/**
 * @typedef {object} HeatMap
 * @property {View} view
 * @property {Place[]} columns
 * @property {HeatRow[]} rows
 * @property {number} scale The deviation that gets the full colour.
 * @property {HTMLCanvasElement} canvas
 * @property {number} first The first column in sight.
 * @property {number} count Of columns in sight.
 * @property {number} stride How many of them share a cell.
 */

/**
 * @param {View} view
 * @param {Heat} heat
 * @returns {HeatRow[]}
 */
function decodeRows(view, heat) {
  const cells = heat.cells[view.job.events.indexOf(view.quantity)];
  const digit = (/** @type {number} */ index) => cells.charCodeAt(index) - FIRST_DIGIT;
  return heat.rows.map((position, row) => {
    const region = view.job.regions[position];
    const value = region.values[view.quantity.name];
    const { min = 0, mean = 0, max = 0 } = value[workScope(view)] ?? {};
    const values = Float64Array.from(heat.columns, (_, column) => {
      const start = 2 * (row * heat.columns.length + column);
      const level = BASE * digit(start) + digit(start + 1);
      return level === ABSENT ? NaN : min + ((max - min) * level) / (ABSENT - 1);
    });
    return { region, mean, values, onlyWaits: onlyWaits(value) };
  });
}

/**
 * A cell shows its most unusual column, so that one slow rank among thousands stays in sight.
 * @param {HeatMap} map
 * @param {HeatRow} row
 * @param {number} cell
 * @returns {number}
 */
function columnShown(map, row, cell) {
  const first = map.first + cell * map.stride;
  const end = Math.min(first + map.stride, map.first + map.count);
  const distance = (/** @type {number} */ column) => Math.abs(row.values[column] - row.mean);
  let shown = first;
  for (let column = first + 1; column < end; column++)
    if (Number.isNaN(row.values[shown]) || distance(column) > distance(shown)) shown = column;
  return shown;
}

/**
 * @param {HeatRow} row
 * @param {number} column
 * @returns {number} NaN for no count.
 */
function deviation(row, column) {
  const difference = row.values[column] - row.mean;
  return difference === 0 ? 0 : difference / Math.abs(row.mean);
}

/**
 * @param {HeatRow[]} rows
 * @returns {number}
 */
function colourScale(rows) {
  const isWithin = (/** @type {number} */ scale) =>
    rows.every(
      (row) => row.onlyWaits || row.values.every((_, i) => !(Math.abs(deviation(row, i)) > scale)),
    );
  return COLOUR_SCALES.find(isWithin) ?? Math.max(...COLOUR_SCALES);
}

/**
 * @param {HeatMap} map
 * @returns {number}
 */
function cellCount(map) {
  return Math.ceil(map.count / map.stride);
}

/** @param {HeatMap} map */
function paintCells(map) {
  const { canvas, rows } = map;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const colour = (/** @type {string} */ name) => getComputedStyle(canvas).getPropertyValue(name);
  const [below, even, above] = ["--below", "--even", "--above"].map(colour);
  map.stride = Math.ceil(map.count / Math.max(1, Math.floor(canvas.clientWidth / NARROWEST_CELL)));
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const width = canvas.width / cellCount(map);
  const height = canvas.height / rows.length;
  const gap = Math.round(devicePixelRatio);

  rows.forEach((row, index) => {
    for (let cell = 0; cell < cellCount(map); cell++) {
      const offset = deviation(row, columnShown(map, row, cell));
      if (Number.isNaN(offset)) continue;
      const [x, y] = [Math.round(cell * width), Math.round(index * height)];
      const across = Math.round((cell + 1) * width) - x - (width > 8 * gap ? gap : 0);
      const fill = (/** @type {string} */ style, /** @type {number} */ strength) => {
        context.fillStyle = style;
        context.globalAlpha = strength;
        context.fillRect(x, y, across, Math.round(height) - gap);
      };
      fill(even, 1);
      if (row.onlyWaits) continue;
      fill(offset < 0 ? below : above, Math.min(1, Math.abs(offset) / map.scale));
    }
  });
}

/**
 * @param {HeatMap} map
 * @returns {HTMLElement[]}
 */
function axisTicks(map) {
  const cells = cellCount(map);
  const step = Math.ceil(cells / Math.max(1, Math.floor(map.canvas.clientWidth / WIDEST_TICK)));
  const ticks = [];
  for (let cell = 0; cell + step <= cells; cell += step) {
    const { rank, pid } = map.columns[map.first + cell * map.stride];
    const tick = make(
      "span",
      step === 1 ? "centred" : "",
      `${(map.view.extras.by_rank ? rank : pid) ?? ""}`,
    );
    tick.style.width = `${(100 * step) / cells}%`;
    ticks.push(tick);
  }
  return ticks;
}

/**
 * @param {HeatMap} map
 * @param {MouseEvent} event
 * @returns {{row: HeatRow, column: number}}
 */
function pointedAt(map, event) {
  const box = map.canvas.getBoundingClientRect();
  const index = (/** @type {number} */ share, /** @type {number} */ count) =>
    Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  const row = map.rows[index((event.clientY - box.top) / box.height, map.rows.length)];
  const cell = index((event.clientX - box.left) / box.width, cellCount(map));
  return { row, column: columnShown(map, row, cell) };
}

/**
 * @param {HeatMap} map
 * @param {HTMLElement} tip
 * @param {MouseEvent} event
 */
function showCellTip(map, tip, event) {
  const { row, column } = pointedAt(map, event);
  const place = map.columns[column];
  const offset = deviation(row, column);
  const value = Number.isNaN(offset)
    ? "no count"
    : `${amount(map.view.quantity, row.values[column])}, ${percent(Math.abs(offset))} ` +
      `${offset < 0 ? "below" : "above"} the mean`;
  tip.replaceChildren(
    make("b", "", visible(row.region.path)),
    make("div", "", visible(placeName(map.view, place) + (place.host ? ` on ${place.host}` : ""))),
    make("div", "", value),
  );
  tip.hidden = false;
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
}

/**
 * @param {HeatMap} map
 * @param {number} column
 */
function zoomIn(map, column) {
  map.count = Math.ceil(map.count / ZOOM_FACTOR);
  map.first = Math.max(0, Math.min(column - (map.count >> 1), map.columns.length - map.count));
}

/**
 * @param {HeatRow} row
 * @returns {HTMLElement}
 */
function rowName({ region }) {
  const name = make("div", "", visible(region.name));
  name.title = visible(region.path);
  name.style.setProperty("--level", `${Math.min(region.depth - 1, INDENTED_LEVELS)}`);
  return name;
}

/**
 * @param {HeatMap} map
 * @returns {HTMLElement}
 */
function heatHeading({ view, rows, scale }) {
  const isCut = rows.length < view.job.regions.length;
  const heading = sectionHeading(
    `${quantityTitle(view)} by ${processNoun(view)}${separatesMpi(view) ? ", outside MPI" : ""}`,
    `Against each region's mean.${isCut ? ` These are the ${rows.length} largest regions.` : ""}`,
  );
  const end = `${100 * scale}%`;
  heading.append(make("p", "legend hint", `−${end}`, make("span", "ramp"), `+${end}`));
  return heading;
}

/**
 * @param {View} view
 * @returns {() => void} What repaints it, after the window has changed.
 */
function drawHeatMap(view) {
  const { heat } = view.extras;
  const section = byId("heat");
  section.hidden = !heat;
  if (!heat) return () => {};

  const { columns } = heat;
  const canvas = make("canvas", "");
  const rows = decodeRows(view, heat);
  const scale = colourScale(rows);
  /** @type {HeatMap} */
  const map = { view, columns, rows, scale, canvas, first: 0, count: columns.length, stride: 1 };
  const [axis, zoomHint, tip] = [make("div", "axis"), make("span", "hint"), make("div", "tip")];
  const showAll = button("plain", "Show all", () => {
    [map.first, map.count] = [0, columns.length];
    repaint();
  });
  const isDense = () => map.count > canvas.clientWidth / (4 * NARROWEST_CELL);

  function repaint() {
    paintCells(map);
    axis.replaceChildren(...axisTicks(map));
    showAll.hidden = map.count === columns.length;
    canvas.style.cursor = isDense() ? "zoom-in" : "";
    const shared = `A cell shows the most unusual of ${counted(map.stride, processNoun(view))}. `;
    zoomHint.textContent = (map.stride > 1 ? shared : "") + (isDense() ? "Click to zoom in." : "");
  }

  tip.hidden = true;
  canvas.addEventListener("mousemove", (event) => showCellTip(map, tip, event));
  canvas.addEventListener("mouseleave", () => (tip.hidden = true));
  canvas.addEventListener("click", (event) => {
    if (isDense()) zoomIn(map, pointedAt(map, event).column);
    repaint();
  });
  const names = make("div", "names", ...rows.map(rowName));
  const grid = make("div", "map", names, canvas, make("div", "hint", processNoun(view)), axis);
  grid.style.setProperty("--rows", `${rows.length}`);
  section.replaceChildren(heatHeading(map), make("p", "zoom", zoomHint, showAll), grid, tip);
  repaint();
  return repaint;
}
