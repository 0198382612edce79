// The table of functions.

const LONGEST_LISTED_NAME = 48;

/**
 * @param {ProfileFunction} target
 * @returns {(Node | string)[]}
 */
function functionTip(target) {
  return [isolated(shortName(target.name, 600)), sourcePlace(target)];
}

/**
 * @param {ProfileView} view
 * @param {ProfileFunction} target
 * @returns {HTMLElement}
 */
function functionCell(view, target) {
  const opener = button("", "", () => openFunction(view, target));
  opener.append(isolated(shortName(target.name, LONGEST_LISTED_NAME)));
  if (target.inlined_into.length) opener.append(" ", make("small", "tag", "inlined"));
  if (target.parallel) opener.append(" ", make("small", "tag", "OpenMP"));
  return opener;
}

/**
 * @param {ProfileView} view
 * @returns {Column<ProfileFunction>}
 */
function withInlinedColumn({ profile, event }) {
  const heading = "With inlined";
  const key = (/** @type {ProfileFunction} */ row) => row.with_inlined[event.name] ?? null;
  return {
    heading,
    className: "first",
    hint: "The share of a function together with all that was inlined into it.",
    unit: caveat(event.label),
    key,
    cell: (row) => (key(row) ? percent(shareOfRun(event, key(row))) : ""),
    tip: (row) => [heading, ...costLines(profile.events, row.with_inlined)],
  };
}

/**
 * @param {ProfileView} view
 * @returns {Column<ProfileFunction>[]}
 */
function functionColumns(view) {
  const { functions } = view.profile;
  const title = (/** @type {ProfileFunction} */ { name }) => isolatedText(shortName(name, 120));
  return [
    {
      heading: "Function",
      className: "name",
      key: ({ name }) => name,
      cell: (row) => functionCell(view, row),
      tip: functionTip,
    },
    ...costColumns(view, title),
    ...flopColumns(functions),
    ...(functions.some((each) => each.inlined_into.length) ? [withInlinedColumn(view)] : []),
    {
      heading: "Place",
      className: "words first",
      hint: "Its source file, or else its library.",
      key: (row) => shortPlace(row) || row.object,
      cell: (row) => shortPlace(row) || isolated(shortName(row.object, 32)),
      tip: (row) => [isolated(row.object), sourcePlace(row)],
    },
  ];
}

/** @param {ProfileView} view */
function drawFunctions(view) {
  const { profile, event, matches } = view;
  const found = profile.functions.filter(
    ({ name, object, file }) => matches?.(`${name} ${object} ${file ?? ""}`) ?? true,
  );
  const sum = found.reduce((total, { values }) => total + (values[event.name] ?? 0), 0);
  const all = counted(profile.functions.length, "function");
  const hint = matches
    ? `Found ${exactAmount({}, found.length)} of ${all}, ` +
      `with ${percent(shareOfRun(event, sum))} of the run.`
    : `The own costs of ${all}. Choose one to see its lines.`;
  const title = `${eventTitle(event)} by function`;
  /** @type {Omit<Table<ProfileFunction>, "rowKey">} */
  const table = {
    key: "functions",
    title,
    columns: functionColumns(view),
    rows: mostCostlyFirst(found, event),
    state: view.tables.functions,
    redraw: () => drawFunctions(view),
    decorate: (element, row) => described(element, { "aria-selected": row === view.opened }),
  };
  view.parts.functions.replaceChildren(
    sectionHeading(title, hint),
    ...(found.length ? costTable(table, profile.functions) : []),
  );
}
