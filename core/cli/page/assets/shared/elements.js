// Makes elements. A string only ever becomes a text node, so no name can become markup.

// The styles have the same limit.
const narrowWindow = matchMedia("(max-width: 600px)");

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
  // A name in quotes keeps its backquotes, and so does one that has them within a word.
  const pieces = isolatedProse(sentence).split(/("[^"]*"|\B`[-a-z][^`]*`\B)/);
  const text = pieces.map((piece, index) =>
    index % 2 && piece.startsWith("`") ? make("code", "", piece.slice(1, -1)) : piece,
  );
  return make("li", "", make("b", "", word), make("span", "", ...text));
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
