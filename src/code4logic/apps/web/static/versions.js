// Earlier versions of the document, and the cases that it now decides differently.

import { byId, el, failure, fill, filledBy, quiet, section, warnings, whenChanged } from "./dom.js";
import { quotes } from "./evidence.js";
import { DOCUMENTS, pickFile } from "./files.js";
import { post } from "./server.js";
import { read } from "./source.js";
import { doc } from "./store.js";
import { answerWords, when } from "./wording.js";
import * as work from "./work.js";

const chosen = () => doc.versions[byId("version").selectedIndex];

/** For the rows of `diff`. */
export function changes(rows) {
  const side = (title, answer, unit, rules, linked) =>
    section(title, el("p.strong", answerWords(answer, unit)), quotes(rules, { linked }));
  const change = ({ error, english, before, after, unit, statements, ...row }) =>
    el(
      "li.change",
      error && failure(error, "Not compared"),
      !error && [
        el("p", english),
        el(
          "div.sides",
          side("Before", before, unit, statements.old, false),
          side("After", after, unit, statements.new, true),
        ),
      ],
      warnings(row.warnings, 1),
    );
  return rows.length
    ? el("ul.items", rows.map(change))
    : el("p", "No case is decided differently.");
}

const compare = filledBy(byId("changes"), async (signal) => {
  if (location.hash !== "#versions") return [];
  if (!chosen()) return quiet("There is no earlier version yet. Edit the text, or open a new one.");
  if (!work.theory()) return quiet("Waiting for the translation…");
  fill(byId("changes"), quiet("Comparing…"));
  const rows = await work.request("api/diff", { old: chosen().theory, new: work.theory() }, signal);
  return [
    changes(rows),
    rows.length && quiet("One case is shown for each outcome that has changed."),
  ];
});

const listOnChange = whenChanged(() => {
  const option = ({ number, time }) => el("option", `Version ${number}, kept ${when(time)}`);
  fill(byId("version"), doc.versions.map(option));
});
const compareOnChange = whenChanged(() => compare());

export function render() {
  byId("version-choice").hidden = !doc.versions.length;
  byId("version-open").disabled = byId("version-keep").disabled = !work.theory();
  listOnChange(doc.versions);
  compareOnChange(doc.versions, work.theory(), location.hash === "#versions");
}

async function openVersion(file) {
  doc.save({ draft: await post("page/file/text", file) });
  await read(file.name);
  if (doc.draft) location.hash = "document"; // which says what is wrong with it
  work.refresh();
}

export function start() {
  byId("version").onchange = () => compare();
  byId("version-open").onclick = () => pickFile(DOCUMENTS, openVersion);
  byId("version-restore").onclick = () => work.adopt(chosen());
  byId("version-keep").onclick = () => {
    work.keepVersion();
    render();
  };
}
