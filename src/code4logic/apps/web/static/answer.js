// The answer to a question: what is missing, what was read from the case, and the rules behind it.

import { caseLines, setAnswers } from "./ask.js";
import { badge, button, el, failure, quiet, section, submitted, warnings } from "./dom.js";
import { gaveWay, headline, quotes } from "./evidence.js";
import { doc } from "./store.js";
import { keep } from "./tests.js";
import { answerWords, sentence } from "./wording.js";

const ANSWERS = {
  yes: ["good"],
  no: ["bad"],
  value: ["good"],
  depends: ["plain"],
  inconsistent: ["warn", "The facts contradict each other, or the rules."],
  unknown: ["warn"],
};
const UNSURE = "I don't know";

const add = (line, shown = line) => setAnswers([...doc.answers, { line, shown }]);

export function answer(row) {
  const [tone, meaning = row.question] = ANSWERS[row.answer];
  const said = row.answer === "value" ? row.value : row.answer;
  const isAnswered = (question) => doc.answers.some(({ line }) => line.includes(question));
  const missing = row.missing.filter((question) => !isAnswered(question));
  const rules = row.answer === "depends" ? "Rules that need these facts" : "Because";
  return [
    headline(tone, sentence(answerWords(said, row.unit)), meaning),
    row.range_in_words && el("p", `${sentence(row.range_in_words)}.`),
    row.error && failure(row.error),
    missing.length && section("Still to answer", el("ul.facts.missing", missing.map(toAnswer))),
    facts(row.readings),
    row.premises.length && section(rules, quotes(row.premises), gaveWay(row.gave_way)),
    warnings(row.warnings, 2),
    el("div.buttons", keeper(row, said)),
  ];
}

function keeper({ question }, answer) {
  const story = [doc.asked.case, ...doc.answers.map(({ shown }) => shown), question];
  const test = { case: caseLines().join("\n"), question, answer, english: story.join(" ").trim() };
  const node = button("Keep as a test", () => {
    keep([test]);
    node.textContent = "Kept under Tests";
  });
  return node;
}

/** Yes or no, one of the values that it lists, or else whatever the user types. */
function toAnswer(question) {
  const reply = (words) => button(sentence(words), () => add(`${question} ${words}.`));
  const unsure = button("Not known", () => add(`${question} ${UNSURE}`), { className: "link" });
  const isOpen = /^(?:what|when|where|which|who|how)\b/i.test(question);
  const listed = isOpen
    ? question.match(/ \((.+ or .+)\)\?$/)?.[1].split(/, | or /)
    : ["Yes", "No"];
  const input = el("input", { ariaLabel: question, required: true, autocomplete: "off" });
  const onsubmit = submitted(() => add(`${question} ${input.value.trim()}`));
  const fields = listed?.map(reply) ?? [input, el("button", "Answer")];
  const group = el("div.buttons", { role: "group", ariaLabel: question }, fields, unsure);
  return el("li", el("p", question), el("form", { onsubmit }, group));
}

/** What was read from the case beside its words, and what the user has answered in place. */
export function facts(readings) {
  const isOwn = ({ words, fact }) =>
    doc.answers.some(({ line }) => line === fact || line.startsWith(words.replace(/\.$/, "")));
  const read = readings.filter((one) => one.inferred || !isOwn(one));
  const own = (one) => {
    const remove = () => setAnswers(doc.answers.filter((other) => other.line !== one.line));
    const properties = { className: "link", ariaLabel: `Take back: ${one.shown}` };
    return el("li", el("p", one.shown), button("Take back", remove, properties));
  };
  return [
    read.length && section("Read from the case", el("ul.facts.readings", read.map(reading))),
    doc.answers.length && section("Your answers", el("ul.facts.answers", doc.answers.map(own))),
  ];
}

function reading({ fact, english, words, inferred, questions }) {
  const said = `${sentence(english)}.`;
  const refusal = questions.map((question) => `${question} ${UNSURE}`).join("\n");
  const choice = (label, line, shown) =>
    button(label, () => add(line, shown), { ariaLabel: `${label}: ${said}` });
  return el(
    "li",
    el(
      "div.stack",
      el("p", said, inferred && badge("inferred", "warn")),
      words && words !== fact && quiet(`from “${words}”`),
    ),
    inferred &&
      el(
        "div.buttons",
        choice("Confirm", fact, said),
        choice("Refuse", refusal, `It is not known that ${english}.`),
      ),
  );
}
