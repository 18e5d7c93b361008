// A class's symbolisation key and exercises, each with a place to try an answer.

import {
  button,
  byId,
  el,
  failure,
  fill,
  filledBy,
  folded,
  quiet,
  rescueFocus,
  submitted,
} from "./dom.js";
import { headline } from "./evidence.js";
import { pickFile, saveRows, TABLES } from "./files.js";
import { formulaBox } from "./formula.js";
import { feedback, markSheet, RELATIONS } from "./marks.js";
import { notify } from "./notice.js";
import { post, Refusal } from "./server.js";
import { lesson } from "./store.js";
import { counted, NOTATIONS } from "./wording.js";

const TYPING = 600; // milliseconds
const LARGEST_KEPT = 500_000; // characters of an answer sheet

let boxes = [];

const options = () => ({ notation: lesson.notation, symbols: lesson.symbols });

const checkKey = filledBy(byId("symbols-note"), async (signal) => {
  if (!lesson.symbols.trim())
    return quiet("One symbol a line. With a key, feedback is in its words.");
  try {
    return quiet(counted(await post("page/key", options(), signal), "symbol"));
  } catch (error) {
    return failure(error.message);
  }
});

function change(changes) {
  lesson.save(changes);
  markSheet(TYPING);
}

function exercise(own, place) {
  const set = (name) => (value) => {
    own[name] = value;
    lesson.save({ exercises: lesson.exercises });
    if (name !== "answer") markSheet(TYPING);
    fill(mark);
  };
  const field = (label, name) => {
    const oninput = ({ target }) => set(name)(target.value);
    return el(
      "label.field",
      label,
      el("input", { value: own[name], oninput, autocomplete: "off" }),
    );
  };
  const box = (label, name) => {
    boxes.push(formulaBox({ label, value: own[name] ?? "", oninput: set(name), options }));
    return boxes.at(-1).node;
  };
  const mark = el("div.results.mark", { ariaLive: "polite" });
  const compare = filledBy(mark, async (signal) => {
    const row = await post(
      "page/compare",
      { answer: own.answer, key: own.formula, ...options() },
      signal,
    );
    return [headline(...RELATIONS[row.relation]), feedback(row)];
  });
  const attempt = el(
    "form.results",
    { onsubmit: submitted(() => compare()) },
    box("Answer", "answer"),
    el("div.buttons", el("button.primary", "Compare")),
    mark,
  );
  const remove = () => replace(lesson.exercises.toSpliced(place, 1), "the exercise is removed.");
  return el(
    "li.exercise",
    el("div.labels", field("Number", "question"), field("Sentence", "sentence")),
    el(
      "form",
      { onsubmit: submitted(() => {}) },
      el("p.field", "Right formula"),
      box("Right formula", "formula"),
    ),
    el(
      "div.line.start",
      Object.assign(folded("Try an answer", attempt), { open: Boolean(own.answer) }),
      button("Remove", remove, { className: "link", ariaLabel: `Remove exercise ${place + 1}` }),
    ),
  );
}

/** With a `message`, it offers to bring the earlier ones back. */
function replace(exercises, message) {
  const before = lesson.exercises;
  change({ exercises });
  draw();
  rescueFocus(byId("exercises-title"));
  if (message) notify(message, { tone: "plain", action: ["Undo", () => replace(before)] });
}

function draw() {
  boxes = [];
  fill(byId("exercises"), lesson.exercises.map(exercise));
}

async function openExercises(file) {
  const rows = await post("page/file/rows", {
    ...file,
    columns: ["question", "sentence", "formula"],
  });
  if (!rows.some((row) => row.formula)) {
    throw new Refusal(`${file.name} needs the columns question and formula, and may have sentence`);
  }
  const read = (row, i) => ({
    question: String(row.question ?? i + 1),
    sentence: String(row.sentence ?? ""),
    formula: String(row.formula ?? ""),
  });
  replace(rows.map(read), `the ${counted(rows.length, "exercise")} of ${file.name} are in use.`);
}

function openSheet(sheet) {
  lesson.save({ sheet: sheet?.data.length > LARGEST_KEPT ? null : sheet });
  lesson.sheet = sheet;
  markSheet();
}

export const exercises = () => lesson.exercises.map(({ answer, ...exercise }) => exercise);

export function start() {
  const reread = (changes) => {
    change(changes);
    checkKey(TYPING);
    for (const box of boxes) box.explain(TYPING);
    for (const mark of document.querySelectorAll(".mark")) fill(mark);
  };
  fill(
    byId("class-notation"),
    NOTATIONS.map(([value, text]) => el("option", { value }, text)),
  );
  byId("class-notation").value = lesson.notation;
  byId("class-notation").onchange = ({ target }) => reread({ notation: target.value });
  byId("symbols").value = lesson.symbols;
  byId("symbols").oninput = ({ target }) => reread({ symbols: target.value });
  byId("exercise-add").onclick = () => {
    const last = Math.max(0, ...lesson.exercises.map(({ question }) => Number(question) || 0));
    replace([...lesson.exercises, { question: String(last + 1), sentence: "", formula: "" }]);
    byId("exercises").lastChild.querySelectorAll("input")[1].focus();
  };
  byId("exercises-open").onclick = () => pickFile(TABLES, openExercises);
  byId("exercises-download").onclick = () => saveRows("exercises", exercises());
  byId("answers-open").onclick = () => pickFile(TABLES, openSheet);
  byId("answers-close").onclick = () => {
    openSheet(null);
    byId("answers-open").focus();
  };
  draw();
  checkKey();
  markSheet();
}
