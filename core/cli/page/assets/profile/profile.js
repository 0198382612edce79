// A profile: what counted and what stands out, and then its tables, as the reader chooses.

/** @type {?ProfileView} The one that the page shows, to which the roofline links. */
let shownProfile = null;

/** @returns {TableState} */
function firstTableState() {
  return { order: null, mostRows: ROWS_AT_ONCE };
}

/**
 * @param {ProfileEvent} event
 * @returns {HTMLElement}
 */
function profileEventChip(event) {
  const { name, label, cause, samples, lost_samples } = event;
  if (cause) return labelChip(name, null, "not counted");
  const sampled = samples ? ` from ${counted(samples, "sample")}` : "";
  const lost = lost_samples ? `, ${exactAmount({}, lost_samples)} lost` : "";
  return labelChip(name, label, costText(event, exactly(event, "total")) + sampled + lost);
}

/**
 * Shows its lines, and scrolls no further than it takes to see their beginning.
 * @param {ProfileView} view
 * @param {ProfileFunction} target
 */
function openFunction(view, target) {
  const { source } = view.parts;
  view.opened = target;
  view.tables.lines = firstStateOfLines(target);
  keepingFocus(() => {
    drawFunctions(view);
    drawSource(view);
  });
  scrollToHottestLine(view);
  const { top, bottom } = source.getBoundingClientRect();
  const hidden = Math.min(bottom, top + 0.45 * innerHeight) - innerHeight;
  scrollBy(0, top < 0 ? top : Math.max(hidden, 0));
}

/** @param {ProfileView} view */
function drawCostTables(view) {
  drawFunctions(view);
  drawSource(view);
  drawOwners(view);
}

/**
 * @param {ProfileView} view
 * @param {ProfileEvent[]} events Those that were counted.
 * @returns {HTMLElement}
 */
function profileControls(view, events) {
  const showTop = () => view.parts.functions.querySelector(".scroller")?.scrollTo({ top: 0 });
  const search = searchBox("Search", (matches) => {
    view.matches = matches;
    view.tables.functions.mostRows = ROWS_AT_ONCE;
    drawFunctions(view);
    // The table gets its earlier place back once this returns.
    queueMicrotask(showTop);
  });
  search.querySelector("input")?.setAttribute("placeholder", "function, file or library");
  const choice = menu("Event", events.map(eventTitle), 0, (index) => {
    view.event = events[index];
    drawCostTables(view);
    queueMicrotask(showTop);
    queueMicrotask(() => scrollToHottestLine(view));
  });
  return make("div", "controls", search, events.length > 1 ? choice : "");
}

/**
 * @param {HTMLElement} section
 * @param {Profile} profile
 */
function drawProfile(section, profile) {
  section.replaceChildren(
    make("ul", "events", ...profile.events.map(profileEventChip)),
    warningList(profile.warnings),
    make("ul", "findings", ...profile.findings.map(remarkItem)),
    flopOverview(profile.flops),
  );
  const events = profile.events.filter(({ cause }) => !cause);
  if (!events.length || !profile.functions.length)
    return section.append(make("p", "empty", "No function has any count."));

  /** @type {ProfileView} */
  const view = {
    profile,
    event: events[0],
    matches: null,
    opened: profile.functions[0],
    tables: {
      functions: firstTableState(),
      lines: firstStateOfLines(profile.functions[0]),
      objects: firstTableState(),
      processes: firstTableState(),
    },
    parts: {
      functions: make("section", "functions"),
      source: described(make("section", "source"), { tabindex: -1 }),
      owners: make("div", "owners"),
    },
  };
  section.append(profileControls(view, events), ...Object.values(view.parts));
  drawCostTables(view);
  scrollToHottestLine(view);
  shownProfile = view;
}
