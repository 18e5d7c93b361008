// The parts that an answer, a finding and a mark have in common.

import { badge, button, el } from "./dom.js";
import { painted } from "./formula.js";
import { reveal } from "./rows.js";
import { place, sentence } from "./wording.js";

const SIGNS = { good: "✓", bad: "✕", warn: "!", plain: "?" };

export function headline(tone, title, meaning) {
  const sign = el("span.glyph", { ariaHidden: "true" }, SIGNS[tone]);
  const node = el("div.headline", sign, el("div", el("h3", title), meaning && el("p", meaning)));
  node.dataset.tone = tone;
  return node;
}

/** Statements, each a link to its row. One with no place is an axiom, or a fact of the case. */
export function quotes(list, { linked = true } = {}) {
  const item = (quote) => {
    const label = el("span.place", sentence(place(quote)) || (quote.axiom ? "Axiom" : "Given"));
    const text = quote.text === quote.formula ? painted(quote.text) : quote.text;
    const parts = [label, el("span", text, quote.effect && badge(quote.effect))];
    if (!linked || !place(quote)) return el("li", el("div.quote", parts));
    const properties = { className: "quote", title: "Go to this statement" };
    return el(
      "li",
      button(parts, () => reveal(quote), properties),
    );
  };
  return list.length > 0 && el("ul.quotes", list.map(item));
}

export const gaveWay = (pairs) =>
  pairs.map(({ rule, to }) => el("p.quiet", `Here ${place(rule)} gave way to ${place(to)}.`));

/** With a space before every name, so that `Member(a)` is not found in `GoldMember(a)`. */
const spaced = (formula) => ` ${formula.replace(/[(¬]/g, "$& ")}`;

/** The facts that `claim` spells out come first, and are marked. */
export function situation(title, found, claim = "") {
  const isAsked = (fact) => {
    const [atom] = fact.split(" = ");
    return atom.endsWith(")") && spaced(claim).includes(spaced(atom));
  };
  const chip = (fact) => {
    const node = painted(fact);
    node.classList.toggle("asked", isAsked(fact));
    return node;
  };
  const entry = (label, facts) => {
    const chips = facts.toSorted((a, b) => isAsked(b) - isAsked(a)).map(chip);
    return chips.length > 0 && [el("dt", label), el("dd", chips)];
  };
  const entries = [
    entry("there is", found.individuals),
    entry("true", found.true),
    entry("false", found.false),
  ];
  return el(
    "div.situation",
    title && el("h4", title),
    entries.some(Boolean) ? el("dl", entries) : el("p", "Any situation at all."),
    !found.complete && el("p.quiet", "Only a part of it is shown."),
  );
}

export const merged = (merges) =>
  merges.map(({ name, into, reason }) => el("p.quiet", `Reads ${name} as ${into} (${reason}).`));
