"""How one sentence, with its context, is put to a model by the `code` method."""

from collections.abc import Sequence

from code4logic.formats.vocabulary import entry_line
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.program.phrases import quoted
from code4logic.program.writer import to_compact
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.grammar import with_standard_variables
from code4logic.translate.results import Context
from code4logic.translate.transcript import Kind, Turn

ANSWER = "formula ="


def query(
    text: str, names: Sequence[str] = (), before: str | None = None, kind: Kind = "sentence"
) -> str:
    """
    >>> print(query("She runs.", ["una", "Run(x)"], "Una is fit."), end="")
    # names: una, Run(x)
    before = "Una is fit."
    sentence = "She runs."
    """
    listed = (name if name.startswith('"') else quoted(name)[1:-1] for name in names)
    lines = [f"# names: {', '.join(listed)}"] if names else []
    lines += [f"before = {quoted(before)}"] if before else []
    return "\n".join([*lines, f"{kind} = {quoted(text)}\n"])


def names_for(context: Context) -> list[str]:
    """The symbols that a piece may need and the earlier pieces do not show."""
    glosses, shown = {entry.symbol: entry.gloss for entry in context.phrases}, set(context.shown)
    unseen = (symbol for symbol in context.symbols if symbol not in shown)
    return [quoted(glosses[symbol]) if symbol in glosses else str(symbol) for symbol in unseen]


def transcript(earlier: Sequence[Turn], in_document: bool) -> str:
    """
    >>> print(transcript([Turn("heading", "Fees"), Turn("sentence", "Hi!", "None")], True), end="")
    # document
    heading = "Fees"
    sentence = "Hi!"
    formula = None
    """
    turns = (
        query(turn.text, kind=turn.kind) + f"{ANSWER} {turn.program}\n" * bool(turn.program)
        for turn in earlier
    )
    return "# document\n" * in_document + "".join(turns)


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
