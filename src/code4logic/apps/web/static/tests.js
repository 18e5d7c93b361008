// Cases with the answers expected. They are run again whenever the document changes.

import { askAbout } from "./ask.js";
import {
  badge,
  button,
  byId,
  el,
  failure,
  fill,
  filledBy,
  folded,
  quiet,
  rescueFocus,
  section,
  warnings,
  whenChanged,
} from "./dom.js";
import { quotes } from "./evidence.js";
import { pickFile, saveRows, TABLES } from "./files.js";
import { post, postToModel, Refusal } from "./server.js";
import { doc } from "./store.js";
import { answerWords, counted } from "./wording.js";
import * as work from "./work.js";

const MOST_SUGGESTED = 10;

const identity = (test) => JSON.stringify([test.case ?? "", test.question]);
const story = (test) => test.english ?? [test.case ?? [], test.question].flat().join(" ").trim();

/** By a test's identity, its row of the last run. */
let results = new Map();
let suggested = null;

/** One with the same case and question is replaced. */
export function keep(tests) {
  const all = new Map([...doc.tests, ...tests].map((test) => [identity(test), test]));
  work.change({ tests: [...all.values()] });
}

const run = filledBy(byId("unexercised"), async (signal) => {
  const { tests: cases, notation } = doc;
  if (!cases.length || !work.theory()) return [];
  const say = (text) => (byId("tests-summary").textContent = text);
  const body = { policy: work.theory(), cases, notation };
  const { rows, unexercised } = await postToModel("api/test", body, signal, say).catch((error) => {
    if (!signal.aborted) summarise("The tests could not be run", "!", "warn");
    throw error;
  });
  results = new Map(rows.map((row, i) => [identity(cases[i]), row]));
  const failed = rows.filter((row) => !row.passed).length;
  const all = counted(rows.length, "test");
  if (failed) summarise(`${failed} of ${all} failed`, `${failed} failed`, "bad");
  else summarise(`${all} passed`, `${rows.length} passed`, "good");
  [...byId("tests-list").children].forEach((node, i) =>
    fill(node.querySelector(".outcome"), outcome(cases[i])),
  );
  const title = `${counted(unexercised.length, "statement")} that no test exercises`;
  return unexercised.length && folded(title, quotes(unexercised));
});

function summarise(text, count, tone = "") {
  byId("tests-summary").textContent = text;
  Object.assign(byId("tests-count"), {
    hidden: !count,
    textContent: count,
    className: `badge ${tone}`,
  });
}

function outcome(test) {
  const row = results.get(identity(test));
  if (!row) return [];
  if (row.passed) return badge("passed", "good");
  const got = answerWords(row.answer === "value" ? row.value : row.answer, row.unit);
  return [badge("failed", "bad"), ` The answer now is: ${got}`, row.error && failure(row.error)];
}

function item(test, place) {
  const expected = el("input", { value: String(test.answer), required: true });
  expected.onchange = () => {
    const answer = expected.value.trim();
    if (answer) keep([{ ...doc.tests[place], answer }]);
  };
  const remove = () => {
    work.change({ tests: doc.tests.toSpliced(place, 1) });
    rescueFocus(byId("tests-title"));
  };
  return el(
    "li.test",
    el("p", story(test)),
    el(
      "div.buttons",
      el("label.expected", "Expected", expected),
      el("div.outcome", outcome(test)),
      button("Why?", () => askAbout(test), { className: "link" }),
      button("Remove", remove, { className: "link" }),
    ),
  );
}

const generate = filledBy(byId("suggested"), async (signal) => {
  if (suggested === null) return [];
  if (suggested.theory !== work.theory()) {
    fill(byId("suggested"), quiet("The solver is writing cases…"));
    const theory = work.theory();
    const found = await work.request("api/test", { policy: theory, generate: true }, signal);
    suggested = { theory, ...found };
  }
  const kept = new Set(doc.tests.map(identity));
  const left = suggested.rows.filter((row) => !kept.has(identity(row)));
  const shown = left.slice(0, MOST_SUGGESTED);
  const confirmAll = () => confirm(shown.map(asTest));
  return section(
    `${counted(left.length, "suggested test")}`,
    left.length && quiet("These answers are the rules' own. Confirm those that the policy means."),
    warnings(suggested.warnings),
    el("ul.items", shown.map(suggestion)),
    shown.length > 1 && el("div.buttons", button(`Confirm these ${shown.length}`, confirmAll)),
  );
});

/** Its `english` ends in the answer, which a test keeps apart. */
const asTest = ({ case: facts, question, answer, english }) => ({
  case: facts,
  question,
  answer,
  english: english.slice(0, english.lastIndexOf("?") + 1),
});

function confirm(tests) {
  keep(tests);
  generate();
}

function suggestion(row) {
  const test = asTest(row);
  const opposite = { yes: "no", no: "yes" }[row.answer];
  const skip = () => {
    suggested.rows = suggested.rows.filter((other) => other !== row);
    generate();
  };
  return el(
    "li.test",
    el("p", test.english, " ", el("b", row.english.slice(test.english.length).trim())),
    el(
      "div.buttons",
      button("Confirm", () => confirm([test])),
      opposite &&
        button(`It should be ${opposite}`, () => confirm([{ ...test, answer: opposite }])),
      button("Skip", skip, { className: "link" }),
    ),
  );
}

async function openCases(file) {
  const columns = ["case", "question", "answer", "english"];
  const rows = await post("page/file/rows", { ...file, columns });
  const lacking = rows.findIndex((row) => !row.question || (row.answer ?? "") === "");
  if (!rows.length || lacking >= 0) {
    const where = lacking > 0 ? `case ${lacking + 1} of ${file.name}` : file.name;
    throw new Refusal(`${where} needs a question and an answer, in columns of those names`);
  }
  const text = (cell) => [cell ?? []].flat().join("\n");
  keep(rows.map((row) => ({ ...row, case: text(row.case), question: text(row.question) })));
}

const listOnChange = whenChanged(() => fill(byId("tests-list"), doc.tests.map(item)));
const runOnChange = whenChanged(() => {
  if (doc.tests.length) summarise(`Running ${counted(doc.tests.length, "test")}…`, "…");
  else summarise("Keep any answer as a test. All are run again after each change.", "");
  doc.tests.forEach((test, i) => {
    const input = byId("tests-list").children[i].querySelector("input");
    if (input !== document.activeElement) input.value = String(test.answer);
  });
  run(work.LULL);
});
const clearOnChange = whenChanged(() => {
  suggested = null;
  results = new Map();
  generate();
});

export function render() {
  byId("generate").disabled = byId("tests-open").disabled = !work.theory();
  byId("tests-download").hidden = !doc.tests.length;
  clearOnChange(doc.id, work.theory());
  listOnChange(doc.id, doc.tests.map(identity).join());
  runOnChange(doc.tests, work.theory());
}

export function start() {
  byId("generate").onclick = () => {
    suggested = {};
    generate();
    byId("suggested").focus();
  };
  byId("tests-open").onclick = () => pickFile(TABLES, openCases);
  byId("tests-download").onclick = () => saveRows(`${doc.name} cases`, doc.tests);
}
