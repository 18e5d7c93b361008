// The verdict on a claim, and on each sentence of a reply.

import { facts } from "./answer.js";
import { badge, el, failure, folded, quiet, section, warnings } from "./dom.js";
import { gaveWay, headline, merged, quotes, situation } from "./evidence.js";
import { painted } from "./formula.js";
import { doc } from "./store.js";
import { counted, sentence } from "./wording.js";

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
const IN_A_REPLY = {
  entailed: ["right", "good"],
  contradicted: ["wrong", "bad"],
  neutral: ["not confirmed"],
};

export function verdict(row) {
  const [tone, title, meaning] = VERDICTS[row.verdict];
  return [
    headline(tone, title, (doc.logic === "closed-world" && CLOSED_WORLD[row.verdict]) || meaning),
    el("div.stack", row.claim !== row.formula && el("p", row.claim), painted(row.formula ?? "")),
    row.error && failure(row.error),
    warnings(row.warnings.filter((warning) => warning !== row.error)),
    row.readings.length ? row.readings.map(reading) : evidence(row),
    merged(row.merges),
  ];
}

export function checkedReply(rows) {
  const count = (...verdicts) => rows.filter((row) => verdicts.includes(row.verdict)).length;
  const [wrong, right] = [count("contradicted"), count("entailed")];
  const open = rows.length - wrong - right;
  const meaning = `${right} right, ${wrong} wrong, ${open} not confirmed.`;
  const title = wrong
    ? `${counted(wrong, "sentence")} against the policy`
    : "Nothing wrong was found";
  const item = (row) =>
    el(
      "li.stack",
      el("p", `“${row.claim}”`, badge(...(IN_A_REPLY[row.verdict] ?? [row.verdict, "warn"]))),
      quotes(row.premises),
      row.notes.map((note) => quiet(sentence(note))),
      row.error && failure(row.error),
      warnings(row.warnings, 1),
    );
  const read = new Map(rows.flatMap((row) => row.facts).map((fact) => [fact.fact, fact]));
  return [
    headline(wrong ? "bad" : open || !right ? "plain" : "good", title, meaning),
    el("ul.items.sentences", rows.map(item)),
    facts([...read.values()]),
  ];
}

function evidence(row) {
  return [
    row.premises.length && section("Because", quotes(row.premises), gaveWay(row.gave_way)),
    !row.minimal && quiet("Some of these may not be needed: there was no time to tell."),
    row.derivation.length && section("Derivation", el("ol.steps", row.derivation.map(step))),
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
    folded("A whole case", situation("", found, claim)),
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
