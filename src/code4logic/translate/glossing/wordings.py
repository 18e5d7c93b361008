"""For each entry of a vocabulary, what the naming convention would make of its gloss."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from code4logic.english.morphology import forms, is_content, lemma, participle_of, without_s
from code4logic.english.roles import verb_place
from code4logic.english.sentence import analyse
from code4logic.english.words import ARTICLES, COPULAS, PREPOSITIONS, words
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import rewrite, signature
from code4logic.program.words import is_bare

_Written = TypeVar("_Written", bound=f.Atom | f.Function | f.Constant)

_UNSAID = ARTICLES | COPULAS | {"be", "been", "do", "does", "did", "will", "and", "it", "there"}
_UNSAID |= {"what", "that", "which", "his", "her", "its", "their"}


@dataclass(frozen=True, slots=True)
class Wording:
    """What the model writes, and what that means. The variables of both are the same holes."""

    written: f.Atom | f.Function | f.Constant
    meaning: f.Node
    words: frozenset[str]
    """Those of a sentence that it may stand for, in all their forms."""
    numeric: bool = False

    def share(self, heard: Collection[str]) -> float:
        """Of its own words, those whose stems were heard."""
        named = [word for symbol in signature(self.written) for word in lower_words(symbol.name)]
        own = list(filter(is_content, named)) or named
        return sum(not stems([word]).isdisjoint(heard) for word in own) / (len(own) or 1)


def stems(said: Iterable[str]) -> set[str]:
    """Words with a stem in common are akin, as "earns" and "earnings" are."""
    return {form[: max(4, len(form) - 4)] for word in said for form in forms(word)}


def wordings(vocabulary: Vocabulary) -> list[Wording]:
    found = [wording for entry in vocabulary.entries for wording in _of_entry(entry)]
    if domain := words(vocabulary.domain or ""):
        head = next(
            (w for w, after in pairwise(domain) if not is_content(after)),
            domain[-1],
        )
        kind = f.Atom(_camel([without_s(head.lower())], True), (f.Variable("x"),))
        found.append(Wording(kind, f.Truth(True), _forms(domain)))
    distinct: dict[f.Node, Wording] = {}
    for wording in found:
        written = wording.written
        while _shape(written) in distinct and wording.meaning != f.Truth(True):  # two glosses alike
            written = replace(written, name=written.name + "Too")
        distinct.setdefault(_shape(written), replace(wording, written=written))
    return list(distinct.values())


def _shape(written: f.Node) -> f.Node:
    return rewrite(written, lambda node: f.Variable("x") if isinstance(node, f.Variable) else node)


def _of_entry(entry: Entry) -> Iterator[Wording]:
    name, holes = entry.symbol.name, tuple(map(f.Variable, entry.parameters))
    said = [word.lower() for piece in entry.pieces()[::2] for word in words(piece)]
    spoken = _forms([*said, *(lower_words(name) if len(name) > 2 else ())])
    numeric = entry.result != "thing" or bool(entry.sorts)
    if entry.symbol.kind == "predicate":
        written = _relation(entry, said) if holes else _proposition(entry.gloss)
        yield Wording(_named(written, name), f.Atom(name, holes), spoken, numeric)
        return
    term = f.Function(name, holes) if holes else f.Constant(name)
    kept = [word for word in said if word not in ARTICLES or word == said[-1]]
    wordlike = len(name) > 2 and is_bare(name) and name[0].islower()
    if holes:
        wording = name if wordlike else _camel([w for w in kept if is_content(w)], False)
    else:
        wording = name if wordlike and set(lower_words(name)) <= set(said) else _camel(kept, False)
    yield Wording(
        _named(replace(term, name=wording), name),
        term,
        spoken,
        numeric or bool(holes and not entry.values),
    )
    for value in entry.values:
        named = lower_words(value)
        yield Wording(
            _named(f.Constant(_camel(named, False)), value), f.Constant(value), _forms(named)
        )
        has_it = f.Comparison("=", term, f.Constant(value))
        yield Wording(
            _named(f.Atom(_camel(named, True), holes), value), has_it, _forms(named) | spoken
        )


def _relation(entry: Entry, said: Sequence[str]) -> f.Atom:
    """With its arguments in the order of the gloss, and "x is liked by y" as `Like(y, x)`."""
    order = list(dict.fromkeys([*entry.pieces()[1::2], *entry.parameters]))
    name = _verb_phrase(said)
    passive = len(order) == 2 and len(name) == 2 and name[1] == "by" and participle_of(name[0])
    if passive:
        name, order = [passive[0]], order[::-1]
    if len(order) > 2 and name[-1:] == ["to"]:
        name = name[:-1]
    return f.Atom(_camel(name, True), tuple(map(f.Variable, order)))


def _proposition(gloss: str) -> f.Atom:
    """ "The butler is guilty" is `Guilty(butler)`, and "It is raining" is `Rain`."""
    sentence = analyse(gloss)
    verb = verb_place(sentence) or 0
    subject = [word for word in sentence.lower[:verb] if word not in _UNSAID]
    name = _camel(_verb_phrase(sentence.lower[verb:]), True)
    thing = _camel(subject, False)
    if name and is_bare(thing) and len(thing) > 1:
        return f.Atom(name, (f.Constant(thing),))
    return f.Atom(_camel(subject, True) + name)


def _verb_phrase(said: Sequence[str]) -> list[str]:
    """Without articles, "be" and tense, and with its nouns in the singular."""
    if said[:1] and said[0] in ("has", "have", "had") and said[1:2] and participle_of(said[1]):
        said = said[1:]
    kept = [without_s(word) for word in said if word not in _UNSAID]
    described = not COPULAS.union(["been"]).isdisjoint(said[:2])
    if kept and (not described or (kept[0].endswith("ing") and said[1:2] == kept[:1])):
        kept[0] = lemma(kept[0])
    if len(kept) > 2 and kept[0] in PREPOSITIONS and kept[-1] == "of":  # "to the left of"
        del kept[0]
    return kept


def _named(written: _Written, fallback: str) -> _Written:
    """Under a name that a program can have, whatever the gloss is made of."""
    name = written.name or "".join(filter(str.isalnum, fallback))
    usable = is_bare(name) and name not in list("xyzwvu")
    return replace(
        written,
        name=name
        if usable
        else f"{'The' if isinstance(written, f.Atom) else 'the'}{name.capitalize()}",
    )


def _camel(parts: Sequence[str], capital: bool) -> str:
    name = "".join(part.capitalize() for part in parts)
    return name if capital else name[:1].lower() + name[1:]


def _forms(said: Sequence[str]) -> frozenset[str]:
    content = [word for word in said if is_content(word)] or [w for w in said if w not in _UNSAID]
    return frozenset(form for word in content for form in forms(word))
