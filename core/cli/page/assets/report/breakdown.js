// The breakdown: each region as a bar below its parent, as wide as its share of the whole.

const BREAKDOWN_LEVELS = 12;
const NARROWEST_SHARE = 0.002;
const NARROWEST_NAMED_SHARE = 0.03;
const COLOUR_COUNT = 8;
const SCOPE_PLURALS = { thread: "threads", process: "processes", host: "hosts" };

/**
 * The inclusive value, but at least that of the children, since a misused region has too little.
 * Where threads run side by side, their times are more than their parent's, and their shares fit.
 * @param {View} view
 * @returns {Map<Branch, number>}
 */
function breakdownSizes(view) {
  const { name, scope } = view.quantity;
  const total = guideOf(view).total ?? 0;
  const parentsFirst = [...view.roots];
  for (const branch of parentsFirst) for (const child of branch.children) parentsFirst.push(child);
  /** @type {Map<Branch, number>} */
  const sizes = new Map();
  for (const branch of parentsFirst.reverse()) {
    const inside = branch.children.reduce((sum, child) => sum + (sizes.get(child) ?? 0), 0);
    const { inclusive, share } = branch.region.values[name];
    const goesByShare = view.job.flat || (share !== null && scope === "thread");
    const size = goesByShare ? inside + (share ?? 0) * total : Math.max(inside, inclusive ?? 0);
    sizes.set(branch, size);
  }
  return sizes;
}

/**
 * @param {string} className
 * @param {string} name
 * @param {string} size
 * @param {{left: number, width: number, level: number}} box In shares of the chart's width.
 * @returns {HTMLElement}
 */
function breakdownBar(className, name, size, { left, width, level }) {
  const bar = make("div", className);
  if (width >= NARROWEST_NAMED_SHARE) bar.append(make("b", "", visible(name)), ` ${size}`);
  bar.style.left = `${100 * left}%`;
  bar.style.width = `${100 * width}%`;
  bar.style.setProperty("--level", `${level}`);
  return bar;
}

/**
 * @param {View} view
 * @param {number} whole
 * @returns {string}
 */
function breakdownHint({ job, quantity }, whole) {
  const { type, scope, name } = quantity;
  if (type === "instant") return "An instant event has no total that regions divide.";
  const scopeCount = scope === "host" ? job.hosts.length || 1 : job.process_count;
  const extent = job.whole_run[name]
    ? `in the whole run${job.process_count > 1 ? ", over all processes" : ""}`
    : `over all ${SCOPE_PLURALS[scope]}`;
  const isBound = !job.whole_run[name] && scope !== "thread" && job.thread_count > scopeCount;
  return (
    `${isBound ? "At least " : ""}${amount(quantity, whole)} ${extent}. ` +
    (job.flat ? "Each region has its own share." : "Each region lies below its parent.") +
    (scope === "thread" ? "" : " Regions that ran at once saw the same counts.")
  );
}

/** @param {View} view */
function drawBreakdown(view) {
  const { type, scope } = view.quantity;
  const sizes = breakdownSizes(view);
  const run = view.job.whole_run[view.quantity.name];
  const outside = run?.outside_regions ?? 0;
  const inside = view.roots.reduce((sum, root) => sum + (sizes.get(root) ?? 0), 0);
  const width = Math.max(inside + outside, run?.total ?? 0);
  const whole = scope === "thread" && !run ? width : (guideOf(view).total ?? 0);
  const chart = make("div", "icicle");
  /** @type {Map<string, number>} */
  const colours = new Map();
  let levels = 0;

  /**
   * @param {Branch[]} branches
   * @param {number} left
   * @param {number} level
   */
  function place(branches, left, level) {
    for (const branch of branches) {
      const { name, path, values } = branch.region;
      const { inclusive, partial, lower_bound } = values[view.quantity.name];
      const share = (sizes.get(branch) ?? 0) / width;
      if (share >= NARROWEST_SHARE) {
        if (!colours.has(name)) colours.set(name, colours.size % COLOUR_COUNT);
        const part = scope === "thread" || view.job.flat ? share * width : (inclusive ?? 0);
        const size = inclusive === null ? "no count" : (partial ? "*" : "") + percent(part / whole);
        const box = { left, width: share, level };
        const bar = breakdownBar(`colour${colours.get(name)}`, name, size, box);
        const total = (lower_bound ? "≥" : "") + amount(view.quantity, inclusive);
        bar.title = `${visible(path)}\n${total}, ${size}`;
        chart.append(bar);
        levels = Math.max(levels, level + 1);
        if (level + 1 < BREAKDOWN_LEVELS) place(branch.children, left, level + 1);
      }
      left += share;
    }
  }

  if (type !== "instant") place(view.roots, 0, 0);
  if (outside / width >= NARROWEST_SHARE) {
    const box = { left: 1 - outside / width, width: outside / width, level: 0 };
    const bar = breakdownBar("outside", OUTSIDE_REGIONS, percent(outside / whole), box);
    bar.title = `${OUTSIDE_REGIONS}\n${amount(view.quantity, outside)}`;
    chart.append(bar);
    levels = Math.max(levels, 1);
  }
  chart.style.setProperty("--levels", `${levels}`);
  byId("breakdown").replaceChildren(
    sectionHeading(`${quantityTitle(view)} breakdown`, breakdownHint(view, whole)),
    chart,
  );
}
