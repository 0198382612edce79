// Simulated flops by precision and vector width, as a stacked bar in which scalar ones stand out.

const FLOP_WIDTHS = ["scalar", "128", "256", "512"];

/** @typedef {{precision: string, width: string, count: number}} FlopPart */

/**
 * @param {?Flops | undefined} flops
 * @returns {FlopPart[]} From scalar to the widest.
 */
function flopParts(flops) {
  return FLOP_WIDTHS.flatMap((width) =>
    Object.entries(flops ?? {}).flatMap(([precision, counts]) =>
      counts?.[width] ? [{ precision, width, count: counts[width] }] : [],
    ),
  );
}

/**
 * @param {?Flops | undefined} flops
 * @param {string} [width] Without it, all widths count.
 * @returns {number}
 */
function flopCount(flops, width) {
  let sum = 0;
  for (const counts of Object.values(flops ?? {}))
    for (const each of width ? [width] : FLOP_WIDTHS) sum += counts?.[each] ?? 0;
  return sum;
}

/**
 * @param {{precision: string, width: string}} kind
 * @returns {string}
 */
function flopKind({ precision, width }) {
  return `${width === "scalar" ? width : `${width}-bit`} ${precision}`;
}

/**
 * @param {FlopPart} part
 * @returns {HTMLElement}
 */
function flopSwatch({ precision, width }) {
  return described(make("i", "flop-part"), { "data-precision": precision, "data-width": width });
}

/**
 * @param {?Flops | undefined} flops
 * @returns {HTMLElement}
 */
function flopBar(flops) {
  const [bar, total] = [make("span", "flop-bar"), flopCount(flops)];
  for (const part of flopParts(flops))
    bar.appendChild(flopSwatch(part)).style.width = `${(100 * part.count) / total}%`;
  return bar;
}

/**
 * @param {?Flops | undefined} flops
 * @returns {Node | string} The bar, and in words what most of it is.
 */
function flopMix(flops) {
  const parts = flopParts(flops).sort((a, b) => b.count - a.count);
  if (!parts.length) return "";
  const [scalar, total] = [flopCount(flops, "scalar"), flopCount(flops)];
  const scalarKind = parts[0].count === scalar ? flopKind(parts[0]) : "scalar";
  const words =
    2 * scalar > total
      ? make("span", "notable", `${percent(scalar / total)} ${scalarKind}`)
      : `${percent(parts[0].count / total)} ${flopKind(parts[0])}`;
  return make("span", "flop-mix", flopBar(flops), words);
}

/**
 * @param {?Flops | undefined} flops
 * @returns {?string[]}
 */
function flopTip(flops) {
  const total = flopCount(flops);
  if (!total) return null;
  const lines = flopParts(flops).map(
    (part) => `${flopKind(part)}: ${exactAmount({}, part.count)}, ${percent(part.count / total)}`,
  );
  return [`${exactAmount({}, total)} flops (simulated)`, ...lines];
}

/**
 * @param {?Flops} flops Of the whole run.
 * @returns {HTMLElement | string} Its bar, with the legend for all bars.
 */
function flopOverview(flops) {
  const total = flopCount(flops);
  if (!total) return "";
  const legend = flopParts(flops).map((part) =>
    make("li", "", flopSwatch(part), `${flopKind(part)} ${percent(part.count / total)}`),
  );
  const title = make("b", "", `${shortNumber(total)} flops (simulated)`);
  const overview = make("div", "flop-overview", title, flopBar(flops), make("ul", "", ...legend));
  return withTip(described(overview, { tabindex: 0 }), () => flopTip(flops));
}
