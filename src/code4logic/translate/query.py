"""How one sentence, with its context, is put to a model by the `code` method."""

import json
from collections.abc import Sequence

from code4logic.formats.vocabulary import entry_line
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.program.writer import to_compact
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.grammar import with_standard_variables

ANSWER = "formula ="


def quoted(text: str) -> str:
    """A string literal on one line, from which no text can break out."""
    literal = json.dumps(text, ensure_ascii=False).replace("<|", "<\\u007c")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in literal)


def query(text: str, names: Sequence[str] = (), before: str | None = None) -> str:
    """
    >>> print(query("She runs.", ["una", "Run(x)"], "Una is fit."), end="")
    # names: una, Run(x)
    before = "Una is fit."
    sentence = "She runs."
    """
    lines = [f"# names: {quoted(', '.join(names))[1:-1]}"] if names else []
    lines += [f"before = {quoted(before)}"] if before else []
    return "\n".join([*lines, f"sentence = {quoted(text)}\n"])


def glossary(entries: Sequence[Entry], vocabulary: Vocabulary) -> str:
    """For a model that follows instructions. It shows what it lacks by coining a name."""
    lines = [
        "For the next sentence, use these symbols as they are written, in place of the naming",
        "style above. Only if it says something that they cannot, give that a new name.",
        *(quoted(entry_line(entry)) for entry in entries),
    ]
    if vocabulary.domain:
        lines.append(f"The domain needs no predicate, and is {quoted(vocabulary.domain)}")
    return "".join(f"# {line}\n" for line in lines)


def answer(pair: Demonstration) -> str:
    """What follows `ANSWER`."""
    if pair.formula is None:
        return " None\n"
    return f" {to_compact(with_standard_variables(pair.formula))}\n"


def worked(pair: Demonstration) -> str:
    return query(pair.text, pair.names, pair.before) + ANSWER + answer(pair)
