// The document as a whole: its name, its files, its progress, and the other documents.

import { badge, button, byId, el, fill, quiet, rescueFocus, setValue } from "./dom.js";
import { DOCUMENTS, jsonLine, pickFile, saveFile, stem } from "./files.js";
import { notify } from "./notice.js";
import { post, settings } from "./server.js";
import { read } from "./source.js";
import * as store from "./store.js";
import { doc } from "./store.js";
import { counted, when } from "./wording.js";
import * as work from "./work.js";

const LOGIC_EXAMPLE = `∀x (Student(x) → Member(x))
∀x (Member(x) ∧ HaveOverdueBook(x) → ¬CanBorrow(x))
∀x (Teacher(x) → CanBorrow(x))
`;

async function openFile(file) {
  const { markdown, ...draft } = await post("page/file/text", file);
  await work.load(() => store.create({ name: stem(file.name), draft, markdown }));
  location.hash = "document";
  await read(file.name);
}

export async function openExample() {
  const { formulas } = settings;
  const text = formulas ? LOGIC_EXAMPLE : await (await fetch("static/example.fol")).text();
  const asked = formulas
    ? { case: "Student(ruth)", question: "CanBorrow(ruth)" }
    : { case: "I am a student.", question: "May I borrow a laptop?" };
  await work.load(() => store.create({ name: "Example", draft: { text, formulas }, ...asked }));
  await read();
}

/** With the text, the settings, the tests and whatever is half typed, as comments. */
function download() {
  if (!doc.theory) return saveFile(`${doc.name}.${doc.markdown ? "md" : "txt"}`, doc.draft.text);
  const { markdown, logic, notation } = doc;
  const open = work.statements.filter(({ key }) => key in doc.corrections);
  const corrections = Object.fromEntries(open.map(({ key }) => [key, doc.corrections[key]]));
  const draft = doc.draft?.text !== doc.text && doc.draft;
  const added = [
    ...Object.entries({ markdown, logic, notation }),
    ...doc.text.split(/(?<=\n)/).map((line) => ["text", line]),
    ...doc.tests.map((test) => ["tests", test]),
    ...(draft ? [["draft", draft]] : []),
    ...(open.length ? [["corrections", corrections]] : []),
  ];
  const lines = added.map(([name, value]) => `#workbench 1 ${name} ${jsonLine(value)}\n`);
  saveFile(`${doc.name}.fol`, `${doc.theory.trimEnd()}\n\n${lines.join("")}`);
  if (draft || open.length) {
    const message = "what you are still typing is saved in the file, but is not in its rules yet.";
    notify(message, { tone: "plain" });
  }
}

function listDocuments() {
  const item = ({ id, name, changed }) => {
    const open = () => {
      byId("library").close();
      return work.load(() => store.switchTo(id));
    };
    const drop = () => {
      const restore = store.remove(id);
      const back = () => {
        restore();
        listDocuments();
        byId("library-close").focus();
      };
      const undo = button("Undo", back);
      fill(node, quiet(`${name} is deleted.`), undo);
      undo.focus();
    };
    const node = el(
      "li.line",
      el("div.stack", button(name, open, { className: "link strong" }), quiet(when(changed))),
      id === doc.id
        ? badge("open", "accent")
        : button("Delete", drop, { ariaLabel: `Delete ${name}` }),
    );
    return node;
  };
  fill(byId("library-list"), store.documents().map(item));
}

function summary() {
  const all = work.statements;
  const used = all.filter((row) => !row.ignored);
  if (!all.length) return doc.theory ? "" : "Paste a text, or open a Word, PDF, HTML or text file";
  if (work.waiting()) {
    const done = `${all.length - work.waiting()} of ${counted(all.length, "statement")} translated`;
    return work.paused ? `${done} · paused` : work.delay || done;
  }
  const counts = {
    "not translated": used.filter((row) => !row.formula).length,
    "to check": used.filter((row) => row.formula && row.warnings.length).length,
    corrected: used.filter((row) => row.corrected && row.english).length,
    ignored: all.length - used.length,
  };
  const parts = Object.entries(counts).flatMap(([what, n]) => (n ? `${n} ${what}` : []));
  return [counted(all.length, "statement"), ...parts].join(" · ");
}

export function render() {
  if (document.activeElement !== byId("name")) setValue("name", doc.name);
  if (byId("summary").textContent !== summary()) byId("summary").textContent = summary();
  byId("download").disabled = !doc.theory && !doc.draft?.text;
  byId("undo").disabled = !work.canUndo();
  const total = work.statements.length;
  const done = total - work.waiting();
  byId("progress").hidden = !work.waiting();
  Object.assign(byId("progress-bar"), { max: total || 1, value: done });
  if (!done && !work.paused) byId("progress-bar").removeAttribute("value");
  byId("pause").textContent = work.paused ? "Resume" : "Pause";
}

export function start() {
  byId("name").oninput = ({ target }) => doc.save({ name: target.value.trim() || "Untitled" });
  byId("documents").onclick = () => {
    listDocuments();
    byId("library").showModal();
  };
  byId("new").onclick = async () => {
    location.hash = "document";
    await work.load(() => store.create({ name: "Untitled" }));
    byId("text").focus();
  };
  byId("open").onclick = () => pickFile(DOCUMENTS, openFile);
  byId("example").onclick = openExample;
  byId("download").onclick = download;
  byId("undo").onclick = async () => {
    await work.undo();
    if (byId("undo").disabled) byId("download").focus();
    rescueFocus(byId("documents"));
  };
  byId("pause").onclick = () => work.pause(!work.paused);
}
