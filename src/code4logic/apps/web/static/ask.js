// The case, with a question, a claim or a reply. It is decided again whenever the document changes.

import { answer } from "./answer.js";
import {
  button,
  byId,
  fill,
  filledBy,
  quiet,
  restartable,
  setValue,
  submitOnEnter,
  submitted,
  whenChanged,
} from "./dom.js";
import { mark } from "./rows.js";
import { postToModel } from "./server.js";
import { doc } from "./store.js";
import { checkedReply, verdict } from "./verdict.js";
import * as work from "./work.js";

const MODES = {
  question: ["The question", "Ask", "May I…? How much…?"],
  claim: ["The claim", "Prove", "A sentence or a formula"],
  reply: ["The reply", "Check", "What a chatbot or a colleague answered"],
};
const LOGICS = {
  classical: "A claim that the text neither proves nor rules out stays open.",
  "closed-world": "Whatever the rules do not derive counts as false, as in a database.",
  forward: "A rule applies only from its conditions to its conclusion. All else stays open.",
};

/** The sentences that were typed before the question, and were taken as its case. */
let moved = [];

/** The case as the server gets it, with what was answered in place. */
export const caseLines = () =>
  [doc.asked.case, ...doc.answers.map(({ line }) => line)].filter(Boolean);

const decide = filledBy(byId("answer"), async (signal) => {
  const { asked, notation, logic } = doc;
  const theory = work.theory();
  if (doc.unsettled && asked) return new Promise(() => {}); // it stays until the next answer
  if (asked?.mode !== doc.mode || !theory) {
    mark("used", []);
    return asked?.mode === doc.mode && work.waiting() && quiet("Waiting for the translation…");
  }
  const say = (text) => fill(byId("answer"), quiet(text));
  const send = (path, body) => postToModel(path, { notation, ...body }, signal, say);
  if (!byId("answer").querySelector(".headline")) say("Working it out…");
  let rows, content;
  if (asked.mode === "question") {
    rows = [await send("api/ask", { policy: theory, question: asked.text, case: caseLines() })];
    content = answer(rows[0]);
  } else if (asked.mode === "claim") {
    const { formulas } = doc;
    rows = [
      await send("page/prove", { theory, claim: asked.text, case: asked.case, logic, formulas }),
    ];
    content = verdict(rows[0]);
  } else {
    const claims = await send("page/sentences", { text: asked.text });
    rows = claims.length
      ? await send("api/prove/reply", { premises: theory, claims, case: caseLines() })
      : [];
    content = checkedReply(rows);
  }
  mark(
    "used",
    rows.flatMap((row) => (row.verdict === "ambiguous" ? row.readings : row.premises)),
  );
  return [
    moved.length && quiet(`Taken as facts, and moved to the case: ${moved.join(" ")}`),
    content,
  ];
});

/** Lines such as `Are you a member? Yes.`, each with the words in which it is shown. */
export function setAnswers(answers) {
  doc.save({ answers });
  decide();
}

async function submit() {
  const { mode } = doc;
  let text = doc[mode].trim();
  moved = [];
  if (mode !== "reply") {
    const sentences = await work.request("page/sentences", { text });
    const last = sentences.findLastIndex((one) => mode === "question" && one.endsWith("?"));
    text = sentences.splice(last, 1)[0] ?? text;
    moved = sentences;
  }
  const facts = [doc.case.trim(), ...moved].filter(Boolean).join("\n");
  const answers = facts === doc.asked?.case ? doc.answers : [];
  if (moved.length) doc.save({ case: facts, [mode]: text });
  doc.save({ answers, asked: { mode, case: facts, text } });
  fill(byId("answer"));
  render();
  decide();
}

/** Puts a test's case and question. */
export function askAbout({ case: facts, question }) {
  doc.save({ mode: "question", case: [facts ?? []].flat().join("\n"), question, asked: null });
  if (!byId("wanted").checkVisibility()) location.hash = "ask";
  byId("wanted").focus();
  return submit();
}

const suggest = restartable(async (signal) => {
  const theory = work.theory();
  const wanted = theory && doc.mode === "question" && !doc.question;
  const questions = wanted
    ? await work.request("page/questions", { theory }, signal).catch(() => [])
    : [];
  const chip = (question) =>
    button(question, () => askAbout({ case: doc.case, question }), { className: "chip" });
  if (!signal.aborted) fill(byId("suggestions"), questions.map(chip));
});
const suggestOnChange = whenChanged(() => suggest(work.LULL));
const decideOnChange = whenChanged(() => decide(work.LULL));
const clearOnChange = whenChanged(() => {
  moved = [];
  fill(byId("answer"));
});

export function render() {
  const [label, action, hint] = MODES[doc.mode];
  document.querySelector(`[name=mode][value=${doc.mode}]`).checked = true;
  byId("wanted-label").textContent = label;
  byId("wanted").placeholder = hint;
  byId("ask").textContent = action;
  byId("ask").disabled = !doc.theory;
  byId("logic-choice").hidden = doc.mode !== "claim";
  byId("logic-help").textContent = `${LOGICS[doc.logic]} It also goes for conflicts.`;
  setValue("case", doc.case);
  setValue("wanted", doc[doc.mode]);
  setValue("logic", doc.logic);
  clearOnChange(doc.id, doc.mode);
  decideOnChange(doc.id, doc.mode, work.theory(), doc.logic);
  suggestOnChange(work.theory(), doc.mode, !doc.question);
}

export function start() {
  const change = (changes) => {
    doc.save(changes);
    work.refresh();
  };
  byId("case").oninput = ({ target }) => doc.save({ case: target.value });
  byId("wanted").oninput = ({ target }) => {
    doc.save({ [doc.mode]: target.value });
    render();
  };
  byId("wanted").onkeydown = submitOnEnter;
  byId("modes").onchange = ({ target }) => change({ mode: target.value });
  byId("logic").onchange = ({ target }) => change({ logic: target.value });
  byId("ask-form").onsubmit = submitted(submit);
}
