// The columns of the call tree's table.

const NOTABLE_IMBALANCE = 0.1;

/**
 * @param {View} view
 * @param {string} heading
 * @param {(value: Value, region: Region) => ?(number | bigint)} pick
 * @returns {Column<Region>}
 */
function amountColumn(view, heading, pick) {
  const { quantity } = view;
  const isTotal = heading === "Inclusive" || heading === "Highest";
  const isMerged = heading === "Inclusive" || heading === "Exclusive";
  const exact = (/** @type {Region} */ region) => pick(region.values[quantity.name], region);
  const marks = (/** @type {Value} */ { partial, lower_bound }) =>
    (partial ? "*" : "") + (isMerged && lower_bound ? "≥" : "");
  return {
    heading,
    key(region) {
      const number = exact(region);
      return number === null ? null : Number(number);
    },
    cell(region) {
      const [value, number] = [region.values[quantity.name], exact(region)];
      if (number === null) return value.per_thread || !isTotal ? UNKNOWN : "no count";
      return marks(value) + amount(quantity, Number(number));
    },
    tip(region) {
      const [value, number] = [region.values[quantity.name], exact(region)];
      return number === null ? null : [marks(value) + exactAmount(quantity, number)];
    },
  };
}

/**
 * @param {View} view
 * @returns {Column<Region>[]}
 */
function totalColumns(view) {
  if (view.quantity.type === "instant") {
    const hasTotal =
      view.job.process_count > 1 &&
      view.job.regions.some(({ values }) => values[view.quantity.name].inclusive !== null);
    return [
      amountColumn(view, "Highest", (value) => exactly(value.per_thread, "max")),
      ...(hasTotal ? [amountColumn(view, "Total", (value) => exactly(value, "inclusive"))] : []),
    ];
  }
  const share = (/** @type {Region} */ region) => region.values[view.quantity.name].share;
  const run = view.job.whole_run[view.quantity.name];
  const rest = exactly(run, "outside_regions");
  const outside = run && {
    footer: amount(view.quantity, run.outside_regions),
    footerTip: rest === null ? "" : exactAmount(view.quantity, rest),
  };
  const inclusive = amountColumn(view, "Inclusive", (value) => exactly(value, "inclusive"));
  return [
    { ...inclusive, ...outside, className: "first" },
    { ...amountColumn(view, "Exclusive", (value) => exactly(value, "exclusive")), ...outside },
    {
      heading: "Share",
      hint: `The region's own part of ${run ? "the whole run" : "the regions' total"}`,
      key: share,
      cell: (region) => shareCell(share(region)),
      footer: run ? shareCell(run.outside_share) : "",
    },
  ];
}

/**
 * @param {string} heading
 * @param {(region: Region) => number} count
 * @param {(region: Region) => Ranges} members
 * @returns {Column<Region>}
 */
function extentColumn(heading, count, members) {
  return {
    heading,
    key: count,
    cell(region) {
      const ranges = members(region);
      const listed = ranges.slice(0, 2).reduce((sum, [first, last]) => sum + last - first + 1, 0);
      const size = listed === count(region) ? "" : ` (${wholeNumbers.format(count(region))})`;
      return ranges.length ? `#${rangeList(ranges, 2)}${size}` : `${count(region)}`;
    },
    tip: (region) => (members(region).length > 2 ? [rangeList(members(region), 100)] : null),
  };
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
 * @returns {Column<Region>[]}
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
 * @returns {Column<Region>[]}
 */
function balanceColumns(view) {
  if (view.job.thread_count < 2) return [];
  const ofThreads = view.scope === "per_thread";
  const isShared = ofThreads ? view.quantity.scope !== "thread" : view.quantity.scope === "host";
  const isWork = !ofThreads && separatesMpi(view);
  const unit = isWork ? "outside MPI" : `${isShared ? "seen " : ""}per ${scopeNoun(view)}`;
  const balance = (/** @type {Region} */ region) => {
    const value = region.values[view.quantity.name];
    if (!ofThreads) return value[workScope(view)];
    // The own count of the thread that began a region for all would pass for the region's.
    return value.all_threads && isAroundThreads(region) ? null : value.per_thread;
  };
  const telling = (/** @type {Region} */ region) =>
    balanceCaveat(view, region) ? null : balance(region);
  const statistic = (/** @type {string} */ heading, /** @type {"min" | "mean" | "max"} */ key) => ({
    ...amountColumn(view, heading, (_, region) => exactly(balance(region), key)),
    unit,
  });
  const highest = (/** @type {Region} */ region) => {
    const spread = telling(region);
    return spread && spread.max > spread.min ? placeName(view, spread.max_in) : null;
  };
  return [
    { ...statistic("Min", "min"), className: "first" },
    statistic("Mean", "mean"),
    statistic("Max", "max"),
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
 * @returns {Column<Region>[]}
 */
function waitingColumns(view) {
  if (!separatesMpi(view)) return [];
  const waiting = amountColumn(view, "Waiting", (value) => exactly(value.in_mpi, "mean"));
  return [{ ...waiting, unit: "in MPI, mean", className: "first" }];
}

/**
 * @param {View} view
 * @returns {Column<Region>[]}
 */
function metricColumns(view) {
  return view.job.metrics
    .filter((metric) => !metric.unavailable)
    .map((metric, index) => ({
      heading: labelled(metric.name, metric.label, metric.modifiers ? ` ${metric.modifiers}` : ""),
      unit: isolatedText(metric.unit ?? ""),
      hint: [metric.formula, metric.note ?? ""].map(isolatedProse).join("\n"),
      className: index === 0 ? "metric first" : "metric",
      key: (region) => region.metrics[metric.name],
      cell: (region) => shortNumber(region.metrics[metric.name]),
    }));
}
