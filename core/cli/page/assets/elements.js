// Makes elements. A string only ever becomes a text node, so no name can become markup.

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
  select.addEventListener("change", () => choose(select.selectedIndex));
  return make("label", "", caption, select);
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
