// The plot's logarithmic axes: their ranges, their grid and their titles.

const PLOT_MARGINS = { left: 50, right: 2, top: 2, bottom: 42 };
const GIGA = 1e9;
// A kernel with a few stray flops must not squeeze the others into a corner.
const WIDEST_REACH = 300;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return described(element, attributes);
}

/**
 * @param {string} className
 * @param {Spot} from
 * @param {Spot} to
 * @returns {SVGLineElement}
 */
function segment(className, from, to) {
  return shape("line", { class: className, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

/**
 * @param {Axis} axis
 * @param {number} value
 * @returns {number} That of the nearer end, for a value beyond it.
 */
function pixelOf({ least, most, from, to }, value) {
  return (
    from + ((to - from) * Math.log(clamp(value, least, most) / least)) / Math.log(most / least)
  );
}

/**
 * @param {Plot} plot
 * @param {number} intensity
 * @param {number} rate
 * @returns {Spot}
 */
function spotOf({ across, up }, intensity, rate) {
  return { x: pixelOf(across, intensity), y: pixelOf(up, rate) };
}

/**
 * @param {number[]} fixed Values that it must cover.
 * @param {number[]} wanted Values that it covers if they are within reach of those.
 * @param {number} reach
 * @returns {number[]} The least and the most.
 */
function rangeAround(fixed, wanted, reach) {
  const [least, most] = [Math.min(...fixed), Math.max(...fixed)];
  const near = wanted.filter((value) => value >= least / reach && value <= most * reach);
  return [Math.min(least, ...near), Math.max(most, ...near)];
}

/**
 * The ranges suit any of the kernels, so that choosing one moves nothing.
 * @param {Ceilings} ceilings
 * @param {Kernel[]} kernels
 * @param {number} width
 * @param {number} height
 * @returns {{across: Axis, up: Axis}}
 */
function fitAxes(ceilings, kernels, width, height) {
  const peaks = ceilingsInUse(ceilings, kernels).map(({ per_second }) => per_second);
  const peak = Math.max(...peaks);
  const ridges = ceilings.bandwidths.map(({ bytes_per_second }) => peak / bytes_per_second);
  const rateOf = (/** @type {Kernel} */ kernel) => kernel.flops_per_second ?? 0;
  const [low, high] = rangeAround([...peaks, peak / 30], kernels.map(rateOf), WIDEST_REACH);

  const inside = kernels.filter((kernel) => rateOf(kernel) >= low);
  const intensities = inside.map(({ intensity }) => intensity ?? Infinity);
  const atOtherLevels = inside.flatMap(({ traffic }) => traffic.map((at) => at.intensity ?? 0));
  const core = rangeAround([...ridges, Math.min(...ridges) / 5], intensities, WIDEST_REACH);
  const [left, right] = rangeAround([...core, 4 * Math.max(...ridges)], atOtherLevels, 5);
  const { top, bottom } = PLOT_MARGINS;
  return {
    across: {
      least: left / 3,
      most: right * 2.5,
      from: PLOT_MARGINS.left,
      to: width - PLOT_MARGINS.right,
    },
    up: { least: low / 3, most: high * (high / low) ** 0.14, from: height - bottom, to: top },
  };
}

/**
 * @param {Axis} axis
 * @param {number} unit
 * @returns {{pixel: number, isMajor: boolean, text: string}[]}
 */
function ticksOf(axis, unit) {
  const decade = Math.abs(axis.to - axis.from) / Math.log10(axis.most / axis.least);
  const ticks = [];
  for (let power = Math.floor(Math.log10(axis.least)); 10 ** power <= axis.most; power++)
    for (let digit = 1; digit < (decade > 60 ? 10 : 2); digit++) {
      const value = digit * 10 ** power;
      if (value < axis.least || value > axis.most) continue;
      const isNamed = digit === 1 ? decade > 44 || power % 2 === 0 : digit === 3 && decade > 130;
      const text = isNamed ? allDigits.format(Number((value / unit).toPrecision(1))) : "";
      ticks.push({ pixel: pixelOf(axis, value), isMajor: digit === 1, text });
    }
  return ticks;
}

/**
 * @param {Plot} plot
 * @param {string} title
 * @param {string} note
 * @param {Axis} axis
 * @param {string} transform To its middle.
 */
function drawAxisTitle({ svg }, title, note, axis, transform) {
  const text = shape("text", { class: "axis-title", transform }, title);
  if (note) text.append(shape("tspan", {}, ` (${note})`));
  const room = Math.abs(axis.to - axis.from);
  if (svg.appendChild(text).getComputedTextLength() > room)
    described(text, { textLength: room, lengthAdjust: "spacingAndGlyphs" });
}

/**
 * @param {Plot} plot
 * @param {Roofline} roofline
 */
function drawAxes(plot, roofline) {
  const { svg, across, up } = plot;
  const grid = shape("g", { class: "plot-grid", "aria-hidden": true });
  for (const { pixel: x, isMajor, text } of ticksOf(across, 1)) {
    grid.append(segment(isMajor ? "major" : "", { x, y: up.from }, { x, y: up.to }));
    if (text && x < across.to - 4 * text.length)
      grid.append(shape("text", { class: "across", x, y: up.from + 16 }, text));
  }
  for (const { pixel: y, isMajor, text } of ticksOf(up, GIGA)) {
    grid.append(segment(isMajor ? "major" : "", { x: across.from, y }, { x: across.to, y }));
    if (text && y > up.to + 5)
      grid.append(shape("text", { class: "up", x: across.from - 6, y }, text));
  }
  const size = { width: across.to - across.from, height: up.from - up.to };
  svg.append(grid, shape("rect", { class: "plot-frame", x: across.from, y: up.to, ...size }));

  const below = `translate(${(across.from + across.to) / 2} ${up.from + 36})`;
  const beside = `translate(11 ${(up.from + up.to) / 2}) rotate(-90)`;
  drawAxisTitle(plot, "Flop/byte", caveats(roofline, ["flops", "bytes"]), across, below);
  drawAxisTitle(plot, "Gflop/s", caveats(roofline, ["flops", "time"]), up, beside);
}
