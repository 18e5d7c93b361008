// What each symbol means, the merges of names, and what the user has declared about them.

import {
  badge,
  button,
  byId,
  el,
  failure,
  fill,
  quiet,
  rescueFocus,
  section,
  submitted,
  whenChanged,
} from "./dom.js";
import { painted } from "./formula.js";
import { doc } from "./store.js";
import { sentence } from "./wording.js";
import * as work from "./work.js";

const DECISIONS = {
  merge: "mean the same",
  separate: "mean different things",
  disjoint: "never go together",
  assume: "is assumed",
};

/** By symbol: {node, look}. An entry is drawn anew only when it changes, so typing is kept. */
let shown = new Map();

/** Its fields are saved with Enter, or by the button that shows once they differ. */
function editable(label, fields, change) {
  const error = el("div.error", { role: "alert" });
  const save = el("button.primary", { hidden: true, ariaLabel: `Save ${label}` }, "Save");
  const submit = async () => {
    const focused = [...form.elements].indexOf(document.activeElement);
    try {
      await work.edit(change());
    } catch (refusal) {
      return fill(error, failure(refusal.message));
    }
    const [first, ...others] = shown.get(label)?.node.elements ?? [];
    save.hidden = true;
    fill(error);
    rescueFocus(others.slice(0, -1)[focused - 1] ?? first);
  };
  const oninput = ({ target }) => (target.type === "checkbox" ? submit() : (save.hidden = false));
  const form = el("form.entry", { onsubmit: submitted(submit), oninput }, fields, save, error);
  return form;
}

function entry({ symbol, kind, gloss, note, outcome }) {
  const meaning = el("input", { value: gloss, ariaLabel: `Meaning of ${symbol}`, required: true });
  const unit = el("input", { value: note, ariaLabel: `Unit or values of ${symbol}` });
  const marked = el("input", {
    type: "checkbox",
    checked: outcome,
    ariaLabel: `Outcome: ${symbol}`,
  });
  unit.placeholder = "Unit or values";
  const fields = [
    painted(symbol),
    meaning,
    kind === "predicate" && !note ? el("span") : unit,
    el("label", marked, " Outcome"),
  ];
  const change = () => ({
    meaning: { symbol, gloss: meaning.value, note: unit.value, outcome: marked.checked },
  });
  return editable(symbol, fields, change);
}

function domain(value) {
  const input = el("input", { value, ariaLabel: "What the rules are about" });
  input.placeholder = "people, orders, flights…";
  return editable("domain", [el("span", "The rules are about"), input], () => ({
    domain: input.value,
  }));
}

function proposal({ name, into, reason, certain, accept, refuse }) {
  const about = `merging ${name} into ${into}`;
  return el(
    "li.line",
    el(
      "div.stack",
      painted(`${name} = ${into}`),
      quiet(sentence(reason), !certain && badge("unsure", "warn")),
    ),
    button("Accept", () => decide({ declare: [accept] }), { ariaLabel: `Accept ${about}` }),
    button("Refuse", () => decide({ declare: [refuse] }), { ariaLabel: `Refuse ${about}` }),
  );
}

function decision(line) {
  const [, kind, names] = line.match(/^(\w+): (.*)/);
  const remove = button("Remove", () => decide({ retract: line }), { ariaLabel: `Remove ${line}` });
  const listed = kind === "merge" ? names.replace(" = ", ", ") : names;
  return el("li.line", el("p", painted(listed), ` ${DECISIONS[kind]}`), remove);
}

async function decide(change) {
  await work.edit(change);
  rescueFocus(byId("vocabulary-title"));
}

const drawOnChange = whenChanged(() => {
  const { vocabulary, merges, theory } = work.sheet;
  const decisions = work.sheet.decisions.filter((line) => !line.startsWith("accept"));
  fill(
    byId("names"),
    merges.length &&
      section("Names that are taken to mean the same", el("ul.items", merges.map(proposal))),
    decisions.length && section("Your decisions", el("ul.items", decisions.map(decision))),
  );
  const before = shown;
  const kept = (key, value, draw) => {
    const look = doc.id + JSON.stringify(value);
    return [key, before.get(key)?.look === look ? before.get(key) : { look, node: draw(value) }];
  };
  const entries = vocabulary.map((one) => kept(one.symbol, one, entry));
  shown = new Map(theory ? [kept("domain", work.sheet.domain ?? "", domain), ...entries] : []);
  const focused = document.activeElement;
  fill(
    byId("entries"),
    [...shown.values()].map(({ node }) => node),
  );
  rescueFocus(focused);
});

export function render() {
  const { merges, vocabulary } = work.sheet;
  Object.assign(byId("merges-count"), { hidden: !merges.length, textContent: merges.length });
  if (location.hash === "#vocabulary") drawOnChange(vocabulary);
}
