// Redraws the report as the reader chooses a job, an event or a scope.

const LONGEST_MENU_COMMAND = 100;

let redrawRegions = () => {};

/** @param {View} view */
function drawSections(view) {
  byId("findings").replaceChildren(...guideOf(view).findings.map(remarkItem));
  drawBreakdown(view);
  drawRegions(view);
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
        drawRegions(view);
      }),
    );
  return menus;
}

/**
 * A long command loses its middle, since the program and its last arguments tell most.
 * @param {Job} job
 * @param {JobExtras} extras
 * @returns {string}
 */
function jobTitle({ command, process_count, started, id }, { by_rank }) {
  const letters = [...(command ?? "upstream PAPI")];
  const excess = letters.length - LONGEST_MENU_COMMAND;
  if (excess > 0) letters.splice(LONGEST_MENU_COMMAND / 2, excess, "…");
  return [
    isolatedCommand(letters.join("")),
    counted(process_count, by_rank ? "rank" : "process"),
    isolatedText(started ?? ""),
    isolatedText(id),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Job} job
 * @param {JobExtras} extras
 * @returns {View}
 */
function firstView(job, extras) {
  const branches = growTree(job.regions);
  return {
    job,
    extras,
    branches,
    roots: branches.filter(({ parent }) => !parent),
    quantity: job.events.find(({ name }) => name === extras.lead) ?? job.events[0],
    scope: job.process_count > 1 ? "per_process" : "per_thread",
    table: { order: null, mostRows: ROWS_AT_ONCE },
    folded: new Set(),
    search: null,
    isList: false,
    mostHeatRows: HEAT_ROWS_AT_ONCE,
    sights: {},
    chosenRegion: null,
  };
}

/**
 * @param {JobReport} report
 * @param {JobExtras[]} views
 * @param {number} index
 */
function showJob(report, views, index) {
  const view = firstView(report.jobs[index], views[index]);
  const hasRegions = view.branches.length > 0;
  const titles = report.jobs.map((job, i) => jobTitle(job, views[i]));
  const choose = (/** @type {number} */ next) => showJob(report, views, next);
  drawOverview(view, report);
  byId("controls").replaceChildren(
    titles.length > 1 ? menu(`One of ${titles.length} jobs`, titles, index, choose) : "",
    ...(hasRegions ? viewMenus(view) : []),
  );
  byId("breakdown").hidden = byId("tree").hidden = !hasRegions;
  drawTreeControls(view);
  drawSections(view);
  redrawRegions = () => keepingFocus(() => drawRegions(view));
}

/**
 * @param {JobReport} report
 * @param {JobExtras[]} views
 */
function drawReport(report, views) {
  showJob(report, views, 0);
  addEventListener("resize", () => repaintHeatMap());
  narrowWindow.addEventListener("change", () => redrawRegions());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => repaintHeatMap());
}
