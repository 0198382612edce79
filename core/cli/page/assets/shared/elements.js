// Makes elements. A string only ever becomes a text node, so no name can become markup.

// The blocks that Unicode sets aside for scripts that run from right to left.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function button(className, text, act) {
  const element = make("button", className, text);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} caption
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} choose
 * @returns {HTMLLabelElement}
 */
function menu(caption, options, chosen, choose) {
  const select = make("select", "");
  for (const option of options) select.append(make("option", "", option));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => keepingFocus(() => choose(select.selectedIndex)));
  return make("label", "", caption, keyed(select, caption));
}

/**
 * Keep the box itself through a redraw, or an input method loses what it is composing.
 * @param {string} caption
 * @param {(matches: ?(name: string) => boolean) => void} search Gets null for an empty box. A name
 *     matches if it contains every word, in any letter case.
 * @returns {HTMLLabelElement}
 */
function searchBox(caption, search) {
  const input = make("input", "");
  const folded = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
  Object.assign(input, { type: "search", dir: "auto", spellcheck: false });
  input.addEventListener("input", () => {
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const matches = (/** @type {string} */ name) => {
      const text = folded(visible(name));
      return words.every((word) => text.includes(word));
    };
    keepingFocus(() => search(words.length ? matches : null));
  });
  return make("label", "", caption, keyed(input, caption));
}

/**
 * @param {string} title
 * @param {string} hint
 * @returns {HTMLElement}
 */
function sectionHeading(title, hint) {
  return make("div", "heading", make("h2", "", title), make("p", "hint", hint));
}

/**
 * @param {string[]} remark A word and a sentence.
 * @returns {HTMLElement}
 */
function remarkItem([word, sentence]) {
  return make("li", "", make("b", "", word), make("span", "", visible(sentence)));
}

/**
 * Shows control characters and changes of writing direction as escapes.
 * @param {string} name
 * @returns {string}
 */
function visible(name) {
  return name.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * A user's name, whose writing direction cannot move the text around it.
 * @param {string} name
 * @returns {HTMLElement}
 */
function isolated(name) {
  return make("bdi", "", visible(name));
}

/**
 * The same within a string, as for a menu, a title or SVG. Only a name that could run from right to
 * left gets the invisible marks, which would come along when it is copied.
 * @param {string} name
 * @returns {string}
 */
function isolatedText(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${visible(name)}\u2069` : visible(name);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Record<string, string | number | boolean>} attributes
 * @returns {Kind}
 */
function described(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}
