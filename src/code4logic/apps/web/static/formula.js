// Showing a formula, and typing one.

import { button, el, filledBy, submitOnEnter, warnings } from "./dom.js";
import { post } from "./server.js";
import { inPageWords } from "./wording.js";

const SIGNS = /([∀∃][\p{L}\p{N}_]*|[¬∧∨⊕→↔=≠<>≤≥])/u;
const KEYS = {
  "∀": "forall",
  "∃": "exists",
  "¬": "~",
  "∧": "&",
  "∨": "|",
  "→": "->",
  "↔": "<->",
  "⊃": "->",
  "≡": "<->",
  "⊕": "^",
  "≠": "!=",
  "≤": "<=",
  "≥": ">=",
};
/** Only the textbook notation has these signs. In the others, their keys give these. */
const TEXTBOOK = { "⊃": "→", "≡": "↔" };

export function painted(formula) {
  const parts = formula.split(SIGNS).map((part, i) => (i % 2 ? el("span.sign", part) : part));
  return el("code.formula", parts);
}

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
 * `options()` gives the notation and further fields for `send`. Enter submits its form.
 */
export function formulaBox({ label, value, oninput, options, send = post }) {
  const feedback = el("div.feedback", { ariaLive: "polite" });
  const input = el("textarea.typed", { value, ariaLabel: label, rows: 1, required: true });
  Object.assign(input, { spellcheck: false, autocapitalize: "off", onkeydown: submitOnEnter });

  const explain = filledBy(feedback, async (signal) => {
    const formula = input.value;
    const found = formula.trim() && (await send("page/formula", { formula, ...options() }, signal));
    input.ariaInvalid = String(Boolean(found.error));
    if (!found || found.error) return found && fault(found);
    return [el("p.quiet", el("span.tag", "reads"), found.reads), warnings(found.warnings)];
  });

  input.oninput = () => {
    oninput(input.value);
    explain(120);
  };
  const insert = (sign) => {
    const own = options().notation === "textbook" ? sign : (TEXTBOOK[sign] ?? sign);
    input.setRangeText(own, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.oninput();
  };
  const keys = Object.entries(KEYS).map(([sign, ascii]) =>
    button(sign, () => insert(sign), { title: `Or type ${ascii}`, tabIndex: -1 }),
  );
  const node = el("div.box", input, el("div.keys", keys), feedback);
  input.onfocus = () => {
    for (const other of document.querySelectorAll(".box.active")) other.classList.remove("active");
    node.classList.add("active");
  };
  explain();
  return { input, explain, node };
}

/** An error, with the character at fault marked in its line. */
export function fault({ error, text, position }, lead = "Error") {
  const characters = [...text]; // the server counts code points
  const before = characters.slice(Math.max(0, position - 60), position).join("");
  const after = characters.slice(position + 1, position + 60).join("");
  const place = el("pre", before, el("mark", characters[position] ?? " "), after);
  return el("div.note.bad.fault", el("b", `${lead}: `), inPageWords(error), place);
}
