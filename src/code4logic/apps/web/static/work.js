// Changes to the document. They take turns, since each starts from the theory that the last left.
// Translating goes on between them, and gives way to each.

import { restartable } from "./dom.js";
import { dismiss, notify } from "./notice.js";
import { post, postToModel, Refusal } from "./server.js";
import * as store from "./store.js";
import { doc } from "./store.js";

const EMPTY = { theory: "", rows: [], vocabulary: [], merges: [], decisions: [], gone: [] };
const UNDONE = ["theory", "unsettled", "text", "formulas", "markdown", "notation", "tests"];
const MOST_UNDONE = 50;
const MOST_VERSIONS = 8;
const ROOM_FOR_VERSIONS = 600_000; // characters

/** How long other work holds back after a change, in milliseconds, in case another follows. */
export const LULL = 350;

/** The server's view of `doc.theory`. */
export let sheet = EMPTY;
export let statements = [];
export let tables = [];
export let paused = false;
/** A word on why translating takes long. */
export let delay = "";

const listeners = [];
const histories = new Map();
let queue = Promise.resolve();
let turns = 0;

export const onChange = (listener) => listeners.push(listener);
export const refresh = () => listeners.forEach((listener) => listener());
export const waiting = () => statements.filter((row) => row.waiting).length;
export const canUndo = () => past().length > 0;

/** The theory to put questions to: none until the model has seen it all, or is paused. */
export const theory = () => ((waiting() && !paused) || doc.unsettled ? "" : sheet.theory);

/** With the document's notation. */
export const request = (path, body, signal) =>
  post(path, { notation: doc.notation, ...body }, signal);

/** About the theory on screen, which is sent only if the server no longer has it. */
export const aboutTheory = (path, body, signal) => {
  const { theory, digest } = sheet;
  return request(path, { digest, ...body }, signal).catch((error) => {
    if (error.status !== 410) throw error;
    return request(path, { theory, ...body }, signal);
  });
};

function past() {
  if (!histories.has(doc.id)) histories.set(doc.id, []);
  return histories.get(doc.id);
}

function inTurn(job) {
  turns += 1;
  goOn();
  const done = queue.then(job).finally(() => {
    turns -= 1;
    goOn(doc.unsettled ? LULL : 0);
  });
  queue = done.catch(() => {});
  return done;
}

/** A row's key stays when its line moves. Its look changes when it has to be drawn anew. */
function show(next) {
  const seen = new Map();
  for (const row of next.rows) {
    seen.set(row.text, (seen.get(row.text) ?? 0) + 1);
    row.key = `${seen.get(row.text)} ${row.text}`;
    row.look ??= JSON.stringify(row);
  }
  sheet = next;
  statements = next.rows.filter((row) => "place" in row);
  tables = next.tables ?? tables;
  refresh();
}

function remember() {
  past().push(Object.fromEntries(UNDONE.map((field) => [field, doc[field]])));
  past().splice(0, past().length - MOST_UNDONE);
}

/** Takes the server's reply as the document, in a way that can be undone. */
function commit(next, changes = {}) {
  if (doc.theory) remember();
  doc.save({ unsettled: false, ...changes, theory: next.theory, changed: Date.now() });
  dismiss();
  show(next);
}

async function reopen() {
  const { theory, text, markdown } = doc;
  try {
    const next = theory ? await request("page/open", { theory, text, markdown }) : EMPTY;
    if (theory && next.text !== text) doc.save({ text: next.text });
    show({ tables: [], ...next });
  } catch (error) {
    show({ tables: [], ...EMPTY });
    notify(error.message, { action: ["Try again", () => inTurn(reopen)] });
  }
}

/** `move` goes to another document, or to none for the one on screen. */
export const load = (move = () => {}) =>
  inTurn(() => {
    move();
    paused = false;
    dismiss();
    return reopen();
  });

export const undo = () =>
  inTurn(() => {
    if (canUndo()) doc.save(past().pop());
    return reopen();
  });

/** Another tab's change can be undone here too. That tab does any translating. */
store.followOtherTabs((changes) =>
  inTurn(async () => {
    const changed = changes();
    const edited = UNDONE.some((field) => field in changed);
    if (edited && !waiting() && !doc.unsettled) remember();
    Object.assign(doc, changed);
    if (!edited) return refresh();
    paused = true;
    await reopen();
    paused = waiting() > 0;
  }),
);

/** For the tests, which need no word from the server. */
export function change(changes) {
  remember();
  doc.save(changes);
  refresh();
}

/** Of a long document fewer are kept, since a browser has room for only a few megabytes. */
export function keepVersion() {
  const { theory, text, markdown } = doc;
  const others = doc.versions.filter((version) => version.theory !== theory);
  const number = (doc.versions[0]?.number ?? 0) + 1;
  const most = Math.min(MOST_VERSIONS, Math.ceil(ROOM_FOR_VERSIONS / (theory + text).length));
  const version = { number, time: Date.now(), theory, text, markdown };
  doc.save({ versions: [version, ...others].slice(0, most) });
}

/**
 * A new text for this document, or a whole theory file. Statements that it still has keep their
 * formulas. Gives the fault, if a line cannot be read.
 */
export const rewrite = ({ text, formulas, markdown = doc.markdown, notation = doc.notation }) =>
  inTurn(async () => {
    const body = { text, formulas, markdown, notation, theory: doc.theory };
    const next = await post("page/read", body);
    if (next.fault) return next.fault;
    const { tests = [], ...saved } = next.saved ?? {};
    if (doc.theory && !waiting() && next.text !== doc.text) keepVersion();
    paused = false;
    const fields = { text: next.text, formulas: next.formulas, markdown, notation, draft: null };
    commit(next, { ...fields, ...saved, tests: doc.tests.length ? doc.tests : tests });
    return null;
  });

/** For a theory that the server or an earlier version gives. */
export const adopt = ({ theory, text = doc.text, markdown = doc.markdown }, from = doc.theory) =>
  inTurn(async () => {
    if (from !== doc.theory) throw new Refusal("the document has changed since: ask again");
    const next = await request("page/open", { theory, text, markdown });
    keepVersion();
    commit(next, { text: next.text, formulas: next.formulas, markdown });
  });

/** With `key`, the change is to that row's statement, wherever it is when its turn comes. */
export const edit = (change, key) =>
  inTurn(async () => {
    const old = key && statements.find((row) => row.key === key);
    if (key && !old) throw new Refusal("the text no longer has that statement");
    const next = await aboutTheory("page/edit", { statement: old?.place, ...change });
    const changes = { unsettled: Boolean(next.row) && (next.unsettled || doc.unsettled) };
    if (change.formula) {
      const { [key]: _, ...corrections } = doc.corrections;
      const { text } = next.row ?? next.rows.find((row) => row.place === old.place);
      Object.assign(changes, { corrections }, text !== old.text && withLine(old, text));
    }
    if (change.retry) paused = false;
    commit(next.row ? patched(next) : next, changes);
  });

/** For a change that replaces only one statement's lines of the theory. */
const patched = ({ before, after, digest, row }) => ({
  ...sheet,
  theory: `${sheet.theory}\n`.replace(before, () => after).slice(0, -1),
  digest,
  rows: sheet.rows.map((old) => (old.place === row.place ? row : old)),
});

/** In a text of formulas, a correction changes the text. */
function withLine({ line, text: was }, now) {
  const lines = doc.text.split("\n");
  const old = lines[line - 1];
  if (old === undefined) return {};
  lines[line - 1] = old.includes(was) ? old.replace(was, () => now) : now;
  return { text: lines.join("\n") };
}

export function pause(wanted) {
  paused = wanted;
  if (!paused) dismiss();
  refresh();
  goOn();
}

/** The next step of translating, or else what is left to do after a correction. */
const goOn = restartable(async (signal) => {
  const translating = waiting() && !paused;
  if (turns || !sheet.theory || !(translating || doc.unsettled)) return;
  const { text, markdown, notation } = doc;
  const body = { theory: sheet.theory, notation };
  const say = (words) => {
    delay = words;
    refresh();
  };
  try {
    const next = translating
      ? await postToModel("page/translate", { ...body, text, markdown }, signal, say)
      : await post("page/settle", body, signal);
    if (signal.aborted) return;
    doc.save({ theory: next.theory, unsettled: false });
    delay = "";
    show(next);
    goOn();
  } catch (error) {
    if (signal.aborted) return;
    paused = true;
    say("");
    notify(error.message, { action: ["Try again", () => pause(false)] });
  }
});
