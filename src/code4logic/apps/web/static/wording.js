// Words. The server's messages are written for the command line, and name its options.

export const NOTATIONS = [
  ["standard", "Standard: ∀x P(x)"],
  ["textbook", "Textbook: (x)Px"],
  ["nltk", "NLTK: all x.P(x)"],
  ["prover9", "Prover9: all x P(x)"],
];

const FOR_THE_PAGE = [
  [
    /(?:add|use|try) --notation (\w+)(?: or --notation (\w+))?/g,
    (_, ...names) => `choose the ${names.slice(0, 2).filter(Boolean).join(" or the ")} notation`,
  ],
  [/(?:name its encoding with|remove them, or try) --encoding.*/, "save it as UTF-8"],
  [/delete that in the theory file to refuse it/, "confirm or remove that under the rule"],
  [/mark some with `outcome:`/, "mark some in the vocabulary"],
  [/refuse this with --separate \S+/, "you can refuse this in the vocabulary"],
];

export const inPageWords = (message) =>
  FOR_THE_PAGE.reduce((text, [pattern, words]) => text.replace(pattern, words), message);

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const clipped = (text, most = 60) =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** A statement by the document's own number for it, or else by its line. */
export function place({ rule, line }) {
  if (!rule) return line === null ? "" : `line ${line}`;
  return /^(?:table|page|paragraph|rule|article|clause|section) |^§/i.test(rule)
    ? rule
    : `rule ${rule}`;
}

export const named = (quote) => `${sentence(place(quote))}: ${clipped(quote.text)}`;

/** An answer word or a value, as a test or a change has it. */
export function answerWords(answer, unit) {
  const words = { yes: "Yes", no: "No", depends: "It depends", unknown: "No answer" };
  words.inconsistent = "The policy rules the case out";
  if (Object.hasOwn(words, answer)) return words[answer];
  if (typeof answer !== "number") return String(answer ?? "No answer");
  return `${answer.toLocaleString("en", { maximumFractionDigits: 10 })} ${unit ?? ""}`.trim();
}

export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
