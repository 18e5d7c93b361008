"""Labelled test data: the published sets as they are downloaded, and users' own."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from code4logic.errors import InputError
from code4logic.formats import logicnli
from code4logic.formats.json_rows import load_json
from code4logic.formats.records import Record, read_records
from code4logic.formats.text import read_text
from code4logic.settings import Verdict

log = logging.getLogger(__name__)

_SPELLINGS: dict[Verdict, tuple[str, ...]] = {
    "entailed": ("true", "entailment", "supports"),
    "contradicted": ("false", "contradiction", "refutes"),
    "neutral": ("uncertain", "not enough info"),
    "inconsistent": ("self_contradiction",),
    "unknown": (),
    "ambiguous": (),
}
_LABELS = {name: label for label, names in _SPELLINGS.items() for name in (label, *names)}

_TEXT = ("text", "sentence", "NL", "english")
_FORMULA = ("formula", "accepted", "FOL", "reference")
_GROUP = ("group", "story", "story_id")
_CLAIMS = ("claims", "claim", "conclusion")
_VERDICTS = ("verdict", "verdicts", "label")
_HEADER = (*_TEXT, *_FORMULA, *_CLAIMS, *_VERDICTS, "premises", "evidence", "context")


@dataclass(frozen=True, slots=True)
class DatasetProblem:
    """One claim with its premises. Formulas are unparsed: some published ones do not parse."""

    group: str
    """The story. Problems of one story are not independent."""
    premises: str | tuple[str, ...]
    """Running text, or one statement each."""
    claim: str
    label: Verdict
    premise_formulas: tuple[str, ...] | None = None
    claim_formula: str | None = None
    style: str | None = None
    english: bool = True
    """False where the file has only formulas, which then stand for the English too."""


@dataclass(frozen=True, slots=True)
class GoldSentence:
    """A sentence with the formulas that count as right: none, if it states nothing."""

    group: str
    text: str
    accepted: tuple[str, ...]
    style: str | None = None
    before: str | None = None
    vocabulary: tuple[str, ...] = ()


def label_of(value: object) -> Verdict | None:
    """The verdict that a label stands for, in our words or those of a published set.

    >>> label_of("NOT ENOUGH INFO"), label_of(False)
    ('neutral', 'contradicted')
    """
    return _LABELS.get(str(value).strip().casefold())


def read_problems(task: str, path: str | Path, encoding: str = "utf-8") -> list[DatasetProblem]:
    """The problems of `folio-reasoning`, `logicnli`, `ruletaker`, `vitaminc` or `custom`."""
    if task == "logicnli":
        return list(_logicnli(Path(path), encoding))
    if task not in _PROBLEM_READERS:
        raise InputError(f"{task} is not a task with premises and claims")
    read = _PROBLEM_READERS[task]
    return [problem for row in read_records(path, encoding, _HEADER) for problem in read(row)]


def read_sentences(task: str, path: str | Path, encoding: str = "utf-8") -> list[GoldSentence]:
    """The sentences of `folio`, `malls` or `custom`. FOLIO's repeated premises come once."""
    rows = read_records(path, encoding, _HEADER)
    if task == "malls":
        return [GoldSentence(row.place, row.text("NL"), (row.text("FOL"),)) for row in rows]
    if task == "custom":
        return [_own_sentence(row) for row in rows]
    if task != "folio":
        raise InputError(f"{task} is not a task with sentences and formulas")
    found: dict[tuple[str, str], GoldSentence] = {}
    unpaired = set()
    for row in rows:
        texts, formulas = row.texts("premises"), row.texts("premises-FOL")
        pairs = list(zip(texts, formulas, strict=True)) if len(texts) == len(formulas) else []
        unpaired |= set() if pairs else {texts}
        if row.get("conclusion-FOL"):
            pairs.append((row.text("conclusion"), row.text("conclusion-FOL")))
        for text, formula in pairs:
            found.setdefault((text, formula), GoldSentence(_story(row, texts), text, (formula,)))
    if unpaired:
        log.warning(
            "warning: in %d stories the premises and their formulas differ in number, "
            "so that only the conclusions can be scored",
            len(unpaired),
        )
    return list(found.values())


def holds_problems(path: str | Path, encoding: str = "utf-8") -> bool:
    """Whether a user's file has premises and claims, and not sentences and formulas."""
    return next(read_records(path, encoding, _HEADER)).has("premises", *_CLAIMS)


def _label(row: Record, value: object) -> Verdict:
    if label := label_of(value):
        return label
    raise row.error(f'"{str(value)[:40]}" is not a verdict: use one of {", ".join(_SPELLINGS)}')


def _story(row: Record, premises: str | Sequence[str]) -> str:
    return row.tag(*_GROUP) or (premises if isinstance(premises, str) else " ".join(premises))


def _own_sentence(row: Record) -> GoldSentence:
    text = row.text(*_TEXT)
    if not row.has(*_FORMULA):
        raise row.missing("formula")
    accepted = [formula for name in _FORMULA if row.get(name) for formula in row.texts(name)]
    return GoldSentence(
        row.tag(*_GROUP) or row.place,
        text,
        tuple(dict.fromkeys(accepted)),
        row.tag("style"),
        row.tag("before"),
        row.texts("vocabulary") if row.get("vocabulary") else (),
    )


def _own_problems(row: Record) -> Iterator[DatasetProblem]:
    premises, claims = row.passage("premises"), row.texts(*_CLAIMS)
    labels = [_label(row, value) for value in row.items(*_VERDICTS)]
    if len(labels) == 1:
        labels *= len(claims)
    if len(labels) != len(claims):
        raise row.error(f"there are {len(claims)} claims and {len(labels)} verdicts")
    for claim, label in zip(claims, labels, strict=True):
        yield DatasetProblem(_story(row, premises), premises, claim, label, style=row.tag("style"))


def _folio(row: Record) -> Iterator[DatasetProblem]:
    premises, label = row.texts("premises"), row.need("label")
    yield DatasetProblem(
        _story(row, premises),
        premises,
        row.text("conclusion"),
        # FOLIO also spells its third label "Unknown", which is not the solver giving up.
        "neutral" if label_of(label) == "unknown" else _label(row, label),
        row.texts("premises-FOL") if row.get("premises-FOL") else None,
        row.tag("conclusion-FOL"),
    )


def _ruletaker(row: Record) -> Iterator[DatasetProblem]:
    if row.has("verdicts"):
        formulas = row.texts("premises")
        for own in _own_problems(row):
            group = row.tag("id") or own.group
            yield DatasetProblem(
                group, formulas, own.claim, own.label, formulas, own.claim, english=False
            )
        return
    context, questions = row.text("context", "theory"), row.need("questions")
    listed = list(questions.values()) if isinstance(questions, dict) else row.items("questions")
    for number, fields in enumerate(listed, 1):
        question = row.part(f"question {number}", fields)
        label = _label(question, question.need("label", "answer"))
        yield DatasetProblem(
            row.tag("id") or context, context, question.text("text", "question"), label
        )


def _vitaminc(row: Record) -> Iterator[DatasetProblem]:
    evidence = row.text("evidence")
    label = _label(row, row.need("label"))
    yield DatasetProblem(row.tag("case_id") or evidence, evidence, row.text("claim"), label)


_PROBLEM_READERS: dict[str, Callable[[Record], Iterator[DatasetProblem]]] = {
    "folio-reasoning": _folio,
    "ruletaker": _ruletaker,
    "vitaminc": _vitaminc,
    "custom": _own_problems,
}


def _logicnli(path: Path, encoding: str) -> Iterator[DatasetProblem]:
    """Of `X_language.json` and `X_logic.json`, one is named and the other read if present."""
    stories = _stories(path, encoding)
    is_logic = isinstance(next(iter(stories.values())).get("facts"), dict)
    words = ("logic", "language") if is_logic else ("language", "logic")
    other = path.with_name(words[1].join(path.name.rsplit(words[0], 1)))
    beside = _stories(other, encoding) if other != path and other.is_file() else {}
    for key, story in stories.items():
        english, logic = (beside.get(key), story) if is_logic else (story, beside.get(key))
        forms, claim_forms = _logical_forms(logic) if logic else (None, ())
        if english:
            premises = english.texts("facts") + english.texts("rules")
            claims = english.texts("statements")
        else:
            premises, claims = forms or (), claim_forms
        listed = story.need("labels")
        labels = list(listed.values()) if isinstance(listed, dict) else story.items("labels")
        if len(labels) != len(claims) or (logic and len(claim_forms) != len(claims)):
            raise story.error("its statements, labels and logical forms differ in number")
        for i, claim in enumerate(claims):
            label, form = _label(story, labels[i]), claim_forms[i] if logic else None
            yield DatasetProblem(
                key, premises, claim, label, forms, form, english=english is not None
            )


def _stories(path: Path, encoding: str) -> dict[str, Record]:
    shape = "LogicNLI is one JSON object of stories, each with facts, rules, statements and labels"
    try:
        stories = load_json(read_text(path, encoding))
    except ValueError as error:
        raise InputError(f"{path} is not JSON ({error}): {shape}") from None
    if not (isinstance(stories, dict) and stories) or not all(
        isinstance(story, dict) for story in stories.values()
    ):
        raise InputError(f'{path}: the field "facts" is missing: {shape}')
    return {key: Record(f"{path}, story {key}", story) for key, story in stories.items()}


def _logical_forms(story: Record) -> tuple[tuple[str, ...], tuple[str, ...]]:
    def formulas(field: str, convert: Callable[[Any], object]) -> tuple[str, ...]:
        forms: Any = story.need(field)
        try:
            return tuple(str(convert(form)) for form in forms.values())
        except (AttributeError, LookupError, TypeError, ValueError):
            raise story.error(f'the field "{field}" does not hold logical forms') from None

    premises = formulas("facts", logicnli.literal) + formulas("rules", logicnli.rule)
    return premises, formulas("statements", logicnli.literal)
