// A roofline: the plot beside the verdicts, and the kernel that the reader chooses in either.

/**
 * Pointing at any element of a kernel marks its others too.
 * @template {Focusable} Kind
 * @param {RooflineView} view
 * @param {Kind} element
 * @param {Kernel} kernel
 * @returns {Kind}
 */
function linkToKernel({ listed }, element, kernel) {
  const number = listed.indexOf(kernel) + 1;
  const mark = (/** @type {boolean} */ isPointedAt) => {
    for (const each of document.querySelectorAll(`[data-kernel="${number}"]`))
      each.classList.toggle("pointed", isPointedAt);
  };
  element.addEventListener("mouseenter", () => mark(true));
  element.addEventListener("mouseleave", () => mark(false));
  return described(element, { "data-kernel": number });
}

/**
 * @param {Roofline} roofline
 * @param {Kernel | undefined} kernel
 * @returns {Ceilings | undefined}
 */
function ceilingsOf({ ceilings }, kernel) {
  return ceilings.find(({ threads }) => threads === kernel?.threads) ?? ceilings[0];
}

/**
 * Choosing it again lets go of it.
 * @param {RooflineView} view
 * @param {Kernel} kernel
 */
function chooseKernel(view, kernel) {
  view.chosen = view.chosen === kernel ? null : kernel;
  view.ceilings = ceilingsOf(view.roofline, kernel);
  keepingFocus(() => drawKernels(view));
}

/**
 * Also brings its verdict into view, where the plot stays in view beside it.
 * @param {RooflineView} view
 * @param {Kernel} kernel
 */
function chooseOnPlot(view, kernel) {
  const { plot, verdicts } = view.parts;
  chooseKernel(view, kernel);
  if (getComputedStyle(plot).position === "sticky")
    verdicts.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {RooflineView} view
 * @returns {HTMLElement | string}
 */
function threadsMenu(view) {
  const { ceilings } = view.roofline;
  const titles = ceilings.map(({ threads }) => counted(threads, "thread"));
  if (!view.ceilings) return "";
  if (titles.length === 1) return make("span", "hint", `Roofs for ${titles[0]}`);
  return menu("Roofs for", titles, ceilings.indexOf(view.ceilings), (index) => {
    view.ceilings = ceilings[index];
    view.chosen = null;
    drawPlot(view);
    drawVerdicts(view);
  });
}

/** @param {RooflineView} view */
function drawKernels(view) {
  view.parts.controls.replaceChildren(threadsMenu(view));
  drawPlot(view);
  drawVerdicts(view);
}

/**
 * @param {HTMLElement} section
 * @param {Roofline} roofline
 */
function drawRoofline(section, roofline) {
  const parts = {
    controls: make("div", "controls"),
    plot: make("figure", "plot"),
    verdicts: make("div", "verdicts"),
  };
  /** @type {RooflineView} */
  const view = {
    roofline,
    ceilings: ceilingsOf(roofline, roofline.kernels[0]),
    listed: roofline.kernels.slice(0, KERNELS_AT_ONCE),
    chosen: null,
    parts,
  };
  const chips = Object.entries(roofline.labels).map(([input, label]) => labelChip(input, label));
  const aside = make("div", "", parts.verdicts, unjudgedList(roofline));
  section.replaceChildren(
    warningList(roofline.warnings),
    make("div", "roofline-basis", parts.controls, make("ul", "events", ...chips)),
    make("div", "roofline-body", parts.plot, aside),
  );
  drawKernels(view);

  // The plot is drawn pixel for pixel, so that its text keeps its size.
  let drawnWidth = parts.plot.clientWidth;
  new ResizeObserver(() => {
    if (parts.plot.clientWidth === drawnWidth) return;
    drawnWidth = parts.plot.clientWidth;
    keepingFocus(() => drawPlot(view));
  }).observe(parts.plot);
}
