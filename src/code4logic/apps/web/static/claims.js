// The claim and its verdict, which is decided again whenever the document changes.

import { byId, el, failure, fill, latest, warnings } from "./dom.js";
import { headline, merged, place, quotes, situation } from "./evidence.js";
import { painted } from "./formula.js";
import { mark, reveal } from "./rows.js";
import { post } from "./server.js";
import { save, state } from "./store.js";
import * as work from "./work.js";

const VERDICTS = {
  entailed: ["good", "Entailed", "The claim follows from the text."],
  contradicted: ["bad", "Contradicted", "The text rules the claim out."],
  neutral: ["plain", "Neutral", "The text does not settle the claim."],
  inconsistent: ["warn", "Inconsistent", "The text contradicts itself."],
  ambiguous: ["warn", "Ambiguous", "It depends on how the English is read."],
  unknown: ["warn", "Unknown", "There is no verdict."],
};
const CLOSED_WORLD = {
  entailed: "The claim holds, if what the text does not derive is false.",
  contradicted: "The claim fails, if what the text does not derive is false.",
};

let decided = null;
let justAsked = false;

const decide = latest(async (current) => {
  const { theory, asked, logic, formulas } = state;
  const say = (text) => fill(byId("verdict"), el("p.quiet", text));
  mark("proof", []);
  if (!asked || !theory) return say("The statements that decide a claim light up in the text.");
  if (work.waiting() && !work.paused) return say("Waiting for the translation…");
  say("Proving…");
  try {
    const [row] = await post("api/prove", { premises: theory, claims: [asked], logic, formulas });
    if (current()) show(row);
  } catch (error) {
    if (current()) fill(byId("verdict"), failure(error.message));
  }
});

function show(row) {
  const [tone, title, meaning] = VERDICTS[row.verdict];
  const settled = !row.readings.length;
  const deciding = settled ? row.premises : row.readings;
  fill(
    byId("verdict"),
    headline(tone, title, (state.logic === "closed-world" && CLOSED_WORLD[row.verdict]) || meaning),
    el("div.stack", row.claim !== row.formula && el("p", row.claim), painted(row.formula ?? "")),
    row.error && failure(row.error),
    warnings(row.warnings.filter((warning) => warning !== row.error)),
    settled ? evidence(row) : row.readings.map(reading),
    merged(row.merges),
  );
  mark("proof", deciding);
  const beside = getComputedStyle(byId("ask").parentNode).display !== "contents";
  if (justAsked && beside && deciding.length) reveal(deciding[0], { focus: false });
  justAsked = false;
}

function evidence(row) {
  return [
    row.premises.length && el("div", el("h4", "Because"), quotes(row.premises)),
    row.gave_way.map(({ rule, to }) => el("p", `Here ${place(rule)} gave way to ${place(to)}.`)),
    !row.minimal && el("p.quiet", "Some of these may not be needed: there was no time to tell."),
    row.derivation.length &&
      el("div", el("h4", "Derivation"), el("ol.steps", row.derivation.map(step))),
    row.example && conditions("True if", row.example, row.formula),
    row.counterexample && conditions("False if", row.counterexample, row.formula),
  ];
}

/** The facts that would settle the claim one way, with a whole case folded away beneath. */
function conditions(title, found, claim) {
  const [words] = found.description;
  return el(
    "div.stack.conditions",
    el("h4", title),
    el("p", `${words.replace(/\p{L}/u, (first) => first.toUpperCase())}.`),
    found.restated && el("p.quiet", "No rule was found that leads to this."),
    el("details", el("summary", "A whole case"), situation("", found, claim)),
  );
}

function step({ fact, line, rule, from }) {
  const source = rule && `by ${line === null ? rule : `line ${line}`}`;
  const reason = [from.length && `from ${from.join(", ")}`, source].filter(Boolean).join(" ");
  return el("li", painted(fact), " ", el("span.quiet", reason || "nothing derives the opposite"));
}

function reading({ verdict, text, formula }) {
  return el("div.stack", el("h4", `${verdict} if`), el("p", `“${text}” means`), painted(formula));
}

export function render() {
  if (byId("claim").value !== state.claim) byId("claim").value = state.claim;
  byId("claim").placeholder = state.formulas ? "A formula" : "A sentence or a formula";
  byId("logic").value = state.logic;
  const question = JSON.stringify([state.theory, state.asked, state.logic, work.paused]);
  if (question !== decided) decide();
  decided = question;
}

export function start() {
  byId("claim").oninput = ({ target }) => save({ claim: target.value });
  byId("ask-form").onsubmit = (event) => {
    event.preventDefault();
    save({ asked: state.claim.trim() });
    decided = null;
    justAsked = true;
    render();
  };
}
