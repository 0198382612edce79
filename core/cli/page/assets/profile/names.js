// The names of functions and files, shortened to what tells them apart.

// The brackets in such an operator's name open and close nothing.
const NAME_TOKENS = /\boperator ?(?:\(\)|<=>|<<=?|>>=?|[<>]=?|->\*?)|->|[^]/gu;

/**
 * @param {string[]} tokens
 * @param {number} levels Of brackets, whose contents stay.
 * @returns {string}
 */
function foldBrackets(tokens, levels) {
  let [text, depth] = ["", 0];
  for (const token of tokens) {
    if ((token === ">" || token === ")") && depth > 0) depth--;
    if (depth <= levels) text += token;
    else if (!text.endsWith("…")) text += "…";
    if (token === "<" || token === "(") depth++;
  }
  return text;
}

/**
 * Leaves out the arguments of templates and calls, from the inside, and then the outer scopes.
 * @param {string} name
 * @param {number} most Characters.
 * @returns {string}
 */
function shortName(name, most) {
  if (name.length <= most) return name;
  const tokens = name.match(NAME_TOKENS) ?? [];
  const folded = foldBrackets(tokens, 0);
  if (folded.length <= most)
    return [2, 1].map((n) => foldBrackets(tokens, n)).find((s) => s.length <= most) ?? folded;
  const scopes = folded.split("::");
  const inner = scopes.findIndex((_, index) => scopes.slice(index).join("::").length < most - 2);
  if (inner > 0) return `…::${scopes.slice(inner).join("::")}`;
  const letters = [...scopes[scopes.length - 1]];
  if (letters.length <= most) return letters.join("");
  return `${letters.slice(0, most / 2).join("")}…${letters.slice(1 - most / 2).join("")}`;
}

/**
 * @param {{file: ?string, line: ?number}} place
 * @returns {string} Empty without a file.
 */
function sourcePlace({ file, line }) {
  return file ? isolatedPath(file) + (line ? `:${line}` : "") : "";
}

/**
 * @param {{file: ?string, line: ?number}} place
 * @returns {string} Without the file's folder.
 */
function shortPlace({ file, line }) {
  return sourcePlace({ file: file && shortName(file.slice(file.lastIndexOf("/") + 1), 32), line });
}
