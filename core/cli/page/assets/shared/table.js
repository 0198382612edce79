// A table whose headings sort it and stay in view, and whose cells the arrow keys reach.

const ROWS_AT_ONCE = 500;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} heading Unique within the table.
 * @property {(row: Row) => ?(number | string)} key By which it sorts.
 * @property {(row: Row) => Node | string} cell
 * @property {(row: Row) => ?(Node | string)[]} [tip]
 * @property {Node | string} [footer] Its cell in the last row, which no sorting moves.
 * @property {string} [footerTip]
 * @property {string} [unit]
 * @property {string} [hint]
 * @property {string} [className] "name" stays in view at the left, "words" is aligned to the left,
 *     and "first" begins a group.
 */

/** @typedef {?{heading: string, sign: number}} Order */

/**
 * @template Row
 * @typedef {object} Table
 * @property {string} key Unique within the page.
 * @property {string} title For a screen reader.
 * @property {Column<Row>[]} columns
 * @property {Row[]} rows In the order in which they are shown.
 * @property {(row: Row) => string | number} rowKey The same for a row in every redraw.
 * @property {{order: Order, mostRows: number}} state The table changes it, and then redraws.
 * @property {() => void} redraw
 * @property {(element: HTMLTableRowElement, row: Row) => void} [decorate]
 * @property {boolean} [isTree]
 */

const naturalOrder = new Intl.Collator("en", { numeric: true });

/**
 * What has no value comes last, in either direction.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {Order} order
 * @returns {Row[]} A copy.
 */
function sortedRows(rows, columns, order) {
  const column = columns.find(({ heading }) => heading === order?.heading);
  if (!column || !order) return [...rows];
  return rows
    .map((row) => ({ row, key: column.key(row) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return order.sign * (typeof a === "number" ? a - Number(b) : naturalOrder.compare(a, `${b}`));
    })
    .map(({ row }) => row);
}

/**
 * @param {number} share
 * @returns {HTMLElement}
 */
function shareBar(share) {
  const bar = make("span", "bar");
  bar.style.setProperty("--share", `${100 * clamp(share, 0, 1)}%`);
  return bar;
}

/**
 * @param {?number} share
 * @returns {Node | string}
 */
function shareCell(share) {
  return share === null ? UNKNOWN : make("span", "", percent(share), shareBar(share));
}

/**
 * A click sorts, a second one reverses, and a third returns to the first order.
 * @template Row
 * @param {Table<Row>} table
 * @param {Column<Row>} column
 * @returns {HTMLElement}
 */
function headingCell({ key, state, redraw }, { heading, className = "", unit, hint }) {
  const firstSign = /\b(name|words)\b/.test(className) ? 1 : -1;
  const sign = state.order?.heading === heading ? state.order.sign : 0;
  const sorter = button("", heading, () => {
    state.order = sign === -firstSign ? null : { heading, sign: sign ? -sign : firstSign };
    keepingFocus(redraw);
    byKey(document.body, key)?.scrollTo({ top: 0 });
  });
  sorter.append(make("small", "", unit ?? ""));
  const cell = make("th", className, keyed(sorter, `${key} heading ${heading}`));
  if (sign) cell.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  return withTip(cell, () => (hint ? [heading, ...hint.split("\n")] : null));
}

/**
 * @template Row
 * @param {Table<Row>} table
 * @param {Row} row
 * @returns {HTMLTableRowElement}
 */
function tableRow({ columns, decorate }, row) {
  const element = make("tr", "");
  for (const { className = "", cell, tip } of columns) {
    const child = element.appendChild(make("td", className, cell(row)));
    if (tip) withTip(child, () => tip(row));
  }
  decorate?.(element, row);
  return element;
}

/**
 * A cell that has a button leaves the focus to it.
 * @template Row
 * @param {Table<Row>} table
 * @param {HTMLTableElement} element
 */
function reachCells({ key, columns, rows, rowKey }, element) {
  const lines = [...element.tBodies[0].rows, ...(element.tFoot?.rows ?? [])];
  const items = lines.flatMap((line, index) => {
    const name = line.parentNode === element.tFoot ? "footer" : rowKey(rows[index]);
    return [...line.cells].map((cell, column) =>
      keyed(cell.querySelector("button") ?? cell, `${key} ${name} ${columns[column].heading}`),
    );
  });
  const size = { rows: lines.length, columns: columns.length };
  arrowGroup(keyed(element, `${key} cells`), items, (index, event) => {
    const cell = { row: Math.floor(index / size.columns), column: index % size.columns };
    const next = stepInGrid(cell, size, event);
    return next && next.row * size.columns + next.column;
  });
}

/**
 * Keeps a cell that gets the focus from lying under the headings or the names.
 * @param {HTMLElement} scroller
 * @param {Element} focused
 */
function padForStickyCells(scroller, focused) {
  const size = (/** @type {string} */ selector) =>
    focused.closest(selector) ? null : scroller.querySelector(selector)?.getBoundingClientRect();
  scroller.style.scrollPaddingTop = `${size("thead")?.height ?? 0}px`;
  scroller.style.scrollPaddingLeft = `${size(".name")?.width ?? 0}px`;
}

/**
 * @template Row
 * @param {Table<Row>} table
 * @returns {HTMLElement[]} The table, and a button if it has more rows than it shows.
 */
function sortableTable(table) {
  const { key, title, columns, rows, state } = table;
  const shown = rows.slice(0, state.mostRows);
  const element = make(
    "table",
    "",
    make("thead", "", make("tr", "", ...columns.map((column) => headingCell(table, column)))),
    make("tbody", "", ...shown.map((row) => tableRow(table, row))),
  );
  if (columns.some(({ footer }) => footer)) {
    const cells = columns.map(({ className = "", footer = "", footerTip }) =>
      withTip(make("td", className, footer), () => (footerTip ? [footerTip] : null)),
    );
    element.append(make("tfoot", "", make("tr", "", ...cells)));
  }
  described(element, { role: table.isTree ? "treegrid" : "grid", "aria-label": title });
  reachCells(table, element);
  const scroller = keyed(make("div", "scroller", element), key);
  scroller.addEventListener("focusin", ({ target }) =>
    padForStickyCells(scroller, /** @type {Element} */ (target)),
  );
  if (shown.length === rows.length) return [scroller];

  const rest = wholeNumbers.format(rows.length - shown.length);
  const more = button("plain", `Show more (${rest} left)`, () => {
    state.mostRows *= 2;
    keepingFocus(table.redraw, { mayMove: true });
    const firstNew = `${key} ${table.rowKey(rows[shown.length])} ${columns[0].heading}`;
    byKey(document.body, firstNew)?.focus();
  });
  return [scroller, more];
}
