// Redraws the report as the reader chooses a job, an event or a scope.

let repaintHeatMap = () => {};

/** @param {View} view */
function drawSections(view) {
  byId("findings").replaceChildren(...guideOf(view).findings.map(remarkItem));
  drawBreakdown(view);
  drawTree(view);
  repaintHeatMap = drawHeatMap(view);
}

/**
 * @param {View} view
 * @returns {HTMLElement[]}
 */
function viewMenus(view) {
  const { job } = view;
  const quantities = job.events.filter(({ name }) => name !== CLOCK_TICKS);
  const titles = quantities.map(({ name, label }) => labelled(name, label));
  const menus = [
    menu("Show", titles, quantities.indexOf(view.quantity), (index) => {
      view.quantity = quantities[index];
      drawSections(view);
    }),
  ];
  if (job.process_count > 1 && job.thread_count > job.process_count)
    menus.push(
      menu("Balance per", [processNoun(view), "thread"], 0, (index) => {
        view.scope = index === 0 ? "per_process" : "per_thread";
        drawTree(view);
      }),
    );
  return menus;
}

/**
 * @param {JobReport} report
 * @param {JobExtras[]} views
 * @param {number} index
 */
function showJob(report, views, index) {
  const job = report.jobs[index];
  /** @type {View} */
  const view = {
    job,
    extras: views[index],
    roots: growTree(job.regions),
    quantity: job.events.find(({ name }) => name === views[index].lead) ?? job.events[0],
    scope: job.process_count > 1 ? "per_process" : "per_thread",
    order: null,
  };
  const titles = report.jobs.map(({ id, started }) => visible(`${id} ${started ?? ""}`));
  drawOverview(view, report);
  byId("controls").replaceChildren(
    titles.length > 1 ? menu(`One of ${titles.length} jobs`, titles, index, (next) => showJob(report, views, next)) : "",
    ...viewMenus(view),
  );
  drawSections(view);
}

/**
 * @param {JobReport} report
 * @param {JobExtras[]} views
 */
function drawReport(report, views) {
  showJob(report, views, 0);
  addEventListener("resize", () => repaintHeatMap());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => repaintHeatMap());
}
