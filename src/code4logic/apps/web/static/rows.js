// The statements, each with its formula.

import { button, byId, el, failure, fill, focusIsLost, trouble, warnings } from "./dom.js";
import { anatomy, formulaBox, painted, readBack } from "./formula.js";
import { post } from "./server.js";
import { save, state } from "./store.js";
import * as work from "./work.js";

/** By row key: {row, node, look}. A node is kept until its look changes, and so is its focus. */
let shown = new Map();
const opened = new Set();
const marks = { proof: [], conflict: [] };

/** The tone of each grade that comes with warnings. */
const GRADES = { check: "warn", "probably wrong": "bad" };

const identity = ({ line, text }) => `${line} ${text}`;

export function render() {
  const list = byId("rows");
  const before = shown;
  shown = new Map();
  for (const row of work.sheet.rows) {
    const editing = state.correction?.key === row.key;
    const look = editing || JSON.stringify([row, opened.has(row.key), work.paused && row.waiting]);
    const old = before.get(row.key);
    const node = old?.look === look ? old.node : "place" in row ? statement(row) : skipped(row);
    shown.set(row.key, { row, node, look });
  }
  const kept = new Set([...shown.values()].map(({ node }) => node));
  for (const node of [...list.children]) if (!kept.has(node)) node.remove();
  let next = list.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else list.insertBefore(node, next);
  }
  paintMarks();
}

/** Marks the quoted statements as part of a `proof` or a `conflict`. */
export function mark(kind, quotes) {
  marks[kind] = quotes;
  paintMarks();
}

export function reveal(quote, { focus = true } = {}) {
  const found = [...shown.values()].find(({ row }) => identity(row) === identity(quote));
  found?.node.scrollIntoView({ block: focus ? "center" : "nearest" });
  if (focus) found?.node.focus({ preventScroll: true });
}

function paintMarks() {
  const proof = new Set(marks.proof.map(identity));
  const conflict = new Set(marks.conflict.map(identity));
  for (const { row, node } of shown.values()) {
    node.classList.toggle("lit", proof.has(identity(row)));
    node.classList.toggle("clashing", conflict.has(identity(row)));
  }
}

const number = (row) => el("span.number", { title: "Line" }, String(row.line ?? ""));

function skipped(row) {
  const isHeading = row.reason === "heading";
  const text = isHeading ? el("h3", row.text) : el("p.quiet", row.text, badge(row.reason));
  return el("li.row.skipped", number(row), text);
}

const badge = (text, ...classes) => el(["span.badge", ...classes].join("."), text);

const grade = (row) =>
  row.grade in GRADES && el("p.grade.quiet", "Grade", badge(row.grade, GRADES[row.grade]));

function statement(row) {
  const editing = state.correction?.key === row.key;
  const open = opened.has(row.key);
  const worded = row.english || (row.line === null && row.rule && row.text !== row.formula);
  const toggle = () => {
    if (!opened.delete(row.key)) opened.add(row.key);
    refocus(row, ".more");
  };
  const badges = el(
    "span.badges",
    row.rule && badge(`rule ${row.rule}`),
    row.corrected && row.english && badge("corrected", "accent"),
    row.ignored && badge("ignored"),
    badge("conflict", "warn", "if-clashing"),
    badge("used", "accent", "if-lit"),
  );
  const more = button("Details", toggle, { className: "more link", ariaExpanded: String(open) });
  const body = el(
    "div",
    el("div.said", worded && el("p.text", row.text), badges, !editing && more),
    editing ? editor(row) : [translation(row), open && details(row)],
  );
  const classes = `${row.ignored ? ".ignored" : ""}${worded ? "" : ".logical"}`;
  return el(`li.row${classes}`, { tabIndex: -1 }, number(row), body);
}

function translation(row) {
  if (row.waiting) return el("p.quiet", work.paused ? "Not translated yet" : el("span.pulse"));
  const correct = () => {
    save({ correction: { key: row.key, text: row.formula ?? "" } });
    refocus(row, "textarea");
  };
  if (row.formula) {
    const properties = { className: "correct", title: "Correct this formula" };
    return [
      button(painted(row.formula), correct, properties),
      readBack(row.reads),
      !row.ignored && [grade(row), warnings(row.warnings)],
    ];
  }
  if (row.ignored) return [];
  const retry = row.failure === "call failed";
  return [
    failure(row.error, "Not translated"),
    el(
      "div.buttons",
      button("Write a formula", correct, { className: "correct-anew" }),
      retry && button("Try again", () => change(row, { retry })),
      button("Ignore", () => change(row, { ignored: true })),
    ),
  ];
}

function details(row) {
  const inside = el("div");
  if (row.formula) {
    post("page/formula", { formula: row.formula, notation: "standard" }).then(
      (found) => fill(inside, anatomy(found)),
      (error) => fill(inside, failure(error.message)),
    );
  }
  const reading = (formula) =>
    el("div.line", painted(formula), button("Use this", () => change(row, { formula })));
  const label = row.ignored ? "Use this statement" : "Ignore this statement";
  return el(
    "div.details",
    inside,
    row.readings.length && el("div", el("h4", "Other readings"), row.readings.map(reading)),
    el("div.buttons", button(label, () => change(row, { ignored: !row.ignored }))),
  );
}

function editor(row) {
  const box = formulaBox({
    label: "Formula",
    value: state.correction.text,
    oninput: (text) => save({ correction: { key: row.key, text } }),
  });
  const close = () => {
    save({ correction: null });
    refocus(row, ".correct, .correct-anew");
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (box.input.value === row.formula) return close();
    try {
      await work.edit({ formula: box.input.value }, row.key);
      if (focusIsLost()) refocus(row, ".correct");
    } catch (error) {
      await box.explain();
      if (!error.message.includes("\n")) trouble(error.message); // the box shows a parse error
    }
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
  };
  const buttons = el("div.buttons", el("button.primary", "Save"), button("Cancel", close));
  return el("form.editor", { onsubmit, onkeydown }, box.node, buttons);
}

async function change(row, what) {
  await work.edit(what, row.key);
  if (focusIsLost()) refocus(row, ".more");
}

function refocus(row, selector) {
  render();
  const target = shown.get(row.key)?.node.querySelector(selector);
  target?.focus();
  target?.setSelectionRange?.(target.value.length, target.value.length);
}
