// The notice at the top, for what no part of the page shows in its own place.

import { button, byId, el, fill } from "./dom.js";
import { inPageWords } from "./wording.js";

const node = byId("notice");
let before = null;

/** `action` is the label and the job of a further button. */
export function notify(message, { tone = "bad", action } = {}) {
  if (!node.contains(document.activeElement)) before = document.activeElement;
  const act = () => {
    dismiss();
    return action[1]();
  };
  node.dataset.tone = tone;
  node.hidden = false;
  const text = inPageWords(message).replace(/^\p{Ll}+ /u, (w) => w[0].toUpperCase() + w.slice(1));
  fill(node, el("p", text), action && button(action[0], act), button("Dismiss", dismiss));
}

export function dismiss() {
  const focused = node.contains(document.activeElement);
  node.hidden = true;
  if (focused) before?.focus();
}

node.addEventListener("focusin", ({ relatedTarget }) => {
  if (relatedTarget && !node.contains(relatedTarget) && before === document.body) {
    before = relatedTarget;
  }
});

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || node.hidden || document.querySelector("dialog[open]")) return;
    event.stopPropagation();
    dismiss();
  },
  { capture: true },
);

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name === "AbortError") return;
  if (event.reason.name !== "Refusal") console.error(event.reason);
  notify(event.reason.message);
});
