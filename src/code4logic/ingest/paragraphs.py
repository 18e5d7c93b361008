"""A paragraph as its sentences, with any title, run-in label or list that has no bullets."""

import re
from collections.abc import Sequence

from code4logic.english.boundaries import (
    Line,
    ends_sentence,
    has_auxiliary,
    is_title,
    sentences,
    unwrap,
)
from code4logic.english.list_words import announces, leads_in
from code4logic.english.subjects import is_clause
from code4logic.english.words import FUNCTION_WORDS
from code4logic.ingest.outline import LABEL, Block, Heading, OutlineItem, from_inline
from code4logic.ingest.plain_text import unlettered

_LABEL = re.compile(r"([A-Z][^\s:.,]*(?: [^\s:.,]+){0,4}): (.+)")


def paragraph(lines: Sequence[Line], bold: str, stops: bool) -> list[Block]:
    """`bold` is what it starts with in bold or italic. `stops` is whether the text has any."""
    found: list[Block] = []
    lead: OutlineItem | None = None
    for run in unwrap(lines):
        number, text = run[0]
        if len(run) == 1 and (listed := from_inline(text, number)).items and leads_in(listed.text):
            found.append(listed)
            continue
        titled = len(run) == 1 and (is_title(text) or (text == bold and _is_label(text)))
        if titled and stops and lead is None:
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


def _run_in(text: str, bold: str) -> str | None:
    """A label before a whole sentence. One before anything less may be its subject, and stays."""
    label = bold.rstrip(".:")
    if label and re.match(rf"{re.escape(label)}\. [A-Z]", text):
        fits = len(label.split()) <= 4 and not has_auxiliary(label) and not is_clause(label)
        return label if fits else None
    found = _LABEL.match(text)
    if not found or found[1].split()[0].lower() in FUNCTION_WORDS or announces(f"{found[1]}:"):
        return None
    whole = found[2].startswith(("If ", "When ")) or is_clause(found[2][:400])
    return found[1] if whole and not is_clause(found[1]) else None


def _is_label(text: str) -> bool:
    return not ends_sentence(text) and not has_auxiliary(text) and not text.endswith(":")
