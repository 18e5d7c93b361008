// A student's formula against the key.

import { byId, el, failure, fill, latest, sentence, warnings } from "./dom.js";
import { headline, situation } from "./evidence.js";
import { formulaBox } from "./formula.js";
import { post } from "./server.js";
import { save, state } from "./store.js";

const RELATIONS = {
  equivalent: ["good", "Correct", "The answer and the key say the same."],
  stronger: ["bad", "Says too much", "The answer implies the key, but not the other way round."],
  weaker: ["bad", "Says too little", "The key implies the answer, but not the other way round."],
  incomparable: ["bad", "Says something else", "Neither formula implies the other."],
  unknown: ["warn", "Undecided", "The solver gave up."],
};
const LABELS = { answer: "Answer (A)", key: "Key (B)" };

const boxes = {};
let wanted = false;

const compare = latest(async (current) => {
  const say = (text) => fill(byId("mark"), el("p.quiet", text));
  if (!wanted) return say("Any formula that means the same as the key is correct.");
  say("Comparing…");
  try {
    const pair = { a: state.answer, b: state.key, notation: state.notation };
    const row = await post("api/compare", pair);
    if (current()) show(row);
  } catch (error) {
    if (current()) fill(byId("mark"), failure(error.message));
  }
});

function show({ relation, mistake, advice, counterexample, warnings: doubts }) {
  const [right, wrong] = counterexample?.holds === "a" ? ["answer", "key"] : ["key", "answer"];
  fill(
    byId("mark"),
    headline(...RELATIONS[relation]),
    mistake && el("div.mistake", el("h4", "The mistake"), el("h3", sentence(mistake))),
    mistake && el("p", `${sentence(advice)}.`),
    counterexample && situation(`The ${right} is true here, the ${wrong} false`, counterexample),
    warnings(doubts),
  );
  byId("mark").firstChild.scrollIntoView({ block: "nearest" });
}

function change(changes) {
  save(changes);
  wanted = false;
  compare();
}

export function render() {
  byId("sentence").value = state.sentence;
  byId("notation").value = state.notation;
  for (const [name, label] of Object.entries(LABELS)) {
    boxes[name] = formulaBox({
      label,
      value: state[name],
      oninput: (text) => change({ [name]: text }),
      options: () => ({ notation: state.notation, widen: false }),
    });
    fill(byId(name), el("p.field", label), boxes[name].node);
  }
  wanted = false;
  compare();
}

export function start() {
  byId("sentence").oninput = ({ target }) => save({ sentence: target.value });
  byId("notation").onchange = ({ target }) => {
    change({ notation: target.value });
    for (const box of Object.values(boxes)) box.explain();
  };
  byId("exercise-form").onsubmit = (event) => {
    event.preventDefault();
    wanted = true;
    compare();
  };
}
