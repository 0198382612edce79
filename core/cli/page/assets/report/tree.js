// The call tree as a table, whose headings sort the children of each region.

const INDENTED_LEVELS = 24;

/**
 * @param {Region[]} regions Depth first.
 * @returns {Branch[]}
 */
function growTree(regions) {
  /** @type {Branch[][]} */
  const childrenAtDepth = [[]];
  for (const region of regions) {
    const branch = { region, children: [], isOpen: true };
    childrenAtDepth[region.depth - 1].push(branch);
    childrenAtDepth[region.depth] = branch.children;
  }
  return childrenAtDepth[0];
}

/**
 * What has no value comes last, in either direction.
 * @param {Branch[]} branches
 * @param {RegionColumn | undefined} column
 * @param {number} sign
 * @returns {Branch[]}
 */
function sortedBranches(branches, column, sign) {
  if (!column) return [...branches];
  return [...branches].sort((left, right) => {
    const [a, b] = [column.key(left.region), column.key(right.region)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : naturalOrder.compare(a, `${b}`));
  });
}

/**
 * A click sorts, a second one reverses, and a third returns to the program's order.
 * @param {View} view
 * @param {RegionColumn} column
 * @param {() => void} redraw
 * @returns {HTMLElement}
 */
function treeHeading(view, column, redraw) {
  const { heading } = column;
  const firstSign = column.className === "name" || column.className === "words" ? 1 : -1;
  const sign = view.order?.heading === heading ? view.order.sign : 0;
  const sorter = button("", heading, () => {
    view.order = sign === -firstSign ? null : { heading, sign: sign ? -sign : firstSign };
    redraw();
  });
  sorter.append(make("small", "", column.unit ?? ""));
  const cell = make("th", column.className ?? "", sorter);
  cell.title = column.hint ?? "";
  if (sign) cell.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  return cell;
}

/**
 * @param {Branch} branch
 * @param {RegionColumn[]} columns
 * @param {() => void} redraw
 * @returns {HTMLElement}
 */
function treeRow(branch, columns, redraw) {
  const { region } = branch;
  const cells = columns.map((column) => make("td", column.className ?? "", column.cell(region)));
  cells[0].title = visible(region.path);
  cells[0].style.setProperty("--level", `${Math.min(region.depth - 1, INDENTED_LEVELS)}`);
  if (branch.children.length) {
    const toggle = button("toggle", "", () => {
      branch.isOpen = !branch.isOpen;
      redraw();
    });
    toggle.setAttribute("aria-expanded", `${branch.isOpen}`);
    toggle.setAttribute("aria-label", `Regions inside ${visible(region.name)}`);
    cells[0].prepend(toggle);
  }
  return make("tr", "", ...cells);
}

/**
 * @param {View} view
 * @returns {string}
 */
function treeHint(view) {
  const values = view.job.regions.map((region) => region.values[view.quantity.name]);
  const sentences = ["Click a heading to sort."];
  if (values.some((value) => value.partial))
    sentences.push("* leaves out calls or threads that were not counted.");
  if (values.some((value) => value.lower_bound))
    sentences.push("≥ is too low unless the threads ran the region at the same time.");
  return sentences.join(" ");
}

/**
 * @param {View} view
 * @param {HTMLElement} section
 * @param {RegionColumn[]} figures
 * @param {number} mostRows
 * @returns {(Node | string)[]} The table, and a button if it has more rows.
 */
function treeTable(view, section, figures, mostRows) {
  const redraw = () => keepingPlace(section, () => drawTree(view, mostRows));
  const columns = [...NAMING_COLUMNS, ...figures];
  const sorter = columns.find((column) => column.heading === view.order?.heading);
  const lastFirst = (/** @type {Branch[]} */ branches) =>
    sortedBranches(branches, sorter, view.order?.sign ?? 0).reverse();

  const body = make("tbody", "");
  const pending = lastFirst(view.roots);
  for (let count = 0, branch; count < mostRows && (branch = pending.pop()); count++) {
    body.append(treeRow(branch, columns, redraw));
    if (branch.isOpen) for (const child of lastFirst(branch.children)) pending.push(child);
  }

  const foot = make("tfoot", "");
  if (view.job.whole_run[view.quantity.name] && figures.some((column) => column.outside)) {
    const cells = columns.map((column) => make("td", column.className ?? "", column.outside ?? ""));
    foot.append(make("tr", "", ...cells));
  }

  const head = make("tr", "", ...columns.map((column) => treeHeading(view, column, redraw)));
  return [
    make("div", "scroller", make("table", "", make("thead", "", head), body, foot)),
    pending.length ? button("plain", "Show more regions", () => drawTree(view, 2 * mostRows)) : "",
  ];
}

/**
 * Draws the totals, and the single calls if there is something to tell of them.
 * @param {View} view
 * @param {number} [mostRows]
 */
function drawTree(view, mostRows = ROWS_AT_ONCE) {
  const [tree, calls] = [byId("tree"), byId("calls")];
  const title = quantityTitle(view);
  tree.replaceChildren(
    sectionHeading(`${title} by ${view.job.flat ? "region" : "call path"}`, treeHint(view)),
    ...treeTable(view, tree, treeColumns(view), mostRows),
    make("ul", "footnotes hint", ...guideOf(view).footnotes.map(remarkItem)),
  );
  const columns = callColumns(view);
  calls.hidden = columns.length === 0;
  if (calls.hidden) return calls.replaceChildren();
  calls.replaceChildren(
    sectionHeading(`${title} per call`, "The trend runs from a region's first calls to its last."),
    ...treeTable(view, calls, columns, mostRows),
  );
}

/**
 * Redraws the section without moving the keyboard's focus or the table's scrolling.
 * @param {HTMLElement} section
 * @param {() => void} draw
 */
function keepingPlace(section, draw) {
  const buttons = () => [...section.querySelectorAll("button")];
  const scroller = () => /** @type {Element} */ (section.querySelector(".scroller"));
  const focused = buttons().findIndex((element) => element === document.activeElement);
  const { scrollLeft } = scroller();
  draw();
  scroller().scrollLeft = scrollLeft;
  buttons()[focused]?.focus({ preventScroll: true });
}
