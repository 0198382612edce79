// The keyboard's focus: it outlasts a redraw, and arrow keys move it within a table or a chart.

/** @typedef {HTMLElement | SVGElement} Focusable */

/** @type {Map<string, string>} For each group's key, that of the item which last had the focus. */
const tabStops = new Map();

/**
 * Marks an element as the successor of any earlier one with this key, which must be unique within
 * its part of the page.
 * @template {Focusable} Kind
 * @param {Kind} element
 * @param {string} key
 * @returns {Kind}
 */
function keyed(element, key) {
  element.dataset.key = key;
  return element;
}

/**
 * @param {Element} within
 * @param {string | undefined} key
 * @returns {?Focusable}
 */
function byKey(within, key) {
  return key === undefined ? null : within.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/**
 * Draws, and hands the focus and each table's scrolling on to the elements with the same keys. If
 * the focused one has no successor, its group's tab stop takes over, or else its section.
 * @param {() => void} draw
 * @param {{mayMove?: boolean}} options Unless it may move, the page scrolls to keep it in place.
 */
function keepingFocus(draw, { mayMove = false } = {}) {
  const focused = /** @type {Focusable} */ (document.activeElement ?? document.body);
  const part = focused.closest("main > *") ?? document.body;
  const section = focused.closest("section");
  const group = /** @type {?Focusable} */ (focused.closest("[data-group]"));
  const scrollers = /** @type {HTMLElement[]} */ ([...part.querySelectorAll(".scroller")]);
  const places = scrollers.map(({ dataset, scrollLeft, scrollTop }) => ({
    key: dataset.key,
    left: scrollLeft,
    top: scrollTop,
  }));
  const top = focused.getBoundingClientRect().top;
  hideTip();
  draw();
  for (const { key, left, top } of places) byKey(part, key)?.scrollTo(left, top);
  if (document.activeElement !== document.body) return;

  const successor = byKey(part, focused.dataset.key);
  if (successor && !mayMove) scrollBy(0, successor.getBoundingClientRect().top - top);
  /** @type {Focusable | null | undefined} */
  const stop = byKey(part, group?.dataset.key)?.querySelector('[tabindex="0"]');
  const heir = successor ?? stop ?? (section && described(section, { tabindex: -1 }));
  heir?.focus({ preventScroll: true });
}

/**
 * Makes the items one stop of the Tab key, within which other keys move.
 * @template {Focusable} Item
 * @param {Focusable} group It must be keyed, and so must the items.
 * @param {Item[]} items
 * @param {(index: number, event: KeyboardEvent) => number | undefined} [step] The item to which a
 *     key leads. Without it, the arrows, Home and End go through the items in their order.
 */
function arrowGroup(group, items, step = (index, { key }) => stepAlong(index, key)) {
  const name = group.dataset.key ?? "";
  let stop = items.find((item) => item.dataset.key === tabStops.get(name)) ?? items[0];
  group.dataset.group = "";
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  const indexOf = (/** @type {Event} */ event) => items.findIndex((item) => item === event.target);

  // A listener for the focus would make Chromium treat an SVG group as a tab stop of its own.
  for (const item of group instanceof SVGElement ? items : [group])
    item.addEventListener("focusin", (event) => {
      const next = items[indexOf(event)];
      if (!next) return;
      stop.tabIndex = -1;
      (stop = next).tabIndex = 0;
      tabStops.set(name, stop.dataset.key ?? "");
    });
  group.addEventListener("keydown", (event) => {
    const press = /** @type {KeyboardEvent} */ (event);
    const index = indexOf(event);
    const next = index < 0 || press.altKey || press.metaKey ? undefined : step(index, press);
    if (next === undefined) return;
    event.preventDefault();
    items[clamp(next, 0, items.length - 1)].focus();
  });
}

/**
 * @param {number} index
 * @param {string} key
 * @returns {number | undefined}
 */
function stepAlong(index, key) {
  const [back, on] = [index - 1, index + 1];
  return { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: Infinity }[
    key
  ];
}

/**
 * @param {{row: number, column: number}} cell
 * @param {{rows: number, columns: number}} size
 * @param {KeyboardEvent} event
 * @returns {{row: number, column: number} | undefined} The cell to which the key leads.
 */
function stepInGrid({ row, column }, { rows, columns }, { key, ctrlKey }) {
  const PAGE = 10;
  const move = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    PageUp: [-PAGE, 0],
    PageDown: [PAGE, 0],
    Home: [ctrlKey ? -rows : 0, -columns],
    End: [ctrlKey ? rows : 0, columns],
  }[key];
  if (!move) return undefined;
  return {
    row: clamp(row + move[0], 0, rows - 1),
    column: clamp(column + move[1], 0, columns - 1),
  };
}
