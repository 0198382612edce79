// Which regions the tables and the heat map list, and in which order.

const INDENTED_LEVELS = 24;

/**
 * @typedef {object} Listing
 * @property {Branch[]} rows
 * @property {boolean} isSorted By the reader.
 */

/**
 * @param {Region[]} regions Depth first.
 * @returns {Branch[]} In the same order.
 */
function growTree(regions) {
  /** @type {Branch[]} */
  const latestAtDepth = [];
  return regions.map((region, position) => {
    const parent = latestAtDepth[region.depth - 1] ?? null;
    const branch = Object.assign(region, { position, parent, children: [] });
    parent?.children.push(branch);
    return (latestAtDepth[region.depth] = branch);
  });
}

/**
 * Names are tried first, since a path also matches for every region inside the one that is meant.
 * @param {Branch[]} branches
 * @param {(name: string) => boolean} matches
 * @returns {Search}
 */
function searchRegions(branches, matches) {
  const named = branches.filter(({ name }) => matches(name));
  const found = new Set(named.length ? named : branches.filter(({ path }) => matches(path)));
  /** @type {Set<Branch>} */
  const kept = new Set(found);
  for (const { parent } of kept) if (parent) kept.add(parent);
  return { found, kept, folded: new Set() };
}

/**
 * A search unfolds everything that it finds, and its end restores the earlier folds.
 * @param {View} view
 * @returns {Set<Branch>}
 */
function foldedIn(view) {
  return view.search?.folded ?? view.folded;
}

/**
 * @param {View} view
 * @param {Branch[]} branches
 * @returns {Branch[]} Those that were found, or lead to one that was.
 */
function keptOf({ search }, branches) {
  return search ? branches.filter((branch) => search.kept.has(branch)) : branches;
}

/**
 * @param {View} view
 * @returns {boolean}
 */
function showsTree(view) {
  return !view.isList && view.roots.length < view.branches.length;
}

/**
 * @param {View} view
 * @param {Column<Branch>[]} columns
 * @returns {Listing}
 */
function listRegions(view, columns) {
  const { order } = view.table;
  const isSorted = columns.some(({ heading }) => heading === order?.heading);
  if (view.isList) {
    const heading = view.quantity.type === "instant" ? "Highest" : "Exclusive";
    const rows = [...(view.search?.found ?? view.branches)];
    return { rows: sortedRows(rows, columns, isSorted ? order : { heading, sign: -1 }), isSorted };
  }
  const lastFirst = (/** @type {Branch[]} */ branches) =>
    sortedRows(keptOf(view, branches), columns, order).reverse();
  const [rows, pending] = [/** @type {Branch[]} */ ([]), lastFirst(view.roots)];
  for (let branch; (branch = pending.pop()); ) {
    rows.push(branch);
    if (!foldedIn(view).has(branch))
      for (const child of lastFirst(branch.children)) pending.push(child);
  }
  return { rows, isSorted };
}

/**
 * In a list, it also names the caller.
 * @param {View} view
 * @param {Branch} branch
 * @returns {HTMLElement}
 */
function regionLabel(view, branch) {
  const isContext = view.search && !view.search.found.has(branch);
  const label = make("span", isContext ? "region context" : "region", isolated(branch.name));
  if (view.isList && branch.parent)
    label.append(make("span", "context", " in ", isolated(branch.parent.name)));
  return label;
}

/**
 * @param {View} view
 * @param {Branch} branch
 * @returns {number}
 */
function indentOf(view, { depth }) {
  return view.isList ? 0 : Math.min(depth - 1, INDENTED_LEVELS);
}
