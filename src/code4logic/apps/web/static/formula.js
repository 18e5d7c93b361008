// Showing a formula, and typing one.

import { button, el, failure, fill, latest, warnings } from "./dom.js";
import { post } from "./server.js";

const SIGNS = /([∀∃][\p{L}\p{N}_]*|[¬∧∨⊕→↔=≠<>≤≥])/u;
const KEYS = {
  "∀": "forall",
  "∃": "exists",
  "¬": "~",
  "∧": "&",
  "∨": "|",
  "→": "->",
  "↔": "<->",
  "⊕": "^",
  "≠": "!=",
  "≤": "<=",
  "≥": ">=",
};

export function painted(formula) {
  const parts = formula.split(SIGNS).map((part, i) => (i % 2 ? el("span.sign", part) : part));
  return el("code.formula", parts);
}

export const readBack = (text) => el("p.reads", el("span.tag", "reads"), text);

/** The program that builds a formula, and its tree. */
export function anatomy({ program, tree }) {
  const branch = ({ label, parts }) =>
    el("li", painted(label), parts.length && el("ul", parts.map(branch)));
  return el(
    "div.anatomy",
    el("div", el("h4", "Program"), el("pre.program", program)),
    el("div", el("h4", "Tree"), el("ul.tree", branch(tree))),
  );
}

/**
 * A box for a formula that says, as it is typed, how it reads or where it goes wrong.
 * `options()` gives further fields for the server. Enter submits the form around it.
 */
export function formulaBox({ label, value, oninput, options = () => ({}) }) {
  const feedback = el("div.feedback", { ariaLive: "polite" });
  const input = el("textarea.typed", { value, ariaLabel: label, rows: 1, required: true });
  Object.assign(input, { spellcheck: false, autocapitalize: "off" });

  const explain = latest(async (current) => {
    const formula = input.value;
    let shown = [];
    let invalid = false;
    try {
      const found = formula.trim() && (await post("page/formula", { formula, ...options() }));
      invalid = Boolean(found.error);
      if (found) shown = invalid ? fault(found) : [readBack(found.reads), warnings(found.warnings)];
    } catch (error) {
      shown = failure(error.message);
    }
    if (!current()) return;
    input.ariaInvalid = String(invalid);
    fill(feedback, shown);
  });

  input.oninput = () => {
    oninput(input.value);
    explain();
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    input.form.requestSubmit();
  };
  const insert = (sign) => {
    input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.oninput();
  };
  const keys = Object.entries(KEYS).map(([sign, ascii]) =>
    button(sign, () => insert(sign), { title: `Or type ${ascii}`, tabIndex: -1 }),
  );
  explain();
  return { input, explain, node: el("div.box", input, el("div.keys", keys), feedback) };
}

function fault({ error, text, position }) {
  const characters = [...text]; // the server counts code points
  const before = characters.slice(Math.max(0, position - 60), position).join("");
  const after = characters.slice(position + 1, position + 60).join("");
  const place = el("pre", before, el("mark", characters[position] ?? " "), after);
  return el("div.note.bad", el("b", "Error: "), error, place);
}
