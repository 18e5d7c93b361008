// All of the user's work, kept in this browser. Each field has a key of its own, so that a
// keystroke writes little, and two tabs overwrite only what both have changed.

import { notify } from "./notice.js";
import { settings } from "./server.js";

// The number is the version of what is stored: another version neither reads nor overwrites it.
const PREFIX = "code4logic.workbench.2.";
const VERSION_1 = "code4logic.workbench.1";

const DOCUMENT = {
  name: "Untitled",
  changed: 0,
  text: "",
  markdown: false,
  formulas: settings.formulas,
  theory: "", // the .fol file
  unsettled: false, // a formula has symbols that the vocabulary is yet to get
  logic: settings.logic,
  notation: settings.notation,
  tests: [],
  versions: [],
};

/** What is being typed is each tab's own. A new tab starts from what was typed last. */
const TYPING = {
  draft: null, // {text, formulas} while the text is being edited
  corrections: {}, // by row key, the formulas that are being edited
  revision: null, // a correction in English
  case: "",
  answers: [], // {line, shown}: what the user has added to the case in place
  mode: "question",
  question: "",
  claim: "",
  reply: "",
  asked: null, // {mode, case, text}
};

function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

class Stored {
  #own;

  /** `shared` and `own` have the fields with their first values. */
  constructor(id, shared, own = {}) {
    this.id = id;
    this.#own = own;
    for (const [field, first] of Object.entries({ ...shared, ...own })) {
      const mine = field in own ? recall("sessionStorage", this.key(field)) : undefined;
      this[field] = mine === undefined ? (this.stored(field) ?? first) : mine;
    }
  }

  key(field) {
    return `${PREFIX}${this.id}.${field}`;
  }

  stored(field) {
    return recall("localStorage", this.key(field));
  }

  fields() {
    const { id, ...fields } = this;
    return fields;
  }

  save(changes) {
    Object.assign(this, changes);
    const deleted = "name" in this && this.stored("name") === undefined; // in another tab
    try {
      for (const [field, value] of Object.entries(deleted ? this.fields() : changes)) {
        if (field in this.#own) sessionStorage.setItem(this.key(field), JSON.stringify(value));
        localStorage.setItem(this.key(field), JSON.stringify(value));
      }
    } catch {
      notify("this browser cannot keep your work: download it, or delete earlier documents.");
    }
  }
}

export const choices = new Stored(
  "choices",
  { started: false },
  {
    current: null,
    order: "text",
    formulas: false,
  },
);

export const lesson = new Stored(
  "class",
  {},
  {
    symbols: "",
    notation: settings.notation,
    exercises: [
      {
        question: "1",
        sentence: "Only members can borrow books.",
        formula: "∀x (CanBorrow(x) → Member(x))",
        answer: "∀x (Member(x) → CanBorrow(x))",
      },
    ],
    sheet: null, // {name, data}
  },
);

/** The document on screen. */
export let doc = new Stored("none", DOCUMENT, TYPING);

/** The latest first. */
export function documents() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // This browser keeps nothing, and `save` says so.
  }
  return keys
    .flatMap((key) => key.slice(PREFIX.length).match(/^(\w+)\.name$/)?.[1] ?? [])
    .map((id) => new Stored(id, { name: "", changed: 0 }))
    .sort((a, b) => b.changed - a.changed);
}

export function switchTo(id) {
  doc = new Stored(id, DOCUMENT, TYPING);
  choices.save({ current: id });
}

/** It takes the place of the one on screen only if that is empty. */
export function create({ name, ...fields }) {
  if (!doc.theory && !doc.draft?.text) remove(doc.id);
  switchTo(Date.now().toString(36) + Math.random().toString(36).slice(2, 6));
  doc.save({ name: unusedName(name), changed: Date.now(), ...fields });
}

export function unusedName(wanted) {
  const taken = new Set(documents().map(({ name }) => name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
  return name;
}

/** Gives a function that brings it back. */
export function remove(id) {
  const gone = new Stored(id, DOCUMENT, TYPING);
  for (const field of Object.keys(gone.fields())) {
    if (gone.stored(field) === undefined) continue;
    for (const storage of [localStorage, sessionStorage]) storage.removeItem(gone.key(field));
  }
  return () => gone.save({});
}

/** Calls `listener` with the fields of this document that another tab has changed. */
export function followOtherTabs(listener) {
  let timer;
  const changes = () => {
    const differs = (field) =>
      JSON.stringify(doc.stored(field) ?? doc[field]) !== JSON.stringify(doc[field]);
    const fields = Object.keys(DOCUMENT).filter(differs);
    return Object.fromEntries(fields.map((field) => [field, doc.stored(field)]));
  };
  addEventListener("storage", ({ key }) => {
    if (!Object.keys(DOCUMENT).some((field) => doc.key(field) === key)) return;
    clearTimeout(timer);
    timer = setTimeout(() => listener(changes), 100); // the other fields of its change follow
  });
}

/** Goes to the last document. False on a first visit. */
export function resume() {
  const first = !choices.started;
  const old = first && recall("localStorage", VERSION_1);
  const ids = documents().map(({ id }) => id);
  if (old) takeOver(old);
  else if (ids.length) switchTo(ids.includes(choices.current) ? choices.current : ids[0]);
  else create({ name: "Untitled" });
  choices.save({ started: true });
  return Boolean(old) || !first;
}

/** Version 1 had one document and one exercise. Its own key is left as it is. */
function takeOver({ correction, asked, sentence, answer, key, ...old }) {
  const kept = ["name", "text", "markdown", "formulas", "theory", "draft", "claim", "logic"];
  create({
    name: "Untitled",
    ...Object.fromEntries(Object.entries(old).filter(([field]) => kept.includes(field))),
    corrections: correction ? { [correction.key.replace(/ \S+/, "")]: correction.text } : {},
    mode: "claim",
    asked: asked ? { mode: "claim", case: "", text: asked } : null,
  });
  if (key === undefined) return;
  const exercises = [{ question: "1", sentence, formula: key, answer }];
  lesson.save({ notation: old.notation, exercises });
}
