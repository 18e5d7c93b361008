// One statement: the text beside what it is understood to say, and the ways to put that right.

import {
  badge,
  button,
  el,
  failure,
  fill,
  filledBy,
  focusIsLost,
  folded,
  quiet,
  section,
  select,
  submitted,
  warnings,
} from "./dom.js";
import { anatomy, formulaBox, painted } from "./formula.js";
import * as revision from "./revision.js";
import { focusOn, markable, opened } from "./rows.js";
import { post, settings } from "./server.js";
import * as source from "./source.js";
import { doc } from "./store.js";
import { named, place, sentence } from "./wording.js";
import * as work from "./work.js";

const GRADES = { check: "warn", "probably wrong": "bad" };
const LINKS = {
  overrides: "is an exception to",
  exempts: "says who is exempt from",
  otherwise: "applies only in cases not covered by",
};
const ROLES = [
  ["", "As its wording says"],
  ["grant", "It grants an outcome"],
  ["block", "It rules an outcome out"],
  ["requirement", "It sets a requirement"],
];
const MOST_IN_MARGIN = 7;

/** Where the document `numbered` its rules, its lines are not shown beside those numbers. */
export function statement(row, doubts, numbered) {
  const editing = row.key in doc.corrections;
  const short = row.rule?.length <= MOST_IN_MARGIN;
  const number = short ? row.rule : !row.rule && !numbered && row.line;
  const badges = el(
    "div.badges",
    row.rule && !short && badge(place(row)),
    row.page && badge(`page ${row.page}`),
    row.corrected && row.english && badge("yours", "accent"),
    row.ignored && badge("ignored"),
    !row.ignored &&
      doubts.length &&
      badge(row.grade in GRADES ? row.grade : "check", GRADES[row.grade] ?? "warn"),
    badge("conflict", "warn.if-clashing"),
    badge("used", "accent.if-used"),
  );
  const node = el(
    `li.row.${row.ignored ? "ignored" : ""}`,
    { tabIndex: -1 },
    el("span.number", { title: sentence(place(row)) }, String(number || "")),
    el("div.said", said(row, doubts), badges),
    editing ? editor(row) : el("div.meant", meant(row, doubts)),
    !editing && opened.has(row.key) && details(row),
  );
  return markable(node, row);
}

const isLogic = (row) => !row.english && (row.line !== null || row.text === row.formula);

/** A list is shown as one, and the words that a warning quotes are marked. */
function said(row, doubts) {
  if (isLogic(row)) return el("p.text", painted(row.text));
  if (row.text.startsWith("| ") && work.tables.length) return el("p.text", "The table");
  const quoted = doubts.flatMap((doubt) => [...doubt.matchAll(/"([^"]+)"/g)].map(([, w]) => w));
  const escaped = quoted.map((words) => words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const pattern = new RegExp(`(?<!\\w)(${escaped.join("|") || "(?!)"})(?!\\w)`);
  const marked = (text) => text.split(pattern).map((part, i) => (i % 2 ? el("mark", part) : part));
  const [lead, ...rest] = row.text.split(/ (•+|↳+) /);
  const item = (sign, i) =>
    i % 2 === 0 &&
    el(sign[0] === "•" ? `span.item.depth-${sign.length}` : "span.tail", marked(rest[i + 1]));
  return el("p.text", marked(lead), rest.map(item));
}

function meant(row, doubts) {
  if (row.waiting) return quiet(work.paused ? "Not translated yet" : el("span.pulse"));
  const correct = () => {
    const typed = isLogic(row) ? row.text : (row.formula ?? "");
    doc.save({ corrections: { ...doc.corrections, [row.key]: typed } });
    focusOn(row, "textarea");
  };
  const toggle = () => {
    if (!opened.delete(row.key)) opened.add(row.key);
    focusOn(row, ".more");
  };
  const action = (label, job, more = "") => button(label, job, { className: `link ${more}` });
  const more = Object.assign(action("More", toggle, "more"), { ariaExpanded: opened.has(row.key) });
  const doubted = row.formula && !row.slipped && (row.warnings.length || row.linked === "found");
  const failed = !row.formula && row.failure === "call failed";
  const actions = row.ignored
    ? [action("Use this statement", () => change(row, { ignored: false }))]
    : [
        doubted && !isLogic(row) && action("It is right", () => change(row, { confirm: true })),
        row.slipped && backToModel(row, "link"),
        failed && action("Try again", () => change(row, { retry: true })),
        row.english && settings.large && action("Correct in English", () => revision.open(row)),
        row.english && !settings.large && action("Reword", () => source.edit(row.line)),
        action(row.formula ? "Edit the formula" : "Write a formula", correct, "correct"),
        (doubted || !row.formula) && action("Ignore", () => change(row, { ignored: true })),
      ];
  return [
    row.formula && [el("p.reads", row.reads), !isLogic(row) && el("p.logic", painted(row.formula))],
    row.links.map((one) => link(row, one)),
    !row.formula && !row.ignored && failure(row.error, "Not translated"),
    (!row.ignored || !row.formula) && warnings(doubts, 2),
    el("div.buttons.actions", actions, more),
  ];
}

const backToModel = (row, className = "") =>
  button("Use the model's formula", () => change(row, { retry: true }), { className });

function link(row, { kind, reference, places }) {
  const others = [...new Set(places.map((i) => place(work.statements[i])))].join(", ");
  const words = `${LINKS[kind]} ${others || (reference ? "a rule that is gone" : "earlier rules")}`;
  const remove = () => change(row, { link: kind, reference });
  return el(
    "p.linked",
    `It ${words}.`,
    row.linked === "found" && badge("read from the text", "warn"),
    button("Remove", remove, { className: "link", ariaLabel: `Remove: it ${words}` }),
  );
}

function details(row) {
  const inside = el("div");
  const explain = async (signal) => {
    const body = { formula: row.formula, notation: "standard" };
    const found = await post("page/formula", body, signal);
    return section("Formula", painted(row.formula), folded("Its program and tree", anatomy(found)));
  };
  if (row.formula) filledBy(inside, explain)();
  const reading = ({ formula, reads }) =>
    el(
      "div.line",
      el("p", { title: formula }, reads),
      button("Use this", () => change(row, { formula })),
    );
  const role = select("Role", ROLES, row.role ?? "");
  role.onchange = () => change(row, { role: role.value }, "[aria-label=Role]");
  return el(
    "div.details",
    row.readings.length && section("Other readings", row.readings.map(reading)),
    row.formula && work.statements.length > 1 && linker(row),
    el(
      "div.buttons",
      row.formula && el("label", "Its role", role),
      row.english && row.corrected && backToModel(row),
      !row.ignored && button("Ignore this statement", () => change(row, { ignored: true })),
    ),
    inside,
  );
}

function linker(row) {
  const others = work.statements.filter((other) => other !== row);
  const kind = select("Kind of link", Object.entries(LINKS));
  const near = others[Math.max(row.place - 1, 0)];
  const target = select("Other rule", [[near.place, named(near)]]);
  // A long document has many, so they are listed only once they are wanted.
  target.onfocus = target.onpointerdown = () => {
    if (target.length > 1) return;
    const options = others.map((other) => el("option", { value: other.place }, named(other)));
    fill(target, options).value = near.place;
  };
  const add = () => change(row, { link: kind.value, target: Number(target.value) });
  const fields = [el("span", "This rule"), kind, target, el("button", "Add the link")];
  return el("form.buttons.linker", { onsubmit: submitted(add) }, fields);
}

function editor(row) {
  const box = formulaBox({
    label: "Formula",
    value: doc.corrections[row.key],
    oninput: (text) => doc.save({ corrections: { ...doc.corrections, [row.key]: text } }),
    options: () => ({ statement: row.place, notation: doc.notation }),
    send: work.aboutTheory,
  });
  const close = () => {
    const { [row.key]: _, ...corrections } = doc.corrections;
    doc.save({ corrections });
    focusOn(row, ".correct");
  };
  const save = async () => {
    if (box.input.value === (isLogic(row) ? row.text : row.formula)) return close();
    try {
      await change(row, { formula: box.input.value }, ".correct");
    } catch (error) {
      box.explain();
      if (!error.message.includes("\n")) throw error; // the box shows a parse error
    }
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
  };
  const buttons = el("div.buttons", el("button.primary", "Save"), button("Cancel", close));
  return el("form.editor", { onsubmit: submitted(save), onkeydown }, box.node, buttons);
}

async function change(row, what, focus = ".more") {
  await work.edit(what, row.key);
  if (focusIsLost()) focusOn(row, focus);
}
