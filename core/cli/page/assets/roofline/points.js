// The kernels on the plot: each one's point, the gap to its bound, and its other intensities.

const POINT_RADII = { least: 8, most: 14, level: 4.5 };

/** @typedef {Spot & {kernel: Kernel, radius: number, isBeyond: boolean}} KernelPoint */

/**
 * A logarithmic axis has no place for the others.
 * @param {Kernel} kernel
 * @returns {boolean}
 */
function hasPoint({ flops_per_second, intensity }) {
  return !!flops_per_second && intensity !== 0;
}

/**
 * @param {Plot} plot
 * @param {Kernel[]} kernels
 * @returns {KernelPoint[]} Their areas go by their times. One beyond the axes lies at their edge.
 */
function layOutPoints(plot, kernels) {
  const { across, up } = plot;
  const longest = Math.max(...kernels.map(({ seconds }) => seconds ?? 0)) || 1;
  return kernels.map((kernel) => {
    const [intensity, rate] = [kernel.intensity ?? Infinity, kernel.flops_per_second ?? 0];
    const size = POINT_RADII.most * Math.sqrt((kernel.seconds ?? 0) / longest);
    const radius = Math.max(size, POINT_RADII.least);
    const isBeyond =
      intensity !== clamp(intensity, across.least, across.most) ||
      rate !== clamp(rate, up.least, up.most);
    const { x, y } = spotOf(plot, intensity, rate);
    if (!isBeyond) return { kernel, radius, isBeyond, x, y };
    const [left, right] = [across.from + radius, across.to - radius];
    const [top, bottom] = [up.to + radius, up.from - radius];
    return { kernel, radius, isBeyond, x: clamp(x, left, right), y: clamp(y, top, bottom) };
  });
}

/**
 * @param {Plot} plot
 * @param {KernelPoint} point
 * @returns {SVGElement[]}
 */
function gapToBound(plot, point) {
  const bound = point.kernel.attainable_flops_per_second;
  if (!bound || point.isBeyond) return [];
  const end = { x: point.x, y: pixelOf(plot.up, bound) };
  plot.lines.push(boxOfLine(point, end));
  const gap = segment("gap", point, end);
  if (point.kernel.bound !== "compute")
    return [gap, shape("circle", { class: "cap", cx: end.x, cy: end.y, r: 2.5 })];
  // The peak for its own mix of instructions may lie between two roofs.
  const reach = point.radius + 7;
  const [left, right] = [-1, 1].map((side) => ({ x: end.x + side * reach, y: end.y }));
  plot.lines.push(boxOfLine(left, right));
  return [gap, segment("cap", left, right)];
}

/**
 * @param {Plot} plot
 * @param {string} level
 * @param {Spot} spot
 * @returns {SVGElement} A ring, or at the end of the axis an arrow that points beyond it.
 */
function levelMarker({ across }, level, { x, y }) {
  const [colour, r] = [boundClass(level), POINT_RADII.level];
  const inward = x < across.from + 1 ? 2 * r : x > across.to - 1 ? -2 * r : 0;
  return inward
    ? shape("path", { class: colour, d: `M${x} ${y}l${inward} ${r}v${-2 * r}Z` })
    : shape("circle", { class: colour, cx: x, cy: y, r });
}

/**
 * @param {Plot} plot
 * @param {Roofline} roofline
 * @param {KernelPoint} point
 * @returns {() => void} Labels them.
 */
function drawOtherLevels(plot, roofline, point) {
  const { across, svg } = plot;
  const { y, kernel } = point;
  const group = svg.appendChild(shape("g", { class: `levels ${boundClass(kernel.bound)}` }));
  const known = kernel.traffic.filter(({ bytes }) => bytes !== null);
  const xs = known.map(({ intensity }) => pixelOf(across, intensity ?? Infinity));
  const ends = [Math.min(point.x, ...xs), Math.max(point.x, ...xs)].map((x) => ({ x, y }));
  group.append(segment("span", ends[0], ends[1]));
  plot.lines.push(boxOfLine(ends[0], ends[1]));

  // Levels that move about the same bytes share a label.
  /** @type {{x: number, names: string[]}[]} */
  const clusters = [];
  known.forEach((traffic, index) => {
    const x = xs[index];
    const marker = levelMarker(plot, traffic.level, { x, y });
    group.append(withTip(marker, () => trafficTip(roofline, traffic)));
    plot.taken.push(boxOfCircle({ x, y }, POINT_RADII.level));
    const cluster = clusters.find((each) => Math.abs(each.x - x) < POINT_RADII.most);
    if (cluster) cluster.names.push(traffic.level);
    else clusters.push({ x, names: [traffic.level] });
  });
  return () => {
    for (const { x, names } of clusters) {
      const isAtPoint = Math.abs(x - point.x) < point.radius;
      const [middle, radius] = isAtPoint
        ? [point, point.radius + 3]
        : [{ x, y }, POINT_RADII.level];
      placeLabel(plot, group, [shape("text", {}, names.join(", "))], (width) =>
        placesAround(middle, radius, width).sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x)),
      );
    }
  };
}

/**
 * @param {RooflineView} view
 * @param {KernelPoint} point
 * @returns {SVGElement}
 */
function pointShape(view, { kernel, x, y, radius, isBeyond }) {
  const number = view.listed.indexOf(kernel) + 1;
  const item = shape(
    "g",
    {
      class: `point ${boundClass(kernel.bound)}${isBeyond ? " beyond" : ""}`,
      role: "button",
      "aria-pressed": view.chosen === kernel,
      "aria-label": `${number}, ${kernelName(kernel, 120)}`,
    },
    shape("circle", { class: "ring", cx: x, cy: y, r: radius + 3 }),
    shape("circle", { class: "disc", cx: x, cy: y, r: radius }),
    shape("text", { class: "number", x, y }, `${number}`),
  );
  item.addEventListener("click", () => chooseOnPlot(view, kernel));
  item.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    chooseOnPlot(view, kernel);
  });
  const note = isBeyond ? ["It lies beyond the axes."] : [];
  withTip(item, () => [...kernelTip(view.roofline, kernel), ...note]);
  return linkToKernel(view, keyed(item, `point ${number}`), kernel);
}

/**
 * @param {Plot} plot
 * @param {RooflineView} view
 * @param {Kernel[]} kernels
 * @returns {() => void} Labels them, once the roofs have their labels.
 */
function drawPoints(plot, view, kernels) {
  const points = layOutPoints(plot, kernels);
  for (const point of points) {
    const { kernel, radius } = point;
    plot.svg.append(shape("g", { class: boundClass(kernel.bound) }, ...gapToBound(plot, point)));
    plot.taken.push(boxOfCircle(point, radius + 2));
  }
  const chosen = points.find(({ kernel }) => kernel === view.chosen);
  const labelLevels = chosen && !chosen.isBeyond && drawOtherLevels(plot, view.roofline, chosen);

  // Smaller points lie on larger ones, and the chosen one on all.
  const items = points.map((point) => pointShape(view, point));
  const group = plot.svg.appendChild(keyed(shape("g", {}, ...items), "points"));
  if (chosen) group.append(items[points.indexOf(chosen)]);
  arrowGroup(group, items);

  const label = (/** @type {KernelPoint} */ point) => {
    const note = point.isBeyond ? " (off the scale)" : "";
    const item = items[points.indexOf(point)];
    const places = (/** @type {number} */ width) => placesAround(point, point.radius + 2, width);
    [28, 14].some((most) => {
      const text = shape("text", { class: "kernel-name" }, kernelName(point.kernel, most) + note);
      return placeLabel(plot, item, [text], places);
    });
  };
  return () => {
    if (labelLevels) labelLevels();
    if (chosen) label(chosen);
    points.filter((point) => point !== chosen).forEach(label);
  };
}
