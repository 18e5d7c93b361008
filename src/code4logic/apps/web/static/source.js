// The text, while it is edited.

import { byId, el, failure, fill, rescueFocus, setValue, submitted } from "./dom.js";
import { fault } from "./formula.js";
import { choices, doc, unusedName } from "./store.js";
import { clipped, NOTATIONS } from "./wording.js";
import * as work from "./work.js";

export const isEditing = () => Boolean(doc.draft) || !doc.theory;

let shownFor = null;

export function render() {
  const editing = isEditing();
  const { text, formulas } = doc.draft ?? doc;
  if (shownFor !== doc.id) fill(byId("source-error"));
  shownFor = doc.id;
  byId("source").hidden = !editing;
  for (const id of ["rows", "gone", "edit-text", "order"]) byId(id).hidden = editing;
  byId("columns").hidden = editing || !work.statements.length;
  byId("formulas-choice").hidden = editing || formulas;
  byId("notation").hidden = !formulas && doc.notation === "standard";
  byId("rules-bar").hidden = editing && byId("notation").hidden;
  byId("rows").classList.toggle("with-formulas", choices.formulas);
  byId("show-formulas").checked = choices.formulas;
  byId("cancel").hidden = !doc.theory;
  byId("example").hidden = Boolean(doc.theory);
  if (editing) setValue("text", text);
  setValue("notation", doc.draft?.notation ?? doc.notation);
  byId("text").classList.toggle("typed", formulas);
  byId("text").placeholder = formulas
    ? "One formula a line, such as: forall x (Dog(x) -> Bark(x))"
    : "Paste a policy, requirements or the premises of an argument.";
  byId("formulas").checked = formulas;
  byId("read").textContent = formulas ? "Read formulas" : "Translate";
}

/** Opens the editor, with the caret in a line if one is given. */
export function edit(line, position = 0) {
  doc.save({ draft: doc.draft ?? { text: doc.text, formulas: doc.formulas } });
  work.refresh();
  const box = byId("text");
  const lines = box.value.split("\n");
  const start = lines.slice(0, (line ?? 1) - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const caret = start + [...(lines[line - 1] ?? "")].slice(0, position).join("").length;
  box.setSelectionRange(caret, caret);
  box.focus();
  box.scrollTop = (box.scrollHeight * (line ?? 0)) / lines.length - box.clientHeight / 2;
}

/** Takes the draft as the text. If that fails, nothing changes and the editor says why. */
export async function read(file) {
  const lead = file ? `${file} cannot be read` : "Error";
  fill(byId("source-error"));
  byId("read").ariaBusy = "true";
  try {
    const found = await work.rewrite(doc.draft);
    if (found) {
      edit(found.line, found.position);
      fill(byId("source-error"), fault(found, lead));
    }
  } catch (error) {
    fill(byId("source-error"), failure(error.message, lead));
  }
  byId("read").ariaBusy = "false";
}

function keepDraft() {
  doc.save({
    draft: { ...doc.draft, text: byId("text").value, formulas: byId("formulas").checked },
  });
  fill(byId("source-error"));
  work.refresh();
}

async function submit() {
  keepDraft();
  await read();
  if (/^Untitled( \d+)?$/.test(doc.name) && work.sheet.rows.length) {
    doc.save({ name: unusedName(clipped(work.sheet.rows[0].text.replace(/[.:]$/, ""), 40)) });
    work.refresh();
  }
  rescueFocus(byId("edit-text"));
}

export function start() {
  fill(
    byId("notation"),
    NOTATIONS.map(([value, text]) => el("option", { value }, text)),
  );
  byId("text").oninput = byId("formulas").onchange = keepDraft;
  byId("edit-text").onclick = () => edit();
  byId("cancel").onclick = () => {
    doc.save({ draft: null });
    fill(byId("source-error"));
    work.refresh();
    byId("edit-text").focus();
  };
  byId("text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("source").requestSubmit();
  };
  byId("source").onsubmit = submitted(submit);
  byId("show-formulas").onchange = ({ target }) => {
    choices.save({ formulas: target.checked });
    render();
  };
  byId("notation").onchange = async ({ target }) => {
    const { text, formulas } = doc;
    doc.save({ draft: { text, formulas, ...doc.draft, notation: target.value } });
    if (doc.draft.text) await read();
    work.refresh();
  };
}
