"""Whether a formula has ∨ where its sentence gives a choice, and nowhere else.

Each "and", "or" and comma is laid against the two parts of a ∧ or ∨ whose words are nearest to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AddedAlternative, LostAlternative
from code4logic.english.cues import Cue
from code4logic.english.morphology import without_s
from code4logic.english.sentence import Sentence
from code4logic.english.word_classes import word_class
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.walk import children, walk
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.checks.bounds import holds_a_negation

_MOST_PARTS = 24
"""In one ∧ or ∨. The pairs of a longer one are not tried."""


@dataclass(frozen=True, slots=True)
class _Joint:
    """Two parts of one junction, and how far apart their words are."""

    junction: f.Node
    parts: tuple[f.Node, f.Node]
    distance: int


def check(aligned: Alignment) -> Iterator[Doubt]:
    sentence = aligned.sentence
    junctions = [node for node in aligned.nodes if isinstance(node, f.And | f.Or | f.Xor)]
    if any(len(children(junction)) > _MOST_PARTS for junction in junctions):
        return
    coordinators = dict(_coordinators(aligned))
    chosen: set[int] = set()
    for at, word in coordinators.items():
        joints = [joint for node in junctions for joint in _joints(aligned, node, at, word)]
        nearest = min((joint.distance for joint in joints), default=0)
        joints = [joint for joint in joints if joint.distance <= nearest + (word == ",")]
        if joints and all(_loses_a_choice(aligned, joint, at, word) for joint in joints):
            yield LostAlternative.at(sentence.words[at])
        # A comma stands for the word that ends its list.
        ends = {p: w for p, w in coordinators.items() if p > at and w != ","}
        for joint in joints:
            said = ends if word == "," else {at: word}
            if any(_gives_a_choice(aligned, joint, p, w) for p, w in said.items()):
                chosen |= set(map(id, joint.parts))
    unless = "unless" in sentence.lower and not aligned.has(f.Implies)
    for node in () if unless or sentence.has(Cue.UNSPOKEN_CHOICE) else aligned.all(f.Or):
        stray = [part for part in node.parts if id(part) not in chosen]
        placed = all(_own(aligned, part, node) for part in stray)
        if stray and (placed or "or" not in sentence.lower):
            yield AddedAlternative.about(stray[-1] if stray != [node.parts[0]] else node.parts[1])


def _coordinators(aligned: Alignment) -> Iterator[tuple[int, str]]:
    """Not those inside a bound or a name. A comma has the place of the word after it."""
    sentence = aligned.sentence
    taken = (*sentence.cues(Cue.IDLE_CHOICE), *(bound.words for bound in sentence.bounds))
    for at, word in enumerate(sentence.lower):
        span = sentence.words[at]
        if word not in ("and", "or", "nor"):
            if {",", ";", "/"} & set(sentence.gap(at)):
                yield at, ","
        elif at in aligned.muted or word in aligned.coined_words:
            continue
        elif not any(other.covers(span) for other in taken):
            yield at, word


def _own(aligned: Alignment, part: f.Node, junction: f.Node) -> set[int]:
    others = (aligned.places(other) for other in children(junction) if other is not part)
    return aligned.places(part).difference(*others)


def _joints(aligned: Alignment, junction: f.Node, at: int, word: str) -> Iterator[_Joint]:
    """Words that two parts share tell nothing, but they may be all that stands beside an "or"."""
    lenient = word == "or" and not isinstance(junction, f.And)
    for first, second in permutations(children(junction), 2):
        a, b = aligned.places(first), aligned.places(second)
        before = [place for place in (a if lenient else a - b or a) if place < at]
        after = [place for place in (b if lenient else b - a or b) if place >= at]
        if before and after:
            yield _Joint(junction, (first, second), min(after) - max(before))


def _loses_a_choice(aligned: Alignment, joint: _Joint, at: int, word: str) -> bool:
    """∧ is right for "not A or B", for "may A or B", and between two whole rules."""
    sentence = aligned.sentence
    if not isinstance(joint.junction, f.And) or word == ",":
        return False
    if word == "and":
        alike = all(isinstance(p, f.Atom) and len(lower_words(p.name)) == 1 for p in joint.parts)
        one_thing = alike and len({children(part) for part in joint.parts}) == 1
        return one_thing and _joins_plurals(sentence, at) and _lists_cases(aligned, joint, at)
    if all(any(isinstance(node, f.Implies) for node in walk(part)) for part in joint.parts):
        return False
    denied = [_is_denial(aligned, part) for part in joint.parts]
    if any(denied):
        return not all(denied) or (word == "or" and sentence.has(Cue.EITHER))
    names = [node.name for part in joint.parts for node in walk(part) if isinstance(node, f.Atom)]
    granted = names and all(lower_words(name)[:1] == ("may",) for name in names)
    asserted = id(joint.junction) not in aligned.denied | aligned.assumed
    return not (granted and asserted) or sentence.has(Cue.POSSIBILITY)


def _is_denial(aligned: Alignment, part: f.Node) -> bool:
    return any(
        isinstance(node, f.Not)
        or (isinstance(node, f.Comparison) and holds_a_negation(aligned, node))
        for node in walk(part)
    )


def _gives_a_choice(aligned: Alignment, joint: _Joint, at: int, word: str) -> bool:
    each_denied = all(isinstance(part, f.Not) for part in joint.parts)
    if word == "and":
        joint_denial = aligned.sentence.has(Cue.JOINT_DENIAL)
        return each_denied if joint_denial else _lists_cases(aligned, joint, at)
    return word == "or" or not each_denied


def _lists_cases(aligned: Alignment, joint: _Joint, at: int) -> bool:
    """Like the "and" of "Cats and dogs purr", but not that of "If it purrs and barks"."""
    sentence = aligned.sentence
    openers = (*sentence.cues(Cue.CONDITION), *sentence.cues(Cue.RELATIVE))
    in_a_clause = any(sentence.place(opener.start) < at for opener in openers)
    if in_a_clause and not _joins_plurals(sentence, at):
        return False
    named = all(isinstance(part, f.Comparison) and part.operator == "=" for part in joint.parts)
    supposed = id(joint.junction) in aligned.denied | aligned.assumed
    item = aligned.context.kind == "item" and _joins_plurals(sentence, at)
    return named or supposed or item or sentence.has(Cue.ONLY)


def _joins_plurals(sentence: Sentence, at: int) -> bool:
    beside = sentence.lower[at - 1 : at + 2 : 2]
    return all(without_s(word) != word and word_class(without_s(word)) != "verb" for word in beside)
