// Paints the heat map's cells, and numbers its columns.

const TICK_LETTER_WIDTH = 9;
const NARROWEST_PARTED_CELL = 8;

/**
 * @param {Element} element
 * @param {string} name Of a colour such as #2166ac.
 * @returns {number[]}
 */
function colourChannels(element, name) {
  const digits = getComputedStyle(element).getPropertyValue(name).match(/\w\w/g) ?? [];
  return digits.map((pair) => parseInt(pair, 16));
}

/**
 * The canvas has one line of pixels for each row, which the style stretches.
 * @param {HeatMap} map
 */
function paintCells({ canvas, rows, sight, scale }) {
  const [below, even, above] = ["--below", "--even", "--above"].map((name) =>
    colourChannels(canvas, name),
  );
  canvas.width = Math.max(1, Math.round(sight.width * devicePixelRatio));
  canvas.height = rows.length;
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colour = new Uint8ClampedArray([0, 0, 0, 255]);
  const pixel = new Uint32Array(colour.buffer);
  const cells = cellCount(sight);
  const gap = sight.width / cells > NARROWEST_PARTED_CELL ? Math.round(devicePixelRatio) : 0;

  rows.forEach((row, line) => {
    const edge = (/** @type {number} */ cell) => Math.round((line + cell / cells) * image.width);
    for (let cell = 0; cell < cells; cell++) {
      const { index } = heatCell(row, sight, cell);
      const [first, end] = columnsOfCell(sight, cell);
      // Where the page has only a neighbour's value, its colour would blame the wrong rank.
      if (index < 0 || row.series.columns[index] < first || row.series.columns[index] >= end)
        continue;
      const offset = row.caveat ? 0 : deviation(row, row.series.values[index]);
      const [full, strength] = [offset < 0 ? below : above, Math.min(1, Math.abs(offset) / scale)];
      for (let i = 0; i < 3; i++) colour[i] = even[i] + strength * (full[i] - even[i]);
      pixels.fill(pixel[0], edge(cell), edge(cell + 1) - gap);
    }
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {HeatMap} map
 * @param {number} column
 * @returns {string} Such as "3" for a rank, and "3:1" for one of its threads.
 */
function tickText({ view, heat }, column) {
  const { rank, pid, thread } = placeOfColumn(heat, view.scope, column);
  const process = view.job.process_count > 1 ? [(view.extras.by_rank ? rank : pid) ?? ""] : [];
  return [...process, ...(thread === undefined ? [] : [thread])].join(":");
}

/**
 * @param {View} view
 * @returns {string} What the ticks stand for.
 */
function axisTitle(view) {
  const process = view.job.process_count > 1 ? [view.extras.by_rank ? "rank" : "pid"] : [];
  return [...process, ...(view.scope === "per_thread" ? ["thread"] : [])].join(":");
}

/**
 * @param {HeatMap} map
 * @returns {HTMLElement[]}
 */
function axisTicks(map) {
  const { sight } = map;
  const cells = cellCount(sight);
  const room = TICK_LETTER_WIDTH * Math.max(5, tickText(map, sight.total - 1).length + 2);
  const step = Math.ceil(cells / Math.max(1, Math.floor(sight.width / room)));
  const isExact = step === 1 && columnsPerCell(sight) === 1;
  const ticks = [];
  for (let cell = 0; cell + step <= cells; cell += step) {
    const text = tickText(map, columnsOfCell(sight, cell)[0]);
    ticks.push(make("span", isExact ? "centred" : "", text));
    ticks[ticks.length - 1].style.width = `${(100 * step) / cells}%`;
  }
  return ticks;
}
