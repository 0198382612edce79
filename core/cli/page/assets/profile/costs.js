// The columns of costs that the tables of functions, lines, libraries and processes share.

/**
 * @param {ProfileEvent} event
 * @returns {string}
 */
function eventTitle({ name, label }) {
  return withCaveat(isolatedText(name), label);
}

/**
 * @param {ProfileEvent} event
 * @param {?number} value
 * @returns {?number}
 */
function shareOfRun({ total }, value) {
  return value === null || !total ? null : value / total;
}

/**
 * @param {ProfileEvent} event
 * @param {?(number | bigint)} value
 * @returns {string} With all its digits, unless it is a time or comes from samples.
 */
function costText(event, value) {
  if (value === null) return UNKNOWN;
  const isRounded = event.unit === "ns" || event.samples;
  return isRounded ? amount(event, Number(value)) : exactAmount({}, value);
}

/**
 * @param {ProfileEvent[]} events
 * @param {?EventValues} values
 * @returns {string[]} The exact value of each.
 */
function costLines(events, values) {
  return events.flatMap((event) => {
    const value = exactly(values, event.name);
    if (value === null) return [];
    const share = event.total ? `, ${percent(Number(value) / event.total)} of the run` : "";
    return [`${eventTitle(event)}: ${fullAmount(event, value)}${share}`];
  });
}

/**
 * @template {Costs} Row
 * @param {ProfileView} view
 * @param {(row: Row) => string} title Of a row's tooltip.
 * @param {number} [whole] Of which the shares are, if not of the run.
 * @returns {Column<Row>[]}
 */
function costColumns({ profile, event }, title, whole = event.total ?? 0) {
  const key = (/** @type {Row} */ row) => row.values[event.name] ?? null;
  const tip = (/** @type {Row} */ row) => [title(row), ...costLines(profile.events, row.values)];
  const share = (/** @type {?number} */ value) => (value && whole ? shareCell(value / whole) : "");
  const unit = [event.unit === "ns" ? "" : event.unit, caveat(event.label)];
  return [
    { heading: "Share", className: "cost-share", key, cell: (row) => share(key(row)), tip },
    {
      heading: event.unit === "ns" ? "Time" : "Count",
      unit: unit.filter(Boolean).join(", "),
      hint: eventTitle(event),
      key,
      cell: (row) => (key(row) ? costText(event, exactly(row.values, event.name)) : ""),
      tip,
    },
  ];
}

/**
 * @template {Costs} Row
 * @param {Row[]} rows
 * @returns {Column<Row>[]} None if no row has flops.
 */
function flopColumns(rows) {
  if (!rows.some(({ flops }) => flopCount(flops))) return [];
  const tip = (/** @type {Row} */ { flops }) => flopTip(flops);
  return [
    {
      heading: "Flops",
      unit: "simulated",
      className: "first",
      key: ({ flops }) => flopCount(flops) || null,
      cell: ({ flops }) => (flopCount(flops) ? shortNumber(flopCount(flops)) : ""),
      tip,
    },
    {
      heading: "Vector width",
      unit: "simulated",
      hint: "The flops by width and precision. Scalar ones are hatched.\nIt sorts by scalar flops.",
      className: "flop-widths",
      key: ({ flops }) => (flopCount(flops) ? flopCount(flops, "scalar") : null),
      cell: ({ flops }) => flopMix(flops),
      tip,
    },
  ];
}

/**
 * @template {Costs} Row
 * @param {Row[]} rows
 * @param {ProfileEvent} event
 * @returns {Row[]} A copy.
 */
function mostCostlyFirst(rows, { name }) {
  return [...rows].sort((a, b) => (b.values[name] ?? 0) - (a.values[name] ?? 0));
}

/**
 * @template Row
 * @param {Omit<Table<Row>, "rowKey">} table Whose rows are in their first order.
 * @param {Row[]} everyRow Shown or not, in an order that never changes.
 * @returns {HTMLElement[]}
 */
function costTable(table, everyRow) {
  const rows = sortedRows(table.rows, table.columns, table.state.order);
  const positions = new Map(everyRow.map((row, index) => [row, index]));
  return sortableTable({ ...table, rows, rowKey: (row) => positions.get(row) ?? -1 });
}
