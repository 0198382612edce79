// Finds a place for each of the plot's labels where it covers nothing else.

const LABEL_HEIGHT = 15;
const LABEL_PADDING = 8;

/** @typedef {Spot & {width: number, height: number, angle: number}} Box Around its middle. */

/**
 * @param {Spot} from
 * @param {Spot} to
 * @returns {Box}
 */
function boxOfLine(from, to) {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const [run, rise] = [to.x - from.x, to.y - from.y];
  return { x, y, width: Math.hypot(run, rise), height: 1, angle: Math.atan2(rise, run) };
}

/**
 * @param {Spot} middle
 * @param {number} radius
 * @returns {Box}
 */
function boxOfCircle({ x, y }, radius) {
  return { x, y, width: 2 * radius, height: 2 * radius, angle: 0 };
}

/**
 * @param {Box} box
 * @param {number} direction
 * @returns {number} How far it reaches from its middle.
 */
function reachOf({ width, height, angle }, direction) {
  const turn = angle - direction;
  return (width * Math.abs(Math.cos(turn)) + height * Math.abs(Math.sin(turn))) / 2;
}

/**
 * Two rectangles are apart if they are so along one of their sides.
 * @param {Box} a
 * @param {Box} b
 * @returns {boolean}
 */
function boxesOverlap(a, b) {
  return [a.angle, a.angle + Math.PI / 2, b.angle, b.angle + Math.PI / 2].every((direction) => {
    const distance = (b.x - a.x) * Math.cos(direction) + (b.y - a.y) * Math.sin(direction);
    return Math.abs(distance) < reachOf(a, direction) + reachOf(b, direction);
  });
}

/**
 * @param {Plot} plot
 * @param {Box} box
 * @returns {boolean}
 */
function isFreePlace({ across, up, taken }, box) {
  const [x, y] = [reachOf(box, 0), reachOf(box, Math.PI / 2)];
  const isInside =
    box.x - x >= across.from &&
    box.x + x <= across.to &&
    box.y - y >= up.to &&
    box.y + y <= up.from;
  return isInside && !taken.some((other) => boxesOverlap(box, other));
}

/**
 * Of the wordings and their free places, keeps the first that crosses the fewest lines, if any.
 * @param {Plot} plot
 * @param {SVGElement} parent Which is in the page, so that text can be measured.
 * @param {SVGTextElement[]} wordings
 * @param {(width: number) => (Spot & {angle: number})[]} places
 * @returns {?Box}
 */
function placeLabel(plot, parent, wordings, places) {
  const choices = wordings.flatMap((text) => {
    const width = parent.appendChild(text).getComputedTextLength() + LABEL_PADDING;
    text.remove();
    return places(width)
      .map((place) => ({ ...place, width, height: LABEL_HEIGHT }))
      .filter((box) => isFreePlace(plot, box))
      .map((box) => ({ text, box, crossed: plot.lines.filter((line) => boxesOverlap(box, line)) }));
  });
  const [best] = choices.sort((a, b) => a.crossed.length - b.crossed.length);
  if (!best) return null;
  const { x, y, angle } = best.box;
  const transform = `translate(${x} ${y}) rotate(${(180 * angle) / Math.PI})`;
  parent.append(described(best.text, { transform }));
  plot.taken.push(best.box);
  return best.box;
}

/**
 * @param {Box} line
 * @param {number} width
 * @param {number} start -1 for its left end, and 1 for its right.
 * @param {number[]} sides -1 for above it, 0 for on it, and 1 for below it.
 * @returns {(Spot & {angle: number})[]}
 */
function placesAlong(line, width, start, sides) {
  const { angle } = line;
  const furthest = Math.max((line.width - width) / 2 - 4, 0);
  const places = [];
  for (const side of sides)
    for (let along = furthest; along >= -furthest; along -= 6) {
      const [u, v] = [start * along, side * (LABEL_HEIGHT / 2 + 1.5)];
      const x = line.x + u * Math.cos(angle) - v * Math.sin(angle);
      places.push({ x, y: line.y + u * Math.sin(angle) + v * Math.cos(angle), angle });
    }
  return places;
}

/**
 * @param {Spot} middle
 * @param {number} radius
 * @param {number} width
 * @returns {(Spot & {angle: number})[]} Beside it, and then below and above it.
 */
function placesAround({ x, y }, radius, width) {
  const [aside, off] = [radius + width / 2 + 0.5, radius + LABEL_HEIGHT / 2 + 0.5];
  const at = (/** @type {number} */ right, /** @type {number} */ down) =>
    [1, -1].map((sign) => ({ x: x + sign * right * aside, y: y + sign * down * off, angle: 0 }));
  return [
    ...[0, 0.6, -0.6].flatMap((down) => at(1, down)),
    ...[0, 0.7, -0.7, 1, -1].flatMap((right) => at(right, 1)),
  ];
}
