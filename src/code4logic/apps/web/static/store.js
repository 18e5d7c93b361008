// All of the user's work, kept in this browser. The server keeps none.

import { trouble } from "./dom.js";
import { settings } from "./server.js";

// The number is the version of what is stored: another version neither reads nor overwrites it.
const KEY = "code4logic.workbench.1";

export const BLANK = {
  name: "Untitled",
  text: "",
  markdown: false,
  formulas: settings.formulas,
  theory: "", // the .fol file
  draft: null, // {text, formulas} while the text is being edited
  correction: null, // {key, text} while a formula is being edited
  claim: "",
  asked: "",
};

const stored = recall();
export const firstVisit = !stored;
export const state = {
  ...BLANK,
  logic: settings.logic,
  notation: settings.notation,
  sentence: "Only members can borrow books.",
  answer: "∀x (Member(x) → CanBorrow(x))",
  key: "∀x (CanBorrow(x) → Member(x))",
  ...stored,
};

export function save(changes) {
  Object.assign(state, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    trouble("this browser cannot keep your work: download it before you leave.");
  }
}

/** Calls `listener` once another tab's work has been taken over. */
export function followOtherTabs(listener) {
  addEventListener("storage", (event) => {
    if (event.key !== KEY) return;
    Object.assign(state, recall());
    listener();
  });
}

function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}
