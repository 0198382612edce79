// The columns of the call tree's table.

const NOTABLE_IMBALANCE = 0.1;

/**
 * @typedef {object} RegionColumn
 * @property {string} heading
 * @property {(region: Region) => ?(number | string)} key
 * @property {(region: Region) => Node | string} cell
 * @property {Node | string} [outside] Its cell in the row for what lies in no region.
 * @property {string} [unit]
 * @property {string} [hint]
 * @property {string} [className]
 */

/**
 * @param {View} view
 * @param {string} heading
 * @param {(value: Value, region: Region) => number | null | undefined} pick
 * @returns {RegionColumn}
 */
function amountColumn(view, heading, pick) {
  const isTotal = heading === "Inclusive" || heading === "Highest";
  const isMerged = heading === "Inclusive" || heading === "Exclusive";
  const key = (/** @type {Region} */ region) =>
    pick(region.values[view.quantity.name], region) ?? null;
  return {
    heading,
    key,
    cell(region) {
      const value = region.values[view.quantity.name];
      const number = key(region);
      if (number === null) return value.per_thread || !isTotal ? UNKNOWN : "no count";
      const marks = (value.partial ? "*" : "") + (isMerged && value.lower_bound ? "≥" : "");
      const cell = make("span", "", marks + amount(view.quantity, number));
      const digits = view.quantity.number === "real" ? number : wholeNumbers.format(number);
      cell.title = `${digits} ${visible(view.quantity.unit ?? "")}`;
      return cell;
    },
  };
}

/**
 * @param {?number} share
 * @returns {Node | string}
 */
function shareCell(share) {
  if (share === null) return UNKNOWN;
  const bar = make("span", "bar");
  bar.style.setProperty("--share", `${100 * share}%`);
  return make("span", "", percent(share), bar);
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function totalColumns(view) {
  if (view.quantity.type === "instant") {
    const hasTotal =
      view.job.process_count > 1 &&
      view.job.regions.some(({ values }) => values[view.quantity.name].inclusive !== null);
    return [
      amountColumn(view, "Highest", (value) => value.per_thread?.max),
      ...(hasTotal ? [amountColumn(view, "Total", (value) => value.inclusive)] : []),
    ];
  }
  const share = (/** @type {Region} */ region) => region.values[view.quantity.name].share;
  const run = view.job.whole_run[view.quantity.name];
  const outside = amount(view.quantity, run?.outside_regions ?? null);
  return [
    { ...amountColumn(view, "Inclusive", (value) => value.inclusive), className: "first", outside },
    { ...amountColumn(view, "Exclusive", (value) => value.exclusive), outside },
    {
      heading: "Share",
      hint: `The region's own part of ${run ? "the whole run" : "the regions' total"}`,
      key: share,
      cell: (region) => shareCell(share(region)),
      outside: shareCell(run?.outside_share ?? null),
    },
  ];
}

/**
 * @param {string} heading
 * @param {(region: Region) => number} count
 * @param {(region: Region) => Ranges} members
 * @returns {RegionColumn}
 */
function extentColumn(heading, count, members) {
  return {
    heading,
    key: count,
    cell(region) {
      const ranges = members(region);
      const listed = ranges.slice(0, 2).reduce((sum, [first, last]) => sum + last - first + 1, 0);
      const size = listed === count(region) ? "" : ` (${wholeNumbers.format(count(region))})`;
      const cell = make(
        "span",
        "",
        ranges.length ? `#${rangeList(ranges, 2)}${size}` : `${count(region)}`,
      );
      cell.title = rangeList(ranges, 100);
      return cell;
    },
  };
}

/**
 * @param {Region} region
 * @returns {boolean}
 */
function coversAllThreads(region) {
  return Object.values(region.values).some((value) => value.all_threads);
}

/**
 * @param {Region} region
 * @returns {boolean} Whether one thread of each process began it, for all of them.
 */
function isAroundThreads(region) {
  return region.thread_count === region.process_count && coversAllThreads(region);
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function extentColumns(view) {
  const { job, extras } = view;
  const processes = extentColumn(
    extras.by_rank ? "Ranks" : "Processes",
    (region) => region.process_count,
    (region) => (extras.by_rank ? region.ranks : []),
  );
  const threads = extentColumn(
    "Threads",
    (region) => region.thread_count ?? 0,
    (region) => region.threads ?? [],
  );
  const listThreads = threads.cell;
  threads.cell = (region) => {
    if (!coversAllThreads(region)) return listThreads(region);
    return isAroundThreads(region) ? "all" : make("span", "", "all, ", listThreads(region));
  };
  return [...(job.process_count > 1 ? [processes] : []), ...(extras.threaded ? [threads] : [])];
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function balanceColumns(view) {
  if (view.job.thread_count < 2) return [];
  const ofThreads = view.scope === "per_thread";
  const isShared = ofThreads ? view.quantity.scope !== "thread" : view.quantity.scope === "host";
  const isWork = !ofThreads && separatesMpi(view);
  const noun = ofThreads ? "thread" : processNoun(view);
  const unit = isWork ? "outside MPI" : `${isShared ? "seen " : ""}per ${noun}`;
  const balance = (/** @type {Region} */ region) => {
    const value = region.values[view.quantity.name];
    if (!ofThreads) return value[workScope(view)];
    // The own count of the thread that began a region for all would pass for the region's.
    return value.all_threads && isAroundThreads(region) ? null : value.per_thread;
  };
  const telling = (/** @type {Region} */ region) => {
    const value = region.values[view.quantity.name];
    const misleads = ofThreads ? threadsWait(value) || coversAllThreads(region) : onlyWaits(value);
    return misleads ? null : balance(region);
  };
  const highest = (/** @type {Region} */ region) => {
    const spread = telling(region);
    return spread && spread.max > spread.min ? placeName(view, spread.max_in) : null;
  };
  return [
    { ...amountColumn(view, "Min", (_, region) => balance(region)?.min), unit, className: "first" },
    { ...amountColumn(view, "Mean", (_, region) => balance(region)?.mean), unit },
    { ...amountColumn(view, "Max", (_, region) => balance(region)?.max), unit },
    {
      heading: "Imbalance",
      unit: "max / mean − 1",
      key: (region) => telling(region)?.imbalance ?? null,
      cell(region) {
        const spread = telling(region);
        if (!spread || spread.count < 2) return "";
        const isNotable = (spread.imbalance ?? 0) >= NOTABLE_IMBALANCE;
        return make("span", isNotable ? "notable" : "", percent(spread.imbalance));
      },
    },
    {
      heading: isWork ? "Most work" : "Max in",
      className: "words",
      key: highest,
      cell: (region) => highest(region) ?? "",
    },
  ];
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function waitingColumns(view) {
  if (!separatesMpi(view)) return [];
  const waiting = amountColumn(view, "Waiting", (value) => value.in_mpi?.mean);
  return [{ ...waiting, unit: "in MPI, mean", className: "first" }];
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function metricColumns(view) {
  return view.job.metrics
    .filter((metric) => !metric.unavailable)
    .map((metric, index) => ({
      heading: labelled([metric.name, metric.modifiers ?? ""].join(" ").trim(), metric.label),
      unit: metric.unit ?? "",
      hint: `${metric.formula}\n${metric.note ?? ""}`,
      className: index === 0 ? "metric first" : "metric",
      key: (region) => region.metrics[metric.name],
      cell: (region) => shortNumber(region.metrics[metric.name]),
    }));
}

/** @type {RegionColumn[]} Those with which every table begins. */
const NAMING_COLUMNS = [
  {
    heading: "Region",
    className: "name",
    key: ({ name }) => name,
    cell: ({ name }) => visible(name),
    outside: OUTSIDE_REGIONS,
  },
  {
    heading: "Calls",
    key: ({ calls }) => calls,
    cell: ({ calls }) => wholeNumbers.format(calls),
  },
];

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function treeColumns(view) {
  return [
    ...extentColumns(view),
    ...totalColumns(view),
    ...balanceColumns(view),
    ...waitingColumns(view),
    ...metricColumns(view),
  ];
}
