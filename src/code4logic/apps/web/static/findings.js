// Conflicts by cause, merges, and what the user has decided about them.

import {
  button,
  byId,
  counted,
  el,
  failure,
  fill,
  focusIsLost,
  latest,
  sentence,
  warnings,
} from "./dom.js";
import { merged, place, quotes } from "./evidence.js";
import { painted } from "./formula.js";
import { mark } from "./rows.js";
import { post } from "./server.js";
import { state } from "./store.js";
import * as work from "./work.js";

const KINDS = {
  contradiction: "Contradiction",
  conflict: "Conflicting rules",
  overlap: "Overlapping classes",
  untranslated: "Not checked",
  timeout: "Undecided",
  notation: "Formula that may be in another notation",
  gap: "Case that no rule covers",
  "never-fires": "Rule that never applies",
  redundant: "Redundant rule",
};
const CLASHES = ["contradiction", "conflict", "overlap"];
const MOST_QUOTES = 6;

let checked = null;

const check = latest(async (current) => {
  const say = (text) => fill(byId("findings"), el("p.quiet", text));
  byId("conflicts-count").hidden = true;
  mark("conflict", []);
  if (!state.theory) return say("A text is checked against itself once it is translated.");
  if (work.waiting()) return say("Waiting for the translation…");
  say("Checking…");
  try {
    const found = await post("api/check", { premises: state.theory, logic: state.logic });
    if (!current()) return;
    const failing = found.filter((row) => row.failing);
    const clashes = failing.filter((row) => CLASHES.includes(row.kind));
    Object.assign(byId("conflicts-count"), { hidden: !failing.length, innerText: failing.length });
    mark("conflict", clashes.flatMap((row) => row.statements));
    if (found.length) fill(byId("findings"), found.map(finding));
    else say("No contradictions, conflicts, gaps or dead rules were found.");
  } catch (error) {
    if (current()) fill(byId("findings"), failure(error.message));
  }
});

function finding(row) {
  const rest = row.statements.slice(MOST_QUOTES);
  const title = el("h3", KINDS[row.kind], row.accepted && el("span.badge", "accepted"));
  if (row.accepted) return el("article.finding", title, el("p.quiet", row.message));
  const fix = { title: `Adds to the theory:\n${row.fix.join("\n")}` };
  const accept = { title: "Keep the text as it is, and let this finding pass" };
  return el(
    "article.finding",
    title,
    el("p", row.message),
    quotes(row.statements.slice(0, MOST_QUOTES)),
    rest.length && el("details", el("summary", `${rest.length} more`), quotes(rest)),
    row.case && el("p.quiet", `For example, where ${row.case}.`),
    row.overrides.map(({ add, under }) =>
      el("p", `In the theory file, add “${add}” under ${place(under)}.`),
    ),
    merged(row.merges),
    warnings(row.warnings),
    el(
      "div.buttons",
      row.fix.length && button("This case cannot occur", () => decide({ declare: row.fix }), fix),
      row.failing && button("Accept", () => decide({ declare: [`accept: ${row.id}`] }), accept),
    ),
  );
}

function proposal({ name, into, reason, certain, accept, refuse }) {
  const about = `merging ${name} into ${into}`;
  return el(
    "li.line",
    el(
      "div.stack",
      painted(`${name} = ${into}`),
      el("span.quiet", sentence(reason), !certain && el("span.badge.warn", "unsure")),
    ),
    button("Accept", () => decide({ declare: [accept] }), { ariaLabel: `Accept ${about}` }),
    button("Refuse", () => decide({ declare: [refuse] }), { ariaLabel: `Refuse ${about}` }),
  );
}

function decision(line) {
  const remove = button("Remove", () => decide({ retract: line }), { ariaLabel: `Remove ${line}` });
  return el("li.line", painted(line), remove);
}

/** The button that was pressed goes away, so the focus moves to the part that held it. */
async function decide(change) {
  const inList = byId("names").contains(document.activeElement);
  await work.edit(change);
  if (!focusIsLost()) return;
  const near = byId("names").hidden ? "edit-text" : "names-title";
  byId(inList ? near : "conflicts").focus({ preventScroll: true });
}

export function render() {
  const question = JSON.stringify([state.theory, state.logic]);
  if (question === checked) return;
  checked = question;
  const { merges, decisions } = work.sheet;
  byId("names").hidden = !merges.length && !decisions.length;
  byId("names-title").textContent = [
    merges.length && `${counted(merges.length, "merge")} of names to review`,
    decisions.length && `${counted(decisions.length, "decision")} of yours`,
  ]
    .filter(Boolean)
    .join(" · ");
  fill(byId("decisions"), merges.map(proposal), decisions.map(decision));
  check();
}
