"""A paragraph as its sentences, with any title, run-in label or list that has no bullets."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from code4logic.english.boundaries import (
    Line,
    dangles,
    ends_sentence,
    has_auxiliary,
    is_title,
    sentences,
    unwrap,
)
from code4logic.english.list_words import announces, leads_in
from code4logic.english.subjects import is_clause
from code4logic.english.word_classes import base_form, is_verb, tag
from code4logic.english.words import FUNCTION_WORDS
from code4logic.ingest.outline import LABEL, Block, Heading, OutlineItem, from_inline
from code4logic.ingest.plain_text import unlettered

_TOPIC = re.compile(r"(?:Who|What|How|Why)(?:\S* ){1,7}\w+")
_PLAIN_LABEL = re.compile(r"([A-Z][a-z-]+(?: [A-Za-z-]+){0,2})\. ([A-Z].+)")
_LABEL = re.compile(r"([A-Z][^\s:.,]*(?: [^\s:.,]+){0,4}): (.+)")


def paragraph(lines: Sequence[Line], bold: str, stops: bool) -> list[Block]:
    """`bold` is what it starts with in bold or italic. `stops` is whether the text has any."""
    found: list[Block] = []
    lead: OutlineItem | None = None
    for run in _with_items(unwrap(lines)):
        number, text = run[0]
        if len(run) == 1 and (listed := from_inline(text, number)).items and leads_in(listed.text):
            found.append(listed)
            continue
        titled = is_title(text) or _TOPIC.fullmatch(text) or (text == bold and _is_label(text))
        if titled and len(run) == 1 and stops and lead is None:
            found.append(Heading(number, text))
            continue
        if lead is None and (labelled := _run_in(" ".join(words for _, words in run), bold)):
            found.append(Heading(number, labelled, LABEL))
            run[0] = (number, text[len(labelled) + 1 :].strip())
        for line, sentence in sentences(run):
            before, colon, after = sentence.partition(": ")
            if lead:
                lead.items.append(OutlineItem(line, sentence))
            elif colon and announces(f"{before}:") and (";" in after or after[0].isupper()):
                parts = re.split(r"(?<=;) (?!(?:and|or)\b)|(?<=; and) |(?<=; or) ", after)
                lead = OutlineItem(
                    line, f"{before}:", [OutlineItem(line, unlettered(p)) for p in parts]
                )
                found.append(lead)
                lead = lead if len(parts) == 1 else None
            else:
                found.append(item := OutlineItem(line, sentence))
                lead = item if sentence.endswith(":") else None
    return found


def _with_items(runs: Sequence[list[Line]]) -> Iterator[list[Line]]:
    """Short lines after a lead-in are items that have lost their bullets, as pasted ones do."""
    width = max((len(text) for run in runs for _, text in run), default=0)
    for before, run in pairwise([[(0, "")], *runs]):
        texts = [text for _, text in run]
        firsts = [text.partition(" ")[0] for text in texts]
        ended = (
            not dangles(text) and (word == firsts[0] or len(text) + len(word) < 0.8 * width)
            for text, word in zip(texts, firsts[1:], strict=False)
        )
        listed = before[-1][1].endswith(":") and not any(map(ends_sentence, texts[:-1]))
        yield from ([line] for line in run) if listed and all(ended) else [run]


def _run_in(text: str, bold: str) -> str | None:
    """A label before a whole sentence. One before anything less may be its subject, and stays."""
    label = bold.rstrip(".:")
    if label and re.match(rf"{re.escape(label)}\. [A-Z]", text):
        fits = len(label.split()) <= 4 and not has_auxiliary(label) and not is_clause(label)
        return label if fits else None
    if (plain := _PLAIN_LABEL.match(text)) and _is_noun_phrase(plain[1]):
        return plain[1] if is_clause(plain[2][:400]) else None
    found = _LABEL.match(text)
    if not found or found[1].split()[0].lower() in FUNCTION_WORDS or announces(f"{found[1]}:"):
        return None
    whole = found[2].startswith(("If ", "When ")) or is_clause(found[2][:400])
    return found[1] if whole and not is_clause(found[1]) else None


def _is_noun_phrase(text: str) -> bool:
    """Nouns alone, as "Late fees" is. "No pets", "Cats purr" and "Dr" are no labels."""
    *first, last = text.lower().split()
    if last in FUNCTION_WORDS or len(last) < 4 or not ends_sentence(f"{text}."):
        return False
    if first and all(tag(word) == "JJ" and word not in FUNCTION_WORDS for word in first):
        return tag(last) in ("NN", "NNS", "VB")
    before = all(tag(word) in ("NN", "JJ") and not is_verb(word) for word in first)
    return before and tag(last) in ("NN", "NNS") and not (first and base_form(last) != last)


def _is_label(text: str) -> bool:
    return not ends_sentence(text) and not has_auxiliary(text) and not text.endswith(":")
