// The breakdown: each region as a bar below its parent, as wide as its share of the whole.

const BREAKDOWN_LEVELS = 12;
const NARROWEST_SHARE = 0.002;
const NARROWEST_NAMED_SHARE = 0.03;
const COLOUR_COUNT = 8;

/** @typedef {{left: number, width: number, level: number}} BarBox In shares of the width. */

/**
 * The inclusive value, but at least that of the children, since a misused region has too little.
 * Where threads run side by side, their times are more than their parent's, and their shares fit.
 * @param {View} view
 * @returns {Map<Branch, number>}
 */
function breakdownSizes(view) {
  const { name, scope } = view.quantity;
  const total = guideOf(view).total ?? 0;
  /** @type {Map<Branch, number>} */
  const sizes = new Map();
  for (const branch of [...view.branches].reverse()) {
    const inside = branch.children.reduce((sum, child) => sum + (sizes.get(child) ?? 0), 0);
    const { inclusive, share } = branch.values[name];
    const goesByShare = view.job.flat || (share !== null && scope === "thread");
    const size = goesByShare ? inside + (share ?? 0) * total : Math.max(inside, inclusive ?? 0);
    sizes.set(branch, size);
  }
  return sizes;
}

/**
 * A name that is too long is cut, and its share stays.
 * @param {string} className
 * @param {{name: string, size: string, lines: string[]}} text The lines are those of its tooltip.
 * @param {BarBox} box
 * @returns {HTMLElement}
 */
function breakdownBar(className, { name, size, lines }, { left, width, level }) {
  const bar = make("div", className);
  if (width >= NARROWEST_NAMED_SHARE) bar.append(isolated(name), make("span", "", ` ${size}`));
  bar.style.left = `${100 * left}%`;
  bar.style.width = `${100 * width}%`;
  bar.style.setProperty("--level", `${level}`);
  const label = `${isolatedText(name)} ${size}`;
  described(bar, { role: "treeitem", "aria-level": level + 1, "aria-label": label });
  return withTip(keyed(bar, `breakdown ${lines[0]}`), () => lines);
}

/**
 * Left and right stay on a level, up goes to the parent, and down to the first child.
 * @param {number[]} levels Of the bars, depth first.
 * @param {number} index
 * @param {string} key
 * @returns {number | undefined}
 */
function stepInBreakdown(levels, index, key) {
  const level = levels[index];
  const next = {
    ArrowLeft: index > 0 ? levels.lastIndexOf(level, index - 1) : -1,
    ArrowRight: levels.indexOf(level, index + 1),
    ArrowUp: levels.lastIndexOf(level - 1, index),
    ArrowDown: levels[index + 1] > level ? index + 1 : -1,
    Home: levels.indexOf(level),
    End: levels.lastIndexOf(level),
  }[key];
  return next === -1 ? index : next;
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
    : `over all ${plural(scope)}`;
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
  /** @type {number[]} */
  const levels = [];

  /**
   * @param {Branch[]} branches
   * @param {number} left
   * @param {number} level
   */
  function place(branches, left, level) {
    for (const branch of branches) {
      const { name, path, values } = branch;
      const value = values[view.quantity.name];
      const { inclusive, partial, lower_bound } = value;
      const share = (sizes.get(branch) ?? 0) / width;
      if (share >= NARROWEST_SHARE) {
        if (!colours.has(name)) colours.set(name, colours.size % COLOUR_COUNT);
        const part = scope === "thread" || view.job.flat ? share * width : (inclusive ?? 0);
        const size = inclusive === null ? "no count" : (partial ? "*" : "") + percent(part / whole);
        const box = { left, width: share, level };
        const count = exactly(value, "inclusive");
        const total = count === null ? "" : `${fullAmount(view.quantity, count)}, `;
        const lines = [isolatedPath(path), (lower_bound ? "≥" : "") + total + size];
        chart.append(breakdownBar(`colour${colours.get(name)}`, { name, size, lines }, box));
        levels.push(level);
        if (level + 1 < BREAKDOWN_LEVELS) place(branch.children, left, level + 1);
      }
      left += share;
    }
  }

  if (type !== "instant") place(view.roots, 0, 0);
  if (outside / width >= NARROWEST_SHARE) {
    const box = { left: 1 - outside / width, width: outside / width, level: 0 };
    const [name, size] = [OUTSIDE_REGIONS, percent(outside / whole)];
    const count = exactly(run, "outside_regions") ?? 0;
    const lines = [name, `${fullAmount(view.quantity, count)}, ${size}`];
    chart.append(breakdownBar("outside", { name, size, lines }, box));
    levels.push(0);
  }
  const title = `${quantityTitle(view)} breakdown`;
  chart.style.setProperty("--levels", `${Math.max(-1, ...levels) + 1}`);
  described(keyed(chart, "breakdown"), { role: "tree", "aria-label": title });
  arrowGroup(chart, [...chart.querySelectorAll("div")], (index, { key }) =>
    stepInBreakdown(levels, index, key),
  );
  byId("breakdown").replaceChildren(sectionHeading(title, breakdownHint(view, whole)), chart);
}
