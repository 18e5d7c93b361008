// Elements are built from nodes and strings, never from markup, so users' text stays text.

export const byId = (id) => document.getElementById(id);

/** `el("p.note.bad", {title: "…", onclick}, "text", node, [more])`. Absent children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function button(label, onclick, properties = {}) {
  return el("button", { type: "button", onclick, ...properties }, label);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const warnings = (texts) =>
  texts.map((text) => el("p.note.warn", el("b", "Warning: "), text));

/** The later lines of a message quote a formula, with a caret under the fault. */
export function failure(message, lead = "Error") {
  const [first, ...quoted] = message.split("\n");
  const place = quoted.length && el("pre", quoted.join("\n"));
  return el("div.note.bad", el("b", `${lead}: `), first, place);
}

/** Whether the focused element has just gone, and the user has not moved on to another. */
export const focusIsLost = () =>
  document.activeElement === document.body || !document.activeElement.offsetParent;

export function trouble(message) {
  byId("trouble-text").textContent = sentence(message);
  byId("trouble").hidden = !message;
}

/** Runs `job` one call at a time. A call during a run outdates it, and leads to one more. */
export function latest(job) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await job(() => !wanted);
      }
    } finally {
      running = false;
    }
  };
}
