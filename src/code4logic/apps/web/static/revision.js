// A correction in English, which a large model turns into a change that the user accepts or not.

import {
  button,
  byId,
  el,
  fill,
  filledBy,
  quiet,
  section,
  setValue,
  submitOnEnter,
  submitted,
  warnings,
} from "./dom.js";
import { settings } from "./server.js";
import { isEditing } from "./source.js";
import { doc } from "./store.js";
import { changes } from "./versions.js";
import { answerWords, named, place, sentence } from "./wording.js";
import * as work from "./work.js";

let wanted = false;

const propose = filledBy(byId("proposal"), async (signal) => {
  if (!wanted) return [];
  fill(byId("proposal"), quiet("The model is working on it…"));
  const from = doc.theory;
  const body = {
    theory: from,
    correction: doc.revision,
    cases: doc.tests.length ? doc.tests : null,
  };
  const row = await work.request("api/revise", body, signal);
  if (!row.edits.length) return warnings(row.warnings);
  const { rows } = await work.request("page/open", { theory: row.theory }, signal);
  const broken = row.tests.filter((test) => test.passed_before && !test.passed);
  const accept = async () => {
    await work.adopt({ theory: row.theory }, from);
    close();
  };
  return [
    section("Rules that would change", el("ul.items", rows.flatMap(changed))),
    section("What would be decided differently", changes(row.changes)),
    broken.length && section("Tests that would fail", broken.map(failing)),
    warnings(row.warnings),
    el("div.buttons", button("Accept the change", accept, { className: "primary" })),
  ];
});

function changed(now) {
  const said = (row) =>
    JSON.stringify([row.formula, row.ignored, row.links.map((l) => l.reference)]);
  const same = work.statements.filter((row) => row.text === now.text);
  if (!("place" in now) || same.some((row) => said(row) === said(now))) return [];
  const reads = (row) => (row.ignored ? "Not used" : row.reads);
  return el(
    "li.stack",
    el("b", named(now)),
    same.map((was) => quiet("Before: ", reads(was))),
    el("p", "After: ", reads(now)),
  );
}

const failing = (test) =>
  el(
    "p",
    `${test.case ?? ""} ${test.question} Expected: ${answerWords(test.expected, test.unit)}.`,
  );

export function open(row) {
  const start = row ? `${sentence(place(row))}: ` : "";
  const isBare = !doc.revision || /^[^:]*: *$/.test(doc.revision);
  doc.save({ revision: isBare ? start : doc.revision });
  render();
  byId("correction").focus();
}

function close() {
  doc.save({ revision: null });
  wanted = false;
  propose();
  render();
  byId("revise-open").focus();
}

export function render() {
  byId("revise-open").hidden = !settings.large || isEditing();
  byId("revise").hidden = byId("revise-open").hidden || doc.revision === null;
  setValue("correction", doc.revision ?? "");
}

export function start() {
  byId("revise-open").onclick = () => open();
  byId("revise-close").onclick = close;
  byId("correction").oninput = ({ target }) => doc.save({ revision: target.value });
  byId("correction").onkeydown = submitOnEnter;
  byId("revise").onsubmit = submitted(() => {
    wanted = true;
    propose();
  });
}
