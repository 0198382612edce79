// The heat map: how far each rank or thread lies from the mean of each region.

const NAME_LETTER_WIDTH = 8;

/**
 * @typedef {object} HeatMap
 * @property {View} view
 * @property {Heat} heat
 * @property {HeatRow[]} rows
 * @property {Sight} sight
 * @property {number} scale The deviation that gets the full colour.
 * @property {HTMLCanvasElement} canvas
 */

let repaintHeatMap = () => {};

/**
 * @param {View} view
 * @returns {string}
 */
function heatTitle(view) {
  const isWork = view.scope === "per_process" && separatesMpi(view);
  return `${quantityTitle(view)} by ${scopeNoun(view)}${isWork ? ", outside MPI" : ""}`;
}

/**
 * @param {HeatMap} map
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function heatHeading({ view, rows, scale }, listing) {
  const count = wholeNumbers.format(rows.length);
  const choice = listing.isSorted ? `first ${count}` : `${count} largest`;
  const sentences = ["Against each region's mean."];
  if (rows.length < listing.rows.length)
    sentences.push(`These are the ${choice} of ${counted(listing.rows.length, "region")}.`);
  if (rows.some(({ stride }) => stride > 1))
    sentences.push("A row with ≈ has only the highest value in each group of neighbours.");
  const heading = sectionHeading(heatTitle(view), sentences.join(" "));
  const end = `${100 * scale}%`;
  heading.append(make("p", "legend hint", `−${end}`, make("span", "ramp"), `+${end}`));
  return heading;
}

/**
 * @param {HeatMap} map
 * @returns {HTMLElement}
 */
function heatNames({ view, rows }) {
  const names = rows.map(({ branch, stride }) => {
    const name = make("div", "", stride > 1 ? "≈ " : "", regionLabel(view, branch));
    name.style.setProperty("--level", `${indentOf(view, branch)}`);
    return withTip(name, () => [isolatedPath(branch.path)]);
  });
  return make("div", "names", ...names);
}

/**
 * @param {HeatMap} map
 * @returns {string}
 */
function zoomHint({ view, heat, sight }) {
  const stride = columnsPerCell(sight);
  const chosen = sight.chosen < 0 ? null : placeOfColumn(heat, view.scope, sight.chosen);
  return [
    stride > 1 ? `A cell shows the ${highestOf(view, stride)}.` : "",
    isDense(sight) ? "A click zooms in." : "",
    chosen ? `Marked: ${placeName(view, chosen)}.` : "",
  ].join(" ");
}

/**
 * A button that is of no use stays in place, or it would drop the focus.
 * @param {HeatMap} map
 * @returns {{bar: HTMLElement, update: () => void}}
 */
function zoomBar(map) {
  const actions = zoomActions(map);
  const buttons = actions.map(({ text, key, label = text, isUseful, act }) => {
    const control = button("plain", text, () => {
      if (!isUseful()) return;
      if (map.sight.chosen < 0) chooseReddest(map);
      act();
      repaintHeatMap();
    });
    withTip(control, () => [label, `In the map, the key ${key} does the same.`]);
    return described(keyed(control, `heat ${key}`), { "aria-label": label });
  });
  const hint = make("span", "hint");
  const bar = make("div", "zoom", ...buttons, hint);
  const update = () => {
    bar.hidden = !actions.some(({ isUseful }) => isUseful());
    actions.forEach(({ isUseful }, i) => described(buttons[i], { "aria-disabled": !isUseful() }));
    hint.textContent = zoomHint(map);
  };
  return { bar, update };
}

/**
 * @param {HeatMap} map
 * @returns {HTMLElement}
 */
function heatGrid(map) {
  const { view, canvas, sight, rows } = map;
  const cursor = described(keyed(make("div", "cursor"), "heat cursor"), {
    tabindex: 0,
    role: "application",
    "aria-roledescription": "heat map",
    "aria-label": `${heatTitle(view)}. The arrow keys move, and plus and minus zoom.`,
  });
  const spoken = described(make("div", "spoken"), { role: "status" });
  const [axis, marker, zoom] = [make("div", "axis"), make("div", "marker"), zoomBar(map)];
  const names = heatNames(map);
  const head = make("div", "map-head", zoom.bar, make("div", "hint", axisTitle(view)), axis);
  const cells = make("div", "cells", described(canvas, { "aria-hidden": true }), marker, cursor);
  const grid = make("div", "map", head, make("div", "map-body", names, cells), spoken);
  const letters = rows.reduce(
    (most, { branch }, i) =>
      Math.max(most, (names.children[i].textContent ?? "").length + 2 * indentOf(view, branch)),
    axisTitle(view).length,
  );
  grid.style.setProperty("--names", `${NAME_LETTER_WIDTH * letters}px`);
  grid.style.setProperty("--rows", `${rows.length}`);

  repaintHeatMap = () => {
    sight.width = canvas.getBoundingClientRect().width;
    paintCells(map);
    axis.replaceChildren(...axisTicks(map));
    zoom.update();
    canvas.style.cursor = isDense(sight) ? "zoom-in" : "";
    marker.hidden = sight.chosen < 0 || zoom.bar.hidden;
    const place = { row: chosenRow(map), cell: chosenCell(sight), cells: cellCount(sight) };
    for (const [name, value] of Object.entries(place))
      cells.style.setProperty(`--${name}`, `${value}`);
    cursor.style.scrollMarginTop = `${head.offsetHeight}px`;
    if (document.activeElement === cursor)
      spoken.textContent = cellLines(map, rows[place.row], place.cell).join(". ");
  };
  listenToHeatMap(map, cursor, repaintHeatMap);
  return grid;
}

/**
 * @param {View} view
 * @param {Listing} listing
 */
function drawHeatMap(view, listing) {
  const { heat } = view.extras;
  const section = byId("heat");
  repaintHeatMap = () => {};
  section.hidden = !heat || listing.rows.length === 0;
  if (!heat || section.hidden) return section.replaceChildren();

  const total = columnCount(heat, view.scope);
  const sight = view.sights[view.scope] ?? { total, first: 0, count: total, width: 0, chosen: -1 };
  view.sights[view.scope] = sight;
  const rows = heatBranches(view, listing).map((branch) => heatRow(view, heat, branch));
  const map = { view, heat, rows, sight, scale: colourScale(rows), canvas: make("canvas", "") };
  const more = button("plain", "Show more regions", () => {
    view.mostHeatRows *= 2;
    keepingFocus(() => drawHeatMap(view, listing), { mayMove: true });
  });
  section.replaceChildren(
    heatHeading(map, listing),
    heatGrid(map),
    rows.length < listing.rows.length ? keyed(more, "heat more") : "",
  );
  repaintHeatMap();
}
