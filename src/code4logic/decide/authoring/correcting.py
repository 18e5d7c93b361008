"""A correction in English, as a change to a theory that its user can accept or refuse."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff
from itertools import count
from pathlib import Path
from typing import Any

from code4logic.decide.asking.diffing import Change, diff
from code4logic.decide.asking.testing import run_tests
from code4logic.decide.checking import check
from code4logic.decide.checking.loading import conflicts
from code4logic.errors import CallError, InputError
from code4logic.models.opening import abilities_for
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.drafting import model_for
from code4logic.theory.drafting.applying import apply
from code4logic.theory.drafting.draft import Draft, Slot
from code4logic.theory.drafting.rounds import Rounds
from code4logic.theory.drafting.showing import fitting, quoted
from code4logic.theory.file.format import is_theory
from code4logic.theory.loading import load_policy
from code4logic.theory.sources import naming, read_file
from code4logic.theory.updating import settle, theory_text
from code4logic.translate.results import Translate

MAX_CORRECTION = 4000
"""Characters."""

_TASK = """\
The owner of this text has read the program, and corrects it:

correction = {correction}

Write the lines that make the program say that, and change nothing else. The correction wins over \
the text, and you may change lines that are marked "fixed". Rewrite the rules that it is about, \
with their links. Only a rule that belongs to no piece goes under the new id {new}. If the \
correction is unclear, or the program says so already, write only unable({new}, "why")."""
_MEANT = re.compile(r"[-+](?!--|\+\+| *(?:#|(?:reads|model|grade|checksums):|$))")


@dataclass(frozen=True, slots=True)
class Revision:
    """A proposed change. Nothing has been written."""

    theory: str
    """The text of the theory file with the change."""
    edits: tuple[str, ...] = ()
    """The lines that differ, after `-` or `+`, each under the first line of its statement."""
    changes: tuple[Change, ...] = ()
    """The outcomes that some case now decides differently."""
    tests: tuple[dict[str, Any], ...] = ()
    """The rows of `test` on the new theory, each also with `passed_before`."""
    warnings: tuple[str, ...] = ()

    def to_row(self) -> dict[str, Any]:
        """The row that `revise --json` prints."""
        return {
            "edits": list(self.edits),
            "changes": [change.to_row() for change in self.changes],
            "tests": list(self.tests),
            "warnings": list(self.warnings),
            "theory": self.theory,
        }


def revise(
    theory: str | Path,
    correction: str,
    cases: Iterable[Mapping[str, Any]] = (),
    settings: Settings = Settings(),
) -> Revision:
    """What a large model makes of a correction to a theory file, or to the text of one."""
    if not isinstance(theory, Path):
        return tried(proposed(theory, correction, settings), theory, cases, settings)
    stored = read_file(theory, settings)
    with naming(theory):
        _loaded(stored, settings)
    return revise(stored, correction, cases, settings)


def proposed(stored: str, correction: str, settings: Settings) -> Revision:
    """The model's part of `revise`."""
    if not (abilities_for(settings).chat or settings.whole):
        raise InputError("revise needs a large model: name its endpoint with --base-url")
    if not correction.strip() or len(correction) > MAX_CORRECTION:
        raise InputError(f"say what is wrong, in at most {MAX_CORRECTION:,} characters")
    old = _loaded(stored, settings)
    new, warnings = _corrected(old, correction, settings)
    before, after = (theory_text(settle(d, settings, search=False), stored) for d in (old, new))
    if edits := _edits(before, after):
        return Revision(after, edits, warnings=tuple(warnings))
    return Revision(stored, warnings=(*warnings, "the model changed nothing"))


def tried(
    proposal: Revision,
    stored: str,
    cases: Iterable[Mapping[str, Any]],
    settings: Settings,
    translate: Translate | None = None,
) -> Revision:
    """The solver's part: what is decided differently, the tests, and any new finding."""
    if not proposal.edits:
        return proposal
    old, new, cases = _loaded(stored, settings), _loaded(proposal.theory, settings), list(cases)
    known = {finding.id for finding in check(old, settings)}
    found = (f for f in check(new, settings) if f.failing and f.id not in known)
    earlier, now = (run_tests(d, cases, settings, translate=translate).rows for d in (old, new))
    tests = (row | {"passed_before": was["passed"]} for was, row in zip(earlier, now, strict=True))
    return replace(
        proposal,
        changes=tuple(diff(old, new, settings)),
        tests=tuple(tests),
        warnings=(*proposal.warnings, *(f"a new finding, {f.kind}: {f.message}" for f in found)),
    )


def _loaded(stored: str, settings: Settings) -> Document:
    """With any merges written down, which a theory file may leave to be found."""
    if not is_theory(stored):
        raise InputError("revise changes a theory file: write one with translate --output NAME.fol")
    document = load_policy(stored, settings)
    return document if document.settled or not document.english else settle(document, settings)


def _corrected(old: Document, correction: str, settings: Settings) -> tuple[Document, list[str]]:
    """The owner may add to a vocabulary that the theory file fixes, but not to a key."""
    vocabulary = replace(old.vocabulary, fixed=bool(settings.vocabulary))
    draft = Draft(replace(old, vocabulary=vocabulary))
    rounds, pieces = Rounds(draft, model_for(settings), settings), draft.of_kind("s")
    taken = {statement.rule for statement in old.statements}
    name = next(name for n in count(1) if (name := f"correction {n}") not in taken)
    new = Slot(
        f"s{len(pieces) + 1}", Statement(" ".join(correction.split()), english=False, rule=name)
    )
    draft.slots[new.id] = new
    task = _TASK.format(correction=quoted(correction), new=new.id)
    program = rounds.ask(_likeliest(pieces, correction, 3 * rounds.size), task, lines=True)
    if not program.calls:
        raise CallError("the model's reply holds no program")
    warnings, program.unable = [f"the model says: {why}" for why in program.unable.values()], {}
    rounds.faults += apply(draft, program, correction=True)
    rounds.repair(conflicts, correction=True)
    warnings += [f"a line of the model's is not used: {fault.text}" for fault in rounds.faults]
    document = rounds.result()[0]
    vocabulary = replace(document.vocabulary, fixed=old.vocabulary.fixed)
    return replace(document, vocabulary=vocabulary), warnings


def _likeliest(slots: Sequence[Slot], correction: str, size: int) -> list[Slot]:
    """All that fit. First come those whose number the correction has, and then its words."""
    said = set(re.findall(r"\w+(?:\.\w+)*", correction.casefold()))

    def distance(slot: Slot) -> tuple[bool, int]:
        numbers = {str(slot.piece.line), str(getattr(slot.piece, "rule", "")).casefold()}
        words = re.findall(r"\w+", slot.piece.text.casefold())
        return said.isdisjoint(numbers), -len(said.intersection(words))

    chosen = fitting(sorted(slots, key=distance), lambda slot: slot.piece.text, size)
    return [slot for slot in slots if id(slot) in chosen]


def _edits(before: str, after: str) -> tuple[str, ...]:
    edits: list[str] = []
    head = None
    for line in unified_diff(before.splitlines(), after.splitlines(), n=len(before), lineterm=""):
        if re.match(r".\S", line):
            head = line if line[0] == " " else None
        if _MEANT.match(line):
            edits += filter(None, [head, line])
            head = None
    return tuple(edits)
