// Conflicts by cause, and what the user decides about them.

import {
  button,
  byId,
  el,
  fill,
  filledBy,
  folded,
  quiet,
  select,
  submitted,
  warnings,
  whenChanged,
} from "./dom.js";
import { merged, quotes } from "./evidence.js";
import { mark } from "./rows.js";
import { doc } from "./store.js";
import { named } from "./wording.js";
import * as work from "./work.js";

const KINDS = {
  contradiction: "Contradiction",
  conflict: "Conflicting rules",
  overlap: "Rules that may conflict",
  untranslated: "Not checked",
  timeout: "Undecided",
  notation: "Formula that may be in another notation",
  gap: "Case that no rule covers",
  "never-fires": "Rule that never applies",
  redundant: "Redundant rule",
};
const CLASHES = ["contradiction", "conflict", "overlap"];
const MOST_QUOTES = 6;
const MOST_SHOWN = 20;

const check = filledBy(byId("findings"), async (signal) => {
  if (!work.theory()) {
    if (doc.unsettled) return new Promise(() => {}); // what it found stays until the next check
    summarise([]);
    return quiet("The text is checked against itself once it is translated.");
  }
  if (!byId("findings").querySelector(".finding")) fill(byId("findings"), quiet("Checking…"));
  const body = { premises: work.theory(), logic: doc.logic };
  const found = await work.request("api/check", body, signal).catch((error) => {
    if (!signal.aborted)
      Object.assign(byId("conflicts-count"), { hidden: false, textContent: "!" });
    throw error;
  });
  const accepted = found.filter((row) => row.accepted);
  const open = found.filter((row) => !row.accepted);
  summarise(open.filter((row) => row.failing));
  const rest = open.slice(MOST_SHOWN);
  const others = rest.length && folded(`${rest.length} more`);
  others && others.addEventListener("toggle", () => others.append(...rest.splice(0).map(finding)));
  return [
    !open.length &&
      quiet(`No ${accepted.length ? "other " : ""}conflicts, gaps or dead rules were found.`),
    open.slice(0, MOST_SHOWN).map(finding),
    others,
    accepted.length &&
      el("div.accepted", folded(`${accepted.length} accepted`, accepted.map(finding))),
  ];
});

function summarise(failing) {
  Object.assign(byId("conflicts-count"), { hidden: !failing.length, textContent: failing.length });
  mark(
    "clashing",
    failing.flatMap((row) => (CLASHES.includes(row.kind) ? row.statements : [])),
  );
}

/** With the vocabulary's words in the place of the names that were coined from them. */
function inWords(message) {
  const glosses = new Map(work.sheet.vocabulary.map(({ name, gloss }) => [name, gloss]));
  const worded = (name) => (glosses.has(name) && !doc.formulas ? `“${glosses.get(name)}”` : name);
  return message.replace(/(?<=[^.] )\w*[A-Z]\w*\b(?!\()/g, worded);
}

function finding(row) {
  const rest = row.statements.slice(MOST_QUOTES);
  const accept = `accept: ${row.id}`;
  const fix = { title: `Adds to the theory:\n${row.fix.join("\n")}` };
  const choice = el("div");
  const actions = [
    CLASHES.includes(row.kind) && exception(row, choice),
    row.fix.length && button("This case cannot occur", () => work.edit({ declare: row.fix }), fix),
    button("Accept", () => work.edit({ declare: [accept] }), { title: "Keep the text as it is" }),
  ];
  return el(
    "article.finding",
    el("h3", KINDS[row.kind]),
    el("p", inWords(row.message)),
    quotes(row.statements.slice(0, MOST_QUOTES)),
    rest.length && folded(`${rest.length} more`, quotes(rest)),
    row.case && quiet(`For example, where ${row.case}.`),
    merged(row.merges),
    !row.accepted &&
      row.warnings.length &&
      folded("Doubts about these rules", warnings(row.warnings)),
    el(
      "div.buttons",
      row.accepted ? button("Reopen", () => work.edit({ retract: accept })) : actions,
    ),
    choice,
  );
}

/** The rule that wins is at first the narrower one, where the solver found one, or the later. */
function exception({ statements, overrides }, choice) {
  const rowOf = (quote) =>
    work.statements.find((s) => s.line === quote.line && s.text === quote.text);
  const rules = [...new Set(statements.map(rowOf))].filter(Boolean);
  const choose = () => {
    const options = rules.map((rule) => [rule.key, named(rule)]);
    const first = (overrides[0] && rowOf(overrides[0].under)) || rules.at(-1);
    const winner = select("The exception", options, first.key);
    const other = () => rules.findLast((rule) => rule.key !== winner.value).key;
    const loser = select("The rule that gives way", options, other());
    winner.onchange = () => {
      if (winner.value === loser.value) loser.value = other();
    };
    const link = () => {
      const target = work.statements.find((row) => row.key === loser.value).place;
      return work.edit({ link: "overrides", target }, winner.value);
    };
    const save = el("div.buttons", el("button.primary", "Make it an exception"));
    const fields = [winner, el("p", "is an exception to"), loser, save];
    fill(choice, el("form.exception", { onsubmit: submitted(link) }, fields));
    winner.focus();
  };
  return rules.length > 1 && button("This is an exception", choose);
}

const checkOnChange = whenChanged(() => check(work.LULL));

export const render = () => checkOnChange(work.theory(), doc.logic);
