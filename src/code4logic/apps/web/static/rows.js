// The list of statements: its order, its tables, and the marks that answers put on it.

import { badge, button, byId, el, fill, restartable, warnings, whenChanged } from "./dom.js";
import { statement } from "./statement.js";
import { choices, doc } from "./store.js";
import * as work from "./work.js";

/** By key: {node, look}. A node is kept until its look changes, and so is its focus. */
let shown = new Map();
/** The keys of the statements whose details are open. */
export const opened = new Set();
const marks = { used: new Set(), clashing: new Set() };
/** By row key, the worst first: {formula, warnings}, with those that only the whole shows. */
let reviewed = new Map();
let chosenCell = null;

const identity = ({ line, text }) => `${line} ${text}`;
const cellOf = (row) => row.rule?.match(/^table \d+ cell ([A-Z])\d+/)?.[1].charCodeAt(0) - 65;

function doubtsOf(row) {
  const found = reviewed.get(row.key);
  const more = found?.formula === row.formula ? found.warnings : [];
  return more.length ? [...new Set([...row.warnings, ...more])] : row.warnings;
}

const review = restartable(async (signal) => {
  const { statements } = work;
  if (!work.theory()) return;
  const items = await work
    .request("page/review", { theory: work.theory() }, signal)
    .catch(() => null);
  if (!items || signal.aborted) return; // `check` fails too, and says why
  const entry = ({ place, warnings }) => [
    statements[place].key,
    { ...statements[place], warnings },
  ];
  reviewed = new Map(items.map(entry));
  render();
});
const reviewOnChange = whenChanged(() => review(work.LULL));

/** For each part of the list: its key, its look, and a function that draws it. */
function* parts() {
  const numbered = work.statements.some((row) => row.rule && !(cellOf(row) >= 0));
  const own = (row) => {
    if (!("place" in row)) return [row.key, row.look, () => skipped(row)];
    const doubts = doubtsOf(row);
    const linked = row.links.flatMap(({ places }) => places.map((i) => work.statements[i].look));
    const state = `${opened.has(row.key)} ${work.paused && row.waiting} ${numbered}`;
    const look =
      row.key in doc.corrections ? `editing ${row.place}` : row.look + state + doubts + linked;
    return [row.key, look, () => statement(row, doubts, numbered)];
  };
  if (choices.order === "doubt") return yield* worstFirst().map(own);
  const tableAt = new Map(work.tables.flatMap((table) => table.map(([line]) => [line, table])));
  const drawn = new Set();
  for (const row of work.sheet.rows) {
    const table = tableAt.get(row.line);
    if (table && !drawn.has(table)) {
      drawn.add(table);
      const cells = work.statements.filter((s) => tableAt.get(s.line) === table && cellOf(s) >= 0);
      const look = JSON.stringify([table, chosenCell, cells.map((s) => [s.look, doubtsOf(s)])]);
      yield [`table ${table[0][0]}`, look, () => grid(table, cells)];
    }
    const inGrid = table && (cellOf(row) >= 0 || row.reason === "blank");
    if (!inGrid || row.key === chosenCell || row.key in doc.corrections) yield own(row);
  }
}

function worstFirst() {
  const ranks = new Map([...reviewed.keys()].map((key, rank) => [key, rank]));
  const harm = (row) => {
    if (row.ignored) return -1;
    return row.formula ? doubtsOf(row).length && 1 + (row.grade === "probably wrong") : 3;
  };
  const rank = (row) => ranks.get(row.key) ?? ranks.size;
  return work.statements.toSorted((a, b) => harm(b) - harm(a) || rank(a) - rank(b));
}

export function render() {
  const list = byId("rows");
  const before = shown;
  shown = new Map();
  for (const [key, look, draw] of parts()) {
    const old = before.get(key);
    shown.set(key, old?.look === look ? old : { node: paint(draw()), look });
  }
  for (const [key, old] of before) if (shown.get(key) !== old) old.node.remove();
  let next = list.firstChild;
  for (const { node } of shown.values()) {
    if (node === next) next = next.nextSibling;
    else list.insertBefore(node, next);
  }
  byId("order").value = choices.order;
  const gone = (old) => `your change to “${old}” is not used: the text no longer has it`;
  fill(byId("gone"), warnings(work.sheet.gone.map(gone)));
  reviewOnChange(work.theory());
}

/** Marks the quoted statements as `used` by an answer, or as `clashing`. */
export function mark(kind, quotes) {
  if (!quotes.length && !marks[kind].size) return;
  marks[kind] = new Set(quotes.map(identity));
  paint(byId("rows"));
}

/** So that `node` shows the marks of this statement. */
export function markable(node, row) {
  node.dataset.statement = identity(row);
  return node;
}

function paint(within) {
  for (const node of [within, ...within.querySelectorAll("[data-statement]")]) {
    for (const [kind, marked] of Object.entries(marks)) {
      node.classList.toggle(kind, marked.has(node.dataset.statement));
    }
  }
  return within;
}

export function reveal(quote) {
  const row = work.statements.find((row) => identity(row) === identity(quote));
  if (!row) return;
  chosenCell = row.key;
  history.replaceState(null, "", "#document");
  dispatchEvent(new Event("hashchange"));
  const { node } = shown.get(row.key);
  node.scrollIntoView({ block: "center" });
  node.focus({ preventScroll: true });
}

/** Draws the list anew, and gives the focus to a part of the statement at this place. */
export function focusOn({ place }, selector) {
  render();
  const node = shown.get(work.statements[place]?.key)?.node;
  const target = node?.querySelector(selector) ?? node;
  target?.focus();
  target?.setSelectionRange?.(target.value.length, target.value.length);
}

function skipped(row) {
  if (row.reason === "heading") return el("li.heading", el("h3", row.text));
  return el("li.heading", el("p.quiet", row.text, badge(row.reason)));
}

/** Each cell that is a rule opens that rule below the table. */
function grid([first, ...body], cells) {
  const cell = (line, text, column) => {
    const row = cells.find((s) => s.line === line && cellOf(s) === column);
    if (!row) return el("td", text);
    const choose = () => {
      chosenCell = chosenCell === row.key ? null : row.key;
      render();
      const same = (node) => node.dataset.statement === identity(row);
      [...byId("rows").querySelectorAll(".cell")].find(same).focus();
    };
    const doubted = !row.waiting && !row.ignored && (!row.formula || doubtsOf(row).length > 0);
    const properties = { className: "cell", ariaExpanded: String(chosenCell === row.key) };
    const label = [row.ignored ? el("s", text) : text, doubted && badge("check", "warn")];
    return el("td.pressed", markable(button(label, choose, properties), row));
  };
  const line = ([number, texts]) =>
    el(
      "tr",
      texts.map((text, i) => cell(number, text, i)),
    );
  const headless = cells.some((s) => s.line === first[0]);
  const head =
    !headless &&
    el(
      "thead",
      el(
        "tr",
        first[1].map((text) => el(text ? "th" : "td", text)),
      ),
    );
  const lines = el("tbody", (headless ? [first, ...body] : body).map(line));
  return el(
    "li.table",
    el("div.scrolls", { tabIndex: 0 }, el("table", head, lines)),
    cells.length && el("p.quiet", "Select a value to see its rule."),
  );
}

export function start() {
  byId("order").onchange = ({ target }) => {
    choices.save({ order: target.value });
    render();
  };
}
