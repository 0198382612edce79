// What a test's expressions can call, to read a profile or a roofline as a reader would.

const texts = (selector) => all(selector).map((element) => element.textContent);

// The text of each row, under these headings.
function rowsOf(part, ...headings) {
  const present = all(`${part} th button`).map((button) => button.firstChild.textContent);
  return all(`${part} tbody tr`).map((row) =>
    headings.map((heading) => row.cells[present.indexOf(heading)].textContent),
  );
}

function middleOf(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

// The flops per byte and the Gflop/s at a place, from the first and last numbers on each axis.
function readAxes(place) {
  return Object.entries({ x: "across", y: "up" }).map(([direction, axis]) => {
    const ticks = all(`.plot-grid .${axis}`);
    const [first, last] = [ticks[0], ticks.at(-1)].map((tick) => ({
      pixel: new DOMPoint(+tick.getAttribute("x"), +tick.getAttribute("y")).matrixTransform(
        tick.getScreenCTM(),
      )[direction],
      value: +tick.textContent.replaceAll(",", ""),
    }));
    const way = (place[direction] - first.pixel) / (last.pixel - first.pixel);
    return +(first.value * (last.value / first.value) ** way).toPrecision(3);
  });
}

const placesOf = (selector) => all(selector).map((element) => readAxes(middleOf(element)));

const endsOf = (line) =>
  [1, 2].map((end) => {
    const [x, y] = ["x", "y"].map((name) => +line.getAttribute(name + end));
    return readAxes(new DOMPoint(x, y).matrixTransform(line.getScreenCTM()));
  });

// The plot's labels that cover another one or a point, or that leave the frame.
function misplacedLabels() {
  const labels = all(".roof text, .kernel-name, .levels text");
  const shapes = [...labels, ...all(".disc, .plot-frame")].map((element) => ({
    element,
    box: element.getBBox(),
    fromWindow: element.getScreenCTM().inverse(),
  }));
  const covers = ({ box, fromWindow }, place) => {
    const { x, y } = place.matrixTransform(fromWindow);
    return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  };
  const isMisplaced = (label) => {
    const [{ x, y, width, height }, toWindow] = [label.getBBox(), label.getScreenCTM()];
    const places = [];
    for (let along = 0; along <= width; along += 3)
      for (const down of [1, height / 2, height - 1])
        places.push(new DOMPoint(x + along, y + down).matrixTransform(toWindow));
    return shapes.some((other) =>
      other.element.matches(".plot-frame")
        ? !places.every((place) => covers(other, place))
        : other.element !== label && places.some((place) => covers(other, place)),
    );
  };
  return labels.filter(isMisplaced).map((label) => label.textContent);
}
