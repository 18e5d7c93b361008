// The marks for an answer sheet: by student, by mistake, and one by one.

import {
  badge,
  button,
  byId,
  el,
  failure,
  fill,
  filledBy,
  quiet,
  section,
  warnings,
} from "./dom.js";
import { exercises } from "./exercises.js";
import { saveFile, stem } from "./files.js";
import { painted } from "./formula.js";
import { post } from "./server.js";
import { lesson } from "./store.js";
import { clipped, counted, sentence } from "./wording.js";

export const RELATIONS = {
  equivalent: ["good", "Correct", "The answer and the key say the same."],
  stronger: ["bad", "Says too much", "The answer implies the key, but not the other way round."],
  weaker: ["bad", "Says too little", "The key implies the answer, but not the other way round."],
  incomparable: ["bad", "Says something else", "Neither formula implies the other."],
  unknown: ["warn", "Undecided", "The solver gave up."],
};
const MARKS = {
  correct: ["correct", "good"],
  wrong: ["wrong", "bad"],
  unparsable: ["no formula", "bad"],
  timeout: ["undecided", "warn"],
  unchecked: ["not checked", "warn"],
  blank: ["blank"],
};

/** The mistake by its name, and a situation that tells the answer from the key. */
export function feedback({ mistake, advice, counterexample, error, warnings: doubts }) {
  const [right, wrong] = counterexample?.holds === "a" ? ["answer", "key"] : ["key", "answer"];
  return [
    mistake &&
      section(
        "The mistake",
        el("p.strong.mistake", sentence(mistake)),
        el("p", `${sentence(advice)}.`),
      ),
    error && failure(error),
    counterexample &&
      section(
        `The ${right} is true here, and the ${wrong} false`,
        counterexample.description.map((line) => el("p", sentence(line))),
      ),
    warnings(doubts),
  ];
}

function grouped(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return groups;
}

const whose = (row) => row.who.join(", ") || `Line ${row.line}`;

export const markSheet = filledBy(byId("marks"), async (signal) => {
  const { sheet, symbols, notation } = lesson;
  byId("marks-download").hidden = true;
  byId("answers-close").hidden = !sheet;
  if (!sheet || !exercises().length) {
    return quiet(
      "An answer sheet is a CSV or Excel table. It has the columns student, question and answer, ",
      "or else a row for each student and a column for each exercise, as Google Forms saves it.",
    );
  }
  if (!byId("marks").querySelector("table")) fill(byId("marks"), quiet("Marking…"));
  const body = { ...sheet, symbols, notation, exercises: exercises() };
  const { rows, csv, warnings: doubts } = await post("page/file/marks", body, signal);
  byId("marks-download").hidden = false;
  byId("marks-download").onclick = () => saveFile(`${stem(sheet.name)} marks.csv`, csv);
  const counts = [...grouped(rows, (row) => row.mark)].map(
    ([mark, all]) => `${all.length} ${MARKS[mark][0]}`,
  );
  const chosen = el("div.results.chosen");
  return [
    el("p", `${sheet.name} has ${counted(rows.length, "answer")}: ${counts.join(", ")}.`),
    warnings(doubts),
    mistakes(rows),
    section("By student", grid(rows, chosen), quiet("Select a mark to see the answer.")),
    chosen,
  ];
});

function mistakes(rows) {
  const groups = grouped(
    rows.filter((row) => row.mistake),
    (row) => row.mistake,
  );
  const item = ([mistake, all]) =>
    el(
      "li.stack",
      el("p", el("b", sentence(mistake)), badge(counted(all.length, "answer"))),
      quiet(`${sentence(all[0].advice)}.`),
    );
  const commonest = [...groups].sort(([, a], [, b]) => b.length - a.length);
  return groups.size && section("Mistakes", el("ul.items.mistakes", commonest.map(item)));
}

function grid(rows, chosen) {
  const questions = [...grouped(rows, (row) => row.question ?? "").keys()];
  const show = (row) => {
    const [, title, meaning] = RELATIONS[row.relation] ?? [];
    const said = [painted(row.answer), title && el("p", `${title}. ${meaning}`)];
    fill(chosen, section(`${whose(row)}: ${row.question ?? "the answer"}`, said), feedback(row));
    chosen.scrollIntoView({ block: "nearest" });
  };
  const mark = (row) => button(badge(...MARKS[row.mark]), () => show(row), { className: "cell" });
  const student = ([name, own]) =>
    el(
      "tr",
      el("th", { scope: "row" }, name),
      el("td", `${own.filter((row) => row.mark === "correct").length} of ${own.length}`),
      questions.map((question) =>
        el("td.pressed", own.filter((row) => (row.question ?? "") === question).map(mark)),
      ),
    );
  const titles = ["Student", "Correct", ...questions.map((text) => clipped(text || "Answer", 24))];
  const head = el(
    "thead",
    el(
      "tr",
      titles.map((title) => el("th", title)),
    ),
  );
  return el(
    "div.scrolls",
    { tabIndex: 0 },
    el("table", head, el("tbody", [...grouped(rows, whose)].map(student))),
  );
}
