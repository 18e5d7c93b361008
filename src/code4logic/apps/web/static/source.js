// The document as a whole: its text, its files and its progress.

import { byId, counted, el, failure, fill, focusIsLost, warnings } from "./dom.js";
import { settings } from "./server.js";
import { save, state } from "./store.js";
import * as work from "./work.js";

const LOGIC_EXAMPLE = `∀x (Student(x) → Member(x))
∀x (Member(x) ∧ HaveOverdueBook(x) → ¬CanBorrow(x))
∀x (Teacher(x) → CanBorrow(x))
Student(ruth) ∧ HaveOverdueBook(ruth)
`;

export async function loadExample() {
  if (settings.formulas) {
    const source = { text: LOGIC_EXAMPLE, formulas: true, markdown: false };
    return work.openText("Example", source, { claim: "CanBorrow(ruth)" });
  }
  const theory = await (await fetch("static/example.fol")).text();
  return work.openTheory("Example", theory, { claim: "Ruth gets free printing." });
}

export function render() {
  const editing = Boolean(state.draft) || !state.theory;
  const { text, formulas } = state.draft ?? state;
  byId("name").textContent = state.name;
  byId("summary").textContent = summary();
  byId("source").hidden = !editing;
  byId("rows").hidden = byId("gone").hidden = byId("edit-text").hidden = editing;
  byId("cancel").hidden = byId("download").disabled = !state.theory;
  byId("undo").disabled = !work.canUndo();
  if (byId("text").value !== text) byId("text").value = text;
  byId("text").classList.toggle("typed", formulas);
  byId("text").placeholder = formulas
    ? "One formula a line, such as: forall x (Dog(x) -> Bark(x))"
    : "Paste a policy, requirements or the premises of an argument.";
  byId("formulas").checked = formulas;
  byId("read").textContent = formulas ? "Read formulas" : "Translate";

  const total = work.statements().length;
  byId("progress").hidden = !work.waiting();
  Object.assign(byId("progress-bar"), { max: total || 1, value: total - work.waiting() });
  byId("pause").textContent = work.paused ? "Resume" : "Pause";
  const gone = (old) => `your change to “${old}” is not used: the text no longer has it`;
  fill(byId("gone"), warnings(work.sheet.gone.map(gone)));
}

function summary() {
  const all = work.statements();
  const used = all.filter((row) => !row.ignored);
  if (!all.length) return "Paste a text, or open a .txt, .md or .fol file";
  if (work.waiting()) {
    const done = all.length - work.waiting();
    const first = done || work.paused ? "" : ". The first use fetches and loads the model.";
    return `${done} of ${counted(all.length, "statement")} translated${first}`;
  }
  const counts = {
    "not translated": used.filter((row) => !row.formula).length,
    "with warnings": used.filter((row) => row.warnings.length).length,
    corrected: used.filter((row) => row.corrected && row.english).length,
    ignored: all.length - used.length,
  };
  const parts = Object.entries(counts).flatMap(([what, n]) => (n ? `${n} ${what}` : []));
  if (!parts.length) parts.push("select a formula to correct it");
  return [counted(all.length, "statement"), ...parts].join(" · ");
}

function keepDraft() {
  save({ draft: { text: byId("text").value, formulas: byId("formulas").checked } });
  fill(byId("source-error"));
  render();
}

async function openFile(file) {
  if (file.size > settings.max_body) {
    const most = settings.max_body.toLocaleString("en");
    throw new Error(`this file is over ${most} bytes: use the command line for it`);
  }
  const text = decoded(await file.arrayBuffer());
  const name = file.name.replace(/\.[^.]*$/, "") || "Untitled";
  if (/\.fol$/i.test(file.name)) return work.openTheory(name, text);
  const markdown = /\.(md|markdown)$/i.test(file.name);
  return work.openText(name, { text, markdown, formulas: settings.formulas });
}

function decoded(bytes) {
  const message =
    "this file is not plain text in UTF-8: save it as that, or paste its text. " +
    "For Word or PDF, open the .fol file that code4logic translate makes of it";
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(message);
  }
  if (/\0|^%PDF-|^\{\\rtf/.test(text)) throw new Error(message);
  return text;
}

function download() {
  const href = URL.createObjectURL(new Blob([state.theory], { type: "text/plain" }));
  el("a", { href, download: `${state.name}.fol` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function start() {
  byId("text").oninput = byId("formulas").onchange = keepDraft;
  byId("edit-text").onclick = () => {
    keepDraft();
    byId("text").focus();
  };
  byId("cancel").onclick = () => {
    save({ draft: null });
    render();
    byId("edit-text").focus();
  };
  byId("text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("source").requestSubmit();
  };
  byId("source").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await work.rewrite({ text: byId("text").value, formulas: byId("formulas").checked });
      if (focusIsLost()) byId("edit-text").focus();
    } catch (error) {
      fill(byId("source-error"), failure(error.message));
    }
  };
  byId("new").onclick = async () => {
    await work.clear();
    byId("text").focus();
  };
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) await openFile(file);
  };
  byId("example").onclick = loadExample;
  byId("download").onclick = download;
  byId("undo").onclick = work.undo;
  byId("pause").onclick = () => work.pause(!work.paused);
}
