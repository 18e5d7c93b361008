// Elements are built from nodes and strings, never from markup, so users' text stays text.

import { inPageWords } from "./wording.js";

export const byId = (id) => document.getElementById(id);

/** `el("p.note.bad", {title: "…", onclick}, "text", node, [more])`. Absent children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (label, onclick, properties = {}) =>
  el("button", { type: "button", onclick, ...properties }, label);

/** `options` are pairs of a value and its label. */
export function select(label, options, value = options[0][0]) {
  const choices = options.map(([value, text]) => el("option", { value }, text));
  return Object.assign(el("select", { ariaLabel: label }, choices), { value });
}

export const badge = (text, tone = "") => el(`span.badge.${tone}`, text);

export const quiet = (...text) => el("p.quiet", text);

export const section = (title, ...content) => el("div.stack", el("h4", title), content);

export const folded = (title, ...content) => el("details", el("summary", title), content);

/** All but the first few are folded away. */
export function warnings(texts, shown = 3) {
  const notes = texts.map((text) => el("p.note.warn", el("b", "Warning: "), inPageWords(text)));
  const rest = notes.splice(notes.length > shown + 1 ? shown : notes.length);
  return [notes, rest.length && folded(`${rest.length} more warnings`, el("div.results", rest))];
}

/** The later lines of a message quote a formula, with a caret under the fault. */
export function failure(message, lead = "Error") {
  const [first, ...quoted] = inPageWords(message).split("\n");
  const place = quoted.length && el("pre", { tabIndex: 0 }, quoted.join("\n"));
  return el("div.note.bad", el("b", `${lead}: `), first, place);
}

/** Sets a field's value without disturbing whoever is typing in it. */
export function setValue(id, value) {
  if (byId(id).value !== value) byId(id).value = value;
}

/** Whether the focused element has just gone, and the user has not moved on to another. */
export const focusIsLost = () =>
  document.activeElement === document.body || !document.activeElement.checkVisibility();

export function rescueFocus(node) {
  if (focusIsLost()) node?.focus({ preventScroll: true });
}

/** In a box of several lines, Enter submits and Shift+Enter starts a line. */
export function submitOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

/** For `onsubmit`. */
export const submitted = (job) => (event) => {
  event.preventDefault();
  return job(event);
};

/** Each call stops the run before it, and starts `job(signal)` after a pause. */
export function restartable(job) {
  let controller;
  return (pause = 0) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    setTimeout(() => signal.aborted || job(signal), pause);
  };
}

/**
 * Fills a node with what `job(signal)` gives, or with why that failed and a way to try again.
 * The old content stays, dimmed, until then.
 */
export function filledBy(node, job) {
  const start = restartable(async (signal) => {
    let content;
    try {
      content = await job(signal);
    } catch (error) {
      if (signal.aborted) return;
      content = [
        failure(error.message),
        el(
          "div.buttons",
          button("Try again", () => run()),
        ),
      ];
    }
    if (signal.aborted) return;
    const focused = node.contains(document.activeElement);
    fill(node, content).ariaBusy = "false";
    if (focused) rescueFocus(Object.assign(node, { tabIndex: -1 }));
  });
  const run = (pause) => {
    node.ariaBusy = "true";
    start(pause);
  };
  return run;
}

/** Gives a function that calls `job` whenever one of its arguments is not what it was. */
export function whenChanged(job) {
  let seen = [];
  return (...values) => {
    if (seen.length && values.every((value, i) => value === seen[i])) return;
    seen = values;
    job();
  };
}
