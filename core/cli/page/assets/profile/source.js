// One function: its full name, what it has to do with others, and its source lines.

const MOST_NAMED_RELATIVES = 12;

/**
 * @param {ProfileView} view
 * @param {string} word
 * @param {ProfileFunction[]} relatives
 * @returns {HTMLElement | string}
 */
function relativesItem(view, word, relatives) {
  if (!relatives.length) return "";
  const shown = mostCostlyFirst(relatives, view.event).slice(0, MOST_NAMED_RELATIVES);
  const links = shown.map((relative) => {
    const name = isolatedText(shortName(relative.name, LONGEST_LISTED_NAME));
    const link = button("link", name, () => openFunction(view, relative));
    return withTip(link, () => functionTip(relative));
  });
  const rest = relatives.length - shown.length;
  const list = make("span", "relatives", ...links, rest ? `and ${rest} more` : "");
  return make("li", "", make("b", "", word), list);
}

/**
 * @param {ProfileView} view
 * @returns {HTMLElement}
 */
function functionFacts(view) {
  const { profile, event, opened } = view;
  const neighbours = profile.functions.filter(({ object }) => object === opened.object);
  const hosts = new Set(opened.inlined_into);
  const fact = (/** @type {string} */ word, /** @type {string[]} */ lines) => {
    const text = make("span", "", ...lines.map((line) => make("div", "", line)));
    return lines.length ? make("li", "", make("b", "", word), text) : "";
  };
  const hasInlined = opened.with_inlined[event.name] !== opened.values[event.name];
  return make(
    "ul",
    "footnotes hint",
    fact("Own", costLines(profile.events, opened.values)),
    fact("With inlined", hasInlined ? costLines([event], opened.with_inlined) : []),
    fact("In OpenMP", costLines([event], opened.parallel)),
    relativesItem(
      view,
      "Inlined into",
      neighbours.filter(({ name }) => hosts.has(name)),
    ),
    relativesItem(
      view,
      "Inlines",
      neighbours.filter((each) => each.inlined_into.includes(opened.name)),
    ),
  );
}

/**
 * @param {ProfileView} view
 * @param {ProfileLine[]} lines
 * @returns {Column<ProfileLine>[]}
 */
function lineColumns(view, lines) {
  const { opened, event } = view;
  const title = (/** @type {ProfileLine} */ line) => sourcePlace(line) || (line.address ?? UNKNOWN);
  const number = (/** @type {ProfileLine} */ line) =>
    line.file && line.file === opened.file ? `${line.line}` : shortPlace(line) || title(line);
  const [share, cost] = costColumns(view, title, opened.values[event.name] ?? 0);
  /** @type {Column<ProfileLine>[]} */
  const columns = [
    {
      heading: lines.some(({ file }) => file) ? "Line" : "Address",
      className: "name",
      key: (line) => (line.file ? title(line) : Number(line.address)),
      cell: number,
      tip: (line) => [title(line), line.file && line.address ? `From ${line.address}` : ""],
    },
    { ...share, unit: "of the function" },
    cost,
  ];
  const texts = lines.map(({ text }) => (text ?? "").replace(/\t/g, "    ").trimEnd());
  const indent = texts.reduce(
    (least, text) => (text ? Math.min(least, text.search(/\S/)) : least),
    Infinity,
  );
  if (indent < Infinity) {
    const textOf = new Map(lines.map((line, index) => [line, texts[index].slice(indent)]));
    columns.push({
      heading: "Source",
      className: "words first source-text",
      key: (line) => textOf.get(line)?.trim() || null,
      cell: (line) => make("code", "", ...isolatedWords(textOf.get(line) ?? "")),
    });
  }
  // The number of flops is left to the tooltip, which makes room for the text.
  return [...columns, ...flopColumns(lines).slice(1)];
}

/**
 * Code reads from left to right, whatever the language of its names and comments.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function isolatedWords(text) {
  if (!RIGHT_TO_LEFT.test(text)) return [visible(text)];
  return text.split(/([\p{L}\p{M}\p{N}_]+(?: [\p{L}\p{M}]+)*)/u).map(isolated);
}

/**
 * @param {ProfileView} view
 * @returns {string}
 */
function sourceHint({ opened }) {
  const place = [sourcePlace(opened), isolatedText(opened.object)].filter(Boolean).join(" in ");
  if (!opened.has_symbol) return `${place} has no symbol here, so only addresses are known.`;
  if (opened.lines.length && !opened.lines.some(({ file }) => file))
    return `${place} has no source lines here. Compile it with -g, or install its debug file.`;
  return place;
}

/**
 * @param {ProfileView} view
 * @returns {string}
 */
function whyNoLines({ opened, event }) {
  return opened.values[event.name]
    ? "Its lines cost too little to be on this page."
    : `None of its own lines has any ${isolatedText(event.name)}.`;
}

/**
 * In the order of the source, a costly line could lie beyond the rows that are shown at first.
 * @param {ProfileFunction} target
 * @returns {TableState}
 */
function firstStateOfLines({ lines }) {
  const order = lines.length > ROWS_AT_ONCE ? { heading: "Share", sign: -1 } : null;
  return { ...firstTableState(), order };
}

/** @param {ProfileView} view */
function drawSource(view) {
  const { opened, event } = view;
  const cost = (/** @type {ProfileLine} */ line) => line.values[event.name] ?? 0;
  const lines = opened.lines.filter((line) => cost(line) || line.text !== undefined);
  const [hottest] = mostCostlyFirst(lines, event);
  /** @type {Omit<Table<ProfileLine>, "rowKey">} */
  const table = {
    key: `lines of ${view.profile.functions.indexOf(opened)}`,
    title: `${eventTitle(event)} by line`,
    columns: lineColumns(view, lines),
    rows: lines,
    state: view.tables.lines,
    redraw: () => drawSource(view),
    decorate: (element, line) => {
      const before = view.tables.lines.order ? null : lines[lines.indexOf(line) - 1];
      const followsGap = before?.file && (line.line ?? 0) - (before.line ?? 0) !== 1;
      element.classList.toggle("hottest", line === hottest && cost(line) > 0);
      element.classList.toggle("after-gap", !!followsGap);
    },
  };
  view.parts.source.replaceChildren(
    make("h2", "", isolated(opened.name)),
    make("p", "hint", sourceHint(view)),
    functionFacts(view),
    ...(lines.length ? costTable(table, opened.lines) : [make("p", "hint", whyNoLines(view))]),
  );
}

/** @param {ProfileView} view */
function scrollToHottestLine({ parts }) {
  const [scroller, row] = [".scroller", ".hottest"].map((each) => parts.source.querySelector(each));
  if (!scroller || !row) return;
  const [frame, line] = [scroller.getBoundingClientRect(), row.getBoundingClientRect()];
  scroller.scrollTop += line.top - frame.top - frame.height / 2;
}
