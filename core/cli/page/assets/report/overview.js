// The top of the page: what ran, what counted, and what went wrong.

const MOST_LISTED_RANGES = 12;
const NOTICES_SHOWN_AT_ONCE = 8;

/**
 * @param {View} view
 * @returns {string}
 */
function jobFacts(view) {
  const { job } = view;
  const ranks = job.ranks.length ? ` (${rangeList(job.ranks, MOST_LISTED_RANGES)})` : "";
  return [
    view.extras.by_rank && job.process_count > 1
      ? counted(job.process_count, "rank") + ranks
      : counted(job.process_count, "process"),
    counted(job.thread_count, "thread"),
    job.hosts.length > 1 ? counted(job.hosts.length, "host") : isolatedText(job.hosts[0] ?? ""),
    isolatedText(job.started ?? ""),
    job.command === null ? "from upstream PAPI" : `job ${isolatedText(job.id)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Quantity} event
 * @returns {HTMLElement}
 */
function eventChip({ name, label, coverage, scope, quantity, type }) {
  return labelChip(
    name,
    label,
    coverage < 1 ? `counted for as little as ${percent(coverage)} of the time` : "",
    scope === "thread" ? "" : `of the whole ${scope}`,
    quantity === "level" ? "level" : type === "instant" ? "instant" : "",
  );
}

/**
 * @param {View} view
 * @param {JobReport} report
 * @returns {string[][]} A word and a sentence for each.
 */
function notices(view, report) {
  const { job } = view;
  const list = [
    ...report.bad_files.map((file) => ["Left out", `${file.path}: ${file.problem}`]),
    ...view.extras.problems,
    ...job.metrics
      .filter((metric) => metric.unavailable)
      .map((metric) => ["No metric", `${metric.name}: ${metric.unavailable}`]),
    ...job.metrics
      .filter((metric) => metric.left_out)
      .map((metric) => ["Incomplete", `${metric.name}: without ${metric.left_out}`]),
  ];
  if (job.events.some((event) => event.label === "simulated" || event.label === "modelled"))
    list.push(["Simulated", "Times include the simulator's own work."]);
  return list;
}

/**
 * @param {View} view
 * @param {JobReport} report
 */
function drawOverview(view, report) {
  const title = isolatedCommand(view.job.command ?? view.job.id);
  const isAlone = byId("top").childElementCount === 0;
  if (isAlone) document.title = `${title} · papi report`;
  const events = view.job.events.filter(({ name }) => name !== WALL_TIME && name !== CLOCK_TICKS);
  const list = make("ul", "notices");
  for (const notice of notices(view, report)) list.append(remarkItem(notice));
  const count = list.childElementCount;
  byId("overview").replaceChildren(
    make(isAlone ? "h1" : "h3", "", title),
    make("p", "hint", jobFacts(view)),
    make("ul", "events", ...events.map(eventChip)),
    count > NOTICES_SHOWN_AT_ONCE
      ? make("details", "", make("summary", "", counted(count, "warning")), list)
      : list,
  );
}
