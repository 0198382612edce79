// The columns on a region's single calls, and the chart of their trend.

/**
 * The scale begins at 0, so that noise does not look like a trend.
 * @param {View} view
 * @param {(?number)[]} means
 * @returns {HTMLElement}
 */
function trendChart(view, means) {
  const highest = Math.max(...means.map((mean) => mean ?? 0));
  const bars = means.map((mean, slice) => {
    const bar = make("span", "");
    bar.style.height = `${mean && highest > 0 ? (100 * mean) / highest : 0}%`;
    bar.title = `Slice ${slice + 1} of ${means.length}: ${amount(view.quantity, mean)} per call`;
    return bar;
  });
  return make("span", "trend", ...bars);
}

/**
 * @param {View} view
 * @returns {RegionColumn}
 */
function trendColumn(view) {
  const costs = (/** @type {Region} */ region) => region.values[view.quantity.name].per_call;
  return {
    heading: "Trend",
    unit: "first to last",
    hint: "The mean of a call, over equal slices of the region's calls",
    key: (region) => costs(region)?.change ?? null,
    cell(region) {
      const { trend = null, change = null } = costs(region) ?? {};
      if (!trend) return "";
      const shown = change !== null && Math.abs(change) < 0.0005 ? 0 : change;
      const sign = (shown ?? 0) > 0 ? "+" : "";
      return make("span", "", sign + percent(shown), trendChart(view, trend));
    },
  };
}

/**
 * @param {Region} region
 * @returns {boolean} Whether some thread called it more than once.
 */
function isRepeated(region) {
  return region.calls > (region.thread_count ?? 0);
}

/**
 * @param {View} view
 * @param {string} heading
 * @param {"min" | "mean" | "max"} statistic
 * @returns {RegionColumn}
 */
function costColumn(view, heading, statistic) {
  const column = amountColumn(view, heading, (value) => value.per_call?.[statistic]);
  return { ...column, cell: (region) => (isRepeated(region) ? column.cell(region) : "") };
}

/**
 * @param {View} view
 * @returns {RegionColumn[]}
 */
function callColumns(view) {
  const repeated = view.job.regions
    .filter(isRepeated)
    .map((region) => region.values[view.quantity.name].per_call);
  const hasRange = repeated.some((costs) => (costs?.min ?? null) !== null);
  const hasTrend = repeated.some((costs) => costs?.trend);
  if (!hasRange && !hasTrend) return [];
  return [
    { ...costColumn(view, "Least", "min"), className: "first" },
    costColumn(view, "Mean call", "mean"),
    costColumn(view, "Greatest", "max"),
    ...(hasTrend ? [trendColumn(view)] : []),
  ];
}
