// The roofs: a sloping one for each cache and for memory, and a flat one for each vector width.

/**
 * @typedef {object} Roof
 * @property {string} name
 * @property {string} bound As a kernel names it.
 * @property {number} rate
 * @property {"B/s" | "flop/s"} unit
 * @property {Spot} from
 * @property {Spot} to
 * @property {boolean} isOutermost
 */

/**
 * @param {Ceilings} ceilings
 * @param {Kernel[]} kernels
 * @returns {Ceilings["flops"]} Those of the kernels' precisions, or else of double.
 */
function ceilingsInUse({ flops }, kernels) {
  const precisions = kernels.length ? kernels.map(({ precision }) => precision) : ["double"];
  const used = flops.filter(({ precision }) => precisions.includes(precision));
  return used.length ? used : flops;
}

/**
 * The widths of two precisions would lie on each other, so only one has all its ceilings drawn.
 * @param {Ceilings} ceilings
 * @param {Kernel[]} kernels
 * @param {Kernel | undefined} leader Whose precision that is.
 * @returns {Ceilings["flops"]} The highest first.
 */
function flatCeilings(ceilings, kernels, leader) {
  const all = [...ceilingsInUse(ceilings, kernels)].sort((a, b) => b.per_second - a.per_second);
  const isPeak = (/** @type {Ceilings["flops"][0]} */ ceiling) =>
    ceiling === all.find(({ precision }) => precision === ceiling.precision);
  return all.filter((each) => each.precision === (leader ?? all[0]).precision || isPeak(each));
}

/**
 * @param {Plot} plot
 * @param {Ceilings["bandwidths"]} bandwidths
 * @param {Ceilings["flops"]} flat The highest first.
 * @returns {Roof[]}
 */
function layOutRoofs(plot, bandwidths, flat) {
  const { across, up } = plot;
  const peak = flat[0].per_second;
  const fastest = Math.max(...bandwidths.map(({ bytes_per_second }) => bytes_per_second));
  /** @type {Roof[]} */
  const roofs = [];
  for (const { level, bytes_per_second: rate } of bandwidths) {
    const start = Math.max(across.least, up.least / rate);
    const [from, to] = [spotOf(plot, start, start * rate), spotOf(plot, peak / rate, peak)];
    roofs.push({ name: level, bound: level, rate, unit: "B/s", from, to, isOutermost: true });
  }
  for (const ceiling of flat) {
    const [name, rate] = [flopKind(ceiling), ceiling.per_second];
    const [from, to] = [spotOf(plot, rate / fastest, rate), spotOf(plot, across.most, rate)];
    const isOutermost = ceiling === flat[0];
    roofs.push({ name, bound: "compute", rate, unit: "flop/s", from, to, isOutermost });
  }
  return roofs;
}

/**
 * @param {Plot} plot
 * @param {Roof} roof A sloping one.
 * @returns {SVGElement} All that a kernel can reach with that bandwidth.
 */
function areaBelow({ across, up }, { from, to }) {
  const outline = `M${from.x} ${up.from}V${from.y}L${to.x} ${to.y}H${across.to}V${up.from}Z`;
  return shape("path", { class: "reachable", d: outline });
}

/**
 * @param {Plot} plot
 * @param {Roof} roof
 * @param {Box} line Its own among the plot's.
 * @param {SVGElement} item
 */
function labelRoof(plot, { name, bound, rate, unit, from, isOutermost }, line, item) {
  const figure = shape("tspan", { dx: 2 }, ` ${withPrefix(rate, unit)}`);
  const wordings = [[name, figure], [name]].map((words) => shape("text", {}, ...words));
  // Between two flat roofs, a label could be that of either.
  const sides = !isOutermost ? [0] : bound === "memory" ? [1, -1, 0] : [-1, 1, 0];
  const lines = plot.lines.filter((other) => other !== line);
  const box = placeLabel({ ...plot, lines }, item, wordings, (width) =>
    placesAlong(line, width, bound === "compute" ? 1 : -1, sides),
  );
  if (!box || !boxesOverlap(box, line)) return;
  const before = Math.max(Math.hypot(box.x - from.x, box.y - from.y) - box.width / 2, 0);
  item.firstElementChild?.setAttribute("stroke-dasharray", `${before} ${box.width} ${line.width}`);
}

/**
 * @param {Plot} plot
 * @param {Ceilings} ceilings
 * @param {Roof[]} roofs
 * @returns {() => void} Labels them, once the points have their places.
 */
function drawRoofs(plot, ceilings, roofs) {
  const measured = `Measured with ${counted(ceilings.threads, "thread")}`;
  const origin = [[measured, ceilings.measured].filter(Boolean).join(", ")];
  if (ceilings.disturbed) origin.push("Other programs ran then, so it may be too low.");

  const items = roofs.map(({ name, bound, rate, unit, from, to, isOutermost }) => {
    const item = shape(
      "g",
      {
        class: `roof ${boundClass(bound)}${isOutermost ? "" : " inner"}`,
        role: "img",
        "aria-label": `${name}, ${withPrefix(rate, unit)}`,
      },
      segment("drawn", from, to),
      segment("target", from, to),
    );
    return withTip(keyed(item, `roof ${name}`), () => [name, withAllDigits(rate, unit), ...origin]);
  });
  const lines = roofs.map(({ from, to }) => boxOfLine(from, to));
  plot.lines.push(...lines);
  const group = keyed(shape("g", {}, ...items), "roofs");
  const sloping = roofs.filter(({ unit }) => unit === "B/s");
  plot.svg.prepend(...sloping.map((roof) => areaBelow(plot, roof)));
  arrowGroup(plot.svg.appendChild(group), items);

  return () => roofs.forEach((roof, index) => labelRoof(plot, roof, lines[index], items[index]));
}
