// The regions as tables, with the controls that search, fold and flatten them.

/**
 * @param {View} view
 * @param {Branch} branch
 * @returns {Node | string}
 */
function foldingArrow(view, branch) {
  if (view.isList || keptOf(view, branch.children).length === 0) return "";
  const folded = foldedIn(view);
  const toggle = button("toggle", "", () => {
    if (!folded.delete(branch)) folded.add(branch);
    keepingFocus(() => drawRegions(view));
  });
  return described(toggle, {
    "aria-expanded": !folded.has(branch),
    "aria-label": `Regions inside ${isolatedText(branch.name)}`,
  });
}

/**
 * Those with which both tables begin.
 * @param {View} view
 * @returns {Column<Branch>[]}
 */
function namingColumns(view) {
  return [
    {
      heading: "Region",
      className: "name",
      key: ({ name }) => name,
      cell: (branch) => make("span", "", foldingArrow(view, branch), regionLabel(view, branch)),
      tip: ({ path }) => [isolatedPath(path)],
    },
    {
      heading: "Calls",
      key: ({ calls }) => calls,
      cell: (branch) => wholeNumbers.format(exactly(branch, "calls") ?? 0),
    },
  ];
}

/**
 * A narrow window has room for few columns beside the name, so the totals come first there.
 * @param {View} view
 * @returns {Column<Branch>[]}
 */
function treeColumns(view) {
  const [name, calls] = namingColumns(view);
  const [extents, totals] = [[calls, ...extentColumns(view)], totalColumns(view)];
  return [
    totals.some(({ footer }) => footer) ? { ...name, footer: OUTSIDE_REGIONS } : name,
    ...(narrowWindow.matches ? [...totals, ...extents] : [...extents, ...totals]),
    ...balanceColumns(view),
    ...waitingColumns(view),
    ...metricColumns(view),
  ];
}

/**
 * @param {View} view
 * @returns {string}
 */
function treeHint(view) {
  const values = view.branches.map((region) => region.values[view.quantity.name]);
  const sentences = ["A heading sorts, and the arrow keys move among the cells."];
  if (values.some((value) => value.partial))
    sentences.push("* leaves out calls or threads that were not counted.");
  if (values.some((value) => value.lower_bound))
    sentences.push("≥ is too low unless the threads ran the region at the same time.");
  if (view.isList && new Set(view.branches.map(({ name }) => name)).size < view.branches.length)
    sentences.push("papi report --flat sums each region over its callers.");
  return sentences.join(" ");
}

/**
 * @param {View} view
 * @param {{key: string, title: string, columns: Column<Branch>[], rows: Branch[]}} contents
 * @returns {HTMLElement[]}
 */
function regionTable(view, contents) {
  const isTree = showsTree(view);
  return sortableTable({
    ...contents,
    isTree,
    rowKey: ({ position }) => position,
    state: view.table,
    redraw: () => drawRegions(view),
    decorate(row, branch) {
      if (!isTree) return;
      row.cells[0].style.setProperty("--level", `${indentOf(view, branch)}`);
      row.setAttribute("aria-level", `${branch.depth}`);
    },
  });
}

/**
 * Draws the totals, the heat map, and the single calls if there is something to tell of them.
 * @param {View} view
 */
function drawRegions(view) {
  const [columns, costs] = [treeColumns(view), callColumns(view)];
  const listing = listRegions(view, [...columns, ...costs]);
  const { rows } = listing;
  const title = `${quantityTitle(view)} by ${view.job.flat ? "region" : "call path"}`;
  byId("tree-heading").replaceChildren(sectionHeading(title, treeHint(view)));
  byId("tree-table").replaceChildren(
    ...regionTable(view, { key: "tree", title, columns, rows }),
    make("ul", "footnotes hint", ...guideOf(view).footnotes.map(remarkItem)),
  );
  drawHeatMap(view, listing);

  const calls = { key: "calls", title: `${quantityTitle(view)} per call`, rows };
  byId("calls").hidden = costs.length === 0 || rows.length === 0;
  if (byId("calls").hidden) return byId("calls").replaceChildren();
  byId("calls").replaceChildren(
    sectionHeading(calls.title, "The trend runs from a region's first calls to its last."),
    ...regionTable(view, { ...calls, columns: [...namingColumns(view), ...costs] }),
  );
}

/**
 * They last as long as the job is shown, so that no redraw disturbs the typing.
 * @param {View} view
 */
function drawTreeControls(view) {
  const { branches } = view;
  const status = described(make("span", "hint"), { role: "status" });
  const relist = () => {
    view.table.mostRows = ROWS_AT_ONCE;
    for (const scroller of byId("report").querySelectorAll(".scroller")) scroller.scrollTop = 0;
    keepingFocus(() => drawRegions(view));
  };
  const search = searchBox("Search", (matches) => {
    view.search = matches && searchRegions(branches, matches);
    const count = view.search && wholeNumbers.format(view.search.found.size);
    status.textContent = count ? `Found ${count} of ${counted(branches.length, "region")}.` : "";
    relist();
  });
  const folding = [
    button("plain", "Fold all", () => {
      for (const branch of branches) foldedIn(view).add(branch);
      relist();
    }),
    button("plain", "Unfold all", () => {
      foldedIn(view).clear();
      relist();
    }),
  ];
  const layout = menu("Layout", ["tree", "flat list"], 0, (index) => {
    view.isList = index === 1;
    for (const control of folding) control.hidden = view.isList;
    relist();
  });
  byId("tree-controls").replaceChildren(
    ...(branches.length > 1 ? [search] : []),
    ...(showsTree(view) ? [layout, ...folding] : []),
    status,
  );
}
