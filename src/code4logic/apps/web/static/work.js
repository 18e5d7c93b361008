// Changes to the document. They take turns, since each starts from the theory that the last left.

import { trouble } from "./dom.js";
import { post } from "./server.js";
import { BLANK, save, state } from "./store.js";

const EMPTY = { theory: "", rows: [], merges: [], decisions: [], gone: [] };
const MOST_UNDONE = 50;

/** The server's view of `state.theory`. */
export let sheet = EMPTY;
export let paused = false;

const listeners = [];
const past = [];
let queue = Promise.resolve();
let translating = false;

export const onChange = (listener) => listeners.push(listener);
export const statements = () => sheet.rows.filter((row) => "place" in row);
export const waiting = () => sheet.rows.filter((row) => row.waiting).length;
export const canUndo = () => past.length > 0;

function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

function show(next) {
  const seen = new Map();
  for (const row of next.rows) {
    const name = `${row.line} ${row.text}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    row.key = `${seen.get(name)} ${name}`;
  }
  sheet = next;
  for (const listener of listeners) listener();
  translate();
}

/** Takes the server's reply as the document, in a way that can be undone. */
function commit(next, changes = {}) {
  if (state.theory || state.draft?.text) {
    const undone = Object.keys({ theory: "", ...changes }).filter((name) => name !== "correction");
    past.push(Object.fromEntries(undone.map((name) => [name, state[name]])));
    past.splice(0, past.length - MOST_UNDONE);
  }
  save({ ...changes, theory: next.theory });
  trouble("");
  show(next);
}

async function reopen(theory) {
  return theory ? post("page/open", { theory }) : EMPTY;
}

export const restore = () =>
  inTurn(async () => {
    past.length = 0;
    show(await reopen(state.theory));
  });

export const undo = () =>
  inTurn(async () => {
    if (!canUndo()) return;
    const next = await reopen(past.at(-1).theory);
    save(past.pop());
    show(next);
  });

export const clear = () => inTurn(() => commit(EMPTY, BLANK));

export const openTheory = (name, theory, changes = {}) =>
  inTurn(async () => {
    const next = await post("page/open", { theory });
    paused = false;
    commit(next, { ...BLANK, name, text: next.text, formulas: next.formulas, ...changes });
  });

export const openText = (name, source, changes = {}) =>
  inTurn(() => read({ ...source, theory: "" }, { ...BLANK, name, ...changes }));

/** The edited text of this document. Statements that it still has keep their formulas. */
export const rewrite = (source) =>
  inTurn(() => {
    const body = { ...source, markdown: state.markdown, theory: state.theory };
    return read(body, { draft: null, correction: null });
  });

async function read(body, changes) {
  const next = await post("page/read", body);
  paused = false;
  commit(next, { ...changes, text: next.text, formulas: next.formulas, markdown: body.markdown });
}

/** With `key`, the change is to that row's statement, wherever it is when its turn comes. */
export const edit = (change, key) =>
  inTurn(async () => {
    const statement = key && statements().find((row) => row.key === key)?.place;
    const next = await post("page/edit", { theory: state.theory, statement, ...change });
    commit(next, change.formula ? { correction: null } : {});
  });

export function pause(wanted) {
  paused = wanted;
  if (!paused) trouble("");
  show(sheet);
}

async function translate() {
  if (translating) return;
  translating = true;
  try {
    while (waiting() && !paused) await inTurn(step);
  } catch (error) {
    trouble(error.message);
    pause(true);
  } finally {
    translating = false;
  }
}

async function step() {
  const theory = state.theory;
  if (!waiting()) return;
  const next = await post("page/translate", { theory });
  if (state.theory !== theory) return; // another tab has changed it
  save({ theory: next.theory });
  show(next);
}
