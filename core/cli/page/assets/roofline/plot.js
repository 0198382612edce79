// The plot for one number of threads, and below it the kernels that have no place on it.

// What each mark means, for the plots that have it.
const PLOT_KEYS = {
  ".point": "A point's area grows with its time, and dots lead to its bound.",
  "line.cap": "A short bar is the peak for its own mix of instructions.",
  ".beyond": "A dashed point lies beyond the axes.",
  ".levels": "Rings show the chosen kernel at each level.",
};

/**
 * @param {RooflineView} view
 * @param {string} caption
 * @param {Kernel[]} kernels
 * @returns {HTMLElement | string}
 */
function kernelsOffPlot(view, caption, kernels) {
  if (!kernels.length) return "";
  const buttons = kernels.map((kernel) => {
    const chip = button(boundClass(kernel.bound), "", () => chooseOnPlot(view, kernel));
    chip.append(kernelBadge(view, kernel), kernelName(kernel, 36));
    described(chip, { "aria-pressed": view.chosen === kernel });
    withTip(chip, () => kernelTip(view.roofline, kernel));
    return linkToKernel(view, keyed(chip, `point ${view.listed.indexOf(kernel) + 1}`), kernel);
  });
  return make("p", "off-plot", make("span", "hint", caption), ...buttons);
}

/**
 * @param {RooflineView} view
 * @param {Ceilings} ceilings
 * @param {Kernel[]} kernels
 */
function drawGraph(view, ceilings, kernels) {
  const width = view.parts.plot.clientWidth;
  const height = Math.round(clamp(Math.min(0.8 * width, 0.75 * innerHeight), 340, 600));
  const title = `Roofline for ${counted(ceilings.threads, "thread")}`;
  const svg = shape("svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "group",
    "aria-label": title,
  });
  view.parts.plot.replaceChildren(svg);
  /** @type {Plot} */
  const plot = { svg, ...fitAxes(ceilings, kernels, width, height), taken: [], lines: [] };
  const leader = kernels.find((kernel) => kernel === view.chosen) ?? kernels[0];
  const roofs = layOutRoofs(plot, ceilings.bandwidths, flatCeilings(ceilings, kernels, leader));
  drawAxes(plot, view.roofline);
  const labelRoofs = drawRoofs(plot, ceilings, roofs);
  const labelPoints = drawPoints(plot, view, kernels);
  labelRoofs();
  labelPoints();
}

/** @param {RooflineView} view */
function drawPlot(view) {
  const { ceilings, listed, parts } = view;
  if (!ceilings?.flops.length || !ceilings.bandwidths.length)
    return parts.plot.replaceChildren(make("p", "empty", "There are no ceilings to plot."));
  const own = listed.filter(({ threads }) => threads === ceilings.threads);
  const unplaced = own.filter((kernel) => !hasPoint(kernel));
  const [idle, unknown] = [true, false].map((isIdle) =>
    unplaced.filter(({ flops }) => (flops === 0) === isIdle),
  );
  const others = listed.filter((kernel) => !own.includes(kernel));
  drawGraph(view, ceilings, own.filter(hasPoint));
  const keys = Object.entries(PLOT_KEYS).filter(([mark]) => parts.plot.querySelector(mark));
  parts.plot.append(
    kernelsOffPlot(view, "Without flops, and so without a point:", idle),
    kernelsOffPlot(view, "Without a known rate:", unknown),
    kernelsOffPlot(view, "With another number of threads:", others),
    make("figcaption", "hint", keys.map(([, sentence]) => sentence).join(" ")),
  );
}
