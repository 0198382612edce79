// What a test's expressions can call, to ask what a reader of the page would see.

const all = (selector) => [...document.querySelectorAll(selector)];

// Whether it is inside the window from end to end, with nothing over it.
function isUncovered(element, scrolls) {
  if (scrolls) element.scrollIntoView({ block: "center" });
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  const shows = (x) => element.contains(document.elementFromPoint(x, (top + bottom) / 2));
  return width > 0 && shows(left + 2) && shows(right - 2);
}

// Where these pieces of its text are drawn. Each is looked for after the one before.
function boxesOf(element, pieces) {
  const letters = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); )
    for (let offset = 0; offset < node.length; offset++) letters.push([node, offset]);
  let end = 0;
  return pieces.map((piece) => {
    const start = element.textContent.indexOf(piece, end);
    end = start + piece.length;
    const range = new Range();
    range.setStart(...letters[start]);
    range.setEnd(letters[end - 1][0], letters[end - 1][1] + 1);
    return range.getBoundingClientRect();
  });
}
