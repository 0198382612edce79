// The columns on a region's single calls, and the chart of their trend.

/**
 * The scale begins at 0, so that noise does not look like a trend.
 * @param {(?number)[]} means
 * @returns {HTMLElement}
 */
function trendChart(means) {
  const highest = Math.max(...means.map((mean) => mean ?? 0));
  const bars = means.map((mean) => {
    const bar = make("span", "");
    bar.style.height = `${mean && highest > 0 ? (100 * mean) / highest : 0}%`;
    return bar;
  });
  return make("span", "trend", ...bars);
}

/**
 * @param {View} view
 * @returns {Column<Region>}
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
      return make("span", "", sign + percent(shown), trendChart(trend));
    },
    tip(region) {
      const means = costs(region)?.trend?.map((mean) => amount(view.quantity, mean));
      return means ? ["The mean of a call in each slice", means.join(", ")] : null;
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
 * @returns {Column<Region>}
 */
function costColumn(view, heading, statistic) {
  const column = amountColumn(view, heading, (value, region) =>
    isRepeated(region) ? exactly(value.per_call, statistic) : null,
  );
  return { ...column, cell: (region) => (isRepeated(region) ? column.cell(region) : "") };
}

/**
 * @param {View} view
 * @returns {Column<Region>[]}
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
