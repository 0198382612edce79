// The costs of each library, and of each process or rank.

/**
 * @param {ProfileObject} object
 * @returns {string}
 */
function objectNote({ problem, has_symbols, has_lines }) {
  return isolatedProse(
    problem ?? (!has_symbols ? "no symbols" : !has_lines ? "no source lines" : ""),
  );
}

/**
 * @param {ProfileView} view
 * @returns {Column<ProfileObject>[]}
 */
function objectColumns(view) {
  /** @type {Column<ProfileObject>[]} */
  const columns = [
    {
      heading: "File",
      className: "name",
      key: ({ name }) => name,
      cell: ({ name }) => isolated(name),
      tip: ({ name, path }) => [isolatedPath(path ?? name)],
    },
    ...costColumns(view, (/** @type {ProfileObject} */ { name }) => isolatedText(name)),
  ];
  if (view.profile.objects.some(objectNote))
    columns.push({ heading: "Note", className: "words", key: objectNote, cell: objectNote });
  return columns;
}

/**
 * @param {ProfileView} view
 * @returns {Column<ProfileProcess>[]}
 */
function processColumns(view) {
  const title = (/** @type {ProfileProcess} */ { name, rank }) =>
    (rank === null ? "" : `rank ${rank}: `) + isolatedText(name);
  /** @type {(heading: string, name: "pid" | "thread_count") => Column<ProfileProcess>} */
  const numbers = (heading, name) => ({
    heading,
    key: (row) => row[name],
    cell: (row) => `${row[name] ?? UNKNOWN}`,
  });
  return [
    { heading: "Process", className: "name", key: title, cell: title, tip: (row) => [title(row)] },
    ...costColumns(view, title),
    numbers("Threads", "thread_count"),
    numbers("Pid", "pid"),
  ];
}

/**
 * @template {Costs} Row
 * @param {ProfileView} view
 * @param {"objects" | "processes"} key
 * @param {string} noun
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @returns {HTMLElement}
 */
function ownerSection(view, key, noun, rows, columns) {
  const title = `${eventTitle(view.event)} by ${noun}`;
  const [state, redraw] = [view.tables[key], () => drawOwners(view)];
  const table = { key, title, columns, rows: mostCostlyFirst(rows, view.event), state, redraw };
  return make("section", key, sectionHeading(title, ""), ...costTable(table, rows));
}

/** @param {ProfileView} view */
function drawOwners(view) {
  const { objects, processes } = view.profile;
  const noun = processes.some(({ rank }) => rank !== null) ? "rank" : "process";
  view.parts.owners.replaceChildren(
    ownerSection(view, "objects", "library", objects, objectColumns(view)),
    processes.length ? ownerSection(view, "processes", noun, processes, processColumns(view)) : "",
  );
}
