// The page's one tooltip, which the mouse, a finger and the keyboard all bring up.

const TIP_GAP = 12;
const TIP_MARGIN = 8;

/** @typedef {{left: number, top: number, bottom: number}} Anchor A place in the window. */

/**
 * Shows it below the anchor, or above it if there is no room, and always inside the window.
 * @param {(Node | string)[]} lines The first is the title. With none, it is hidden.
 * @param {Anchor} anchor
 */
function showTip(lines, { left, top, bottom }) {
  const tip = byId("tip");
  tip.replaceChildren(...lines.map((line, index) => make(index ? "div" : "b", "", line)));
  tip.hidden = lines.length === 0;
  if (tip.hidden) return;
  const { clientWidth, clientHeight } = document.documentElement;
  const { width, height } = tip.getBoundingClientRect();
  const lowest = clientHeight - height - TIP_MARGIN;
  const y = bottom + TIP_GAP <= lowest ? bottom + TIP_GAP : top - TIP_GAP - height;
  tip.style.left = `${clamp(left + TIP_GAP, TIP_MARGIN, clientWidth - width - TIP_MARGIN)}px`;
  tip.style.top = `${clamp(y, TIP_MARGIN, lowest)}px`;
}

function hideTip() {
  byId("tip").hidden = true;
}

/**
 * @param {MouseEvent} event
 * @returns {Anchor}
 */
function pointerAnchor({ clientX, clientY }) {
  return { left: clientX, top: clientY, bottom: clientY };
}

/** @type {WeakMap<EventTarget, () => ?(Node | string)[]>} */
const tipSources = new WeakMap();

/**
 * Gives an element a tooltip for when it is pointed at, or it or a child has the keyboard's focus.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {() => ?(Node | string)[]} lines
 * @returns {Kind}
 */
function withTip(element, lines) {
  tipSources.set(element, lines);
  return element;
}

/**
 * @param {?EventTarget} target
 * @returns {(Node | string)[]} Those of the nearest element around it that has a tooltip.
 */
function tipLines(target) {
  let element = target instanceof Element ? target : null;
  while (element && !tipSources.has(element)) element = element.parentElement;
  return (element && tipSources.get(element)?.()) ?? [];
}

/**
 * Brings an element that the keyboard has reached into view, with its tooltip.
 * @param {Element} element
 */
function showTipOf(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  showTip(tipLines(element), element.getBoundingClientRect());
  if (!byId("tip").hidden) element.setAttribute("aria-describedby", "tip");
}

// This runs before an element's own listener, which may thus show a tip of its own.
addEventListener("mousemove", (event) => showTip(tipLines(event.target), pointerAnchor(event)), {
  capture: true,
});
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible:not(section)")) showTipOf(target);
});
addEventListener("focusout", (event) => {
  const element = /** @type {Element} */ (event.target);
  if (!element.hasAttribute("aria-describedby")) return;
  element.removeAttribute("aria-describedby");
  hideTip();
});
addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
for (const type of ["wheel", "touchmove", "resize"]) addEventListener(type, hideTip);
document.documentElement.addEventListener("mouseleave", hideTip);
