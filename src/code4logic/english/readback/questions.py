"""A fact as a clause about "you", and as the question that asks for it."""

import re
from dataclasses import replace

from code4logic.english.morphology import lemma
from code4logic.english.questions import SPEAKER
from code4logic.english.readback import glosses
from code4logic.english.readback.clauses import to_clause
from code4logic.english.readback.phrasebook import Phrasebook
from code4logic.english.readback.phrases import words_of
from code4logic.english.word_classes import base_form, tag
from code4logic.english.words import AUXILIARIES, COPULAS, MODALS, PREPOSITIONS, series
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import N, rewrite, walk

_YOU = "\ue000"
"""Stands for "you" until the verbs beside it have been put right."""
_OWNING = {"she": "her", "he": "his", "it": "its"}
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
_VERB = rf"({'|'.join(sorted(AUXILIARIES - {'cannot'}))})"
_REST = "\ue001"
_OPENING = re.compile(r"(x(?:'s(?: \w+){1,3}? (?:is|are|was|were)| has \w+| \w+)) (.+)")
"""A gloss up to its verb, and the rest."""
_HEAD = re.compile(r"(?:the|\S+['’]s)(?: \w+)*? (\w+)(?= (?:that|of|in|an?|per|for) |$)")
"""The noun that a phrase is about."""
_CLAUSAL = re.compile(rf"the (?:number of (.+?)|(\w+)) that {_YOU} (\w+)(.*)")
_ASKING: dict[tuple[str, str | None], str] = {
    ("time", "number"): "how long",
    ("amount", "number"): "how much",
    ("distance", "number"): "how far",
    ("date", "date"): "on what date",
}


def as_statement(formula: f.Formula, vocabulary: Vocabulary) -> str:
    """
    >>> from code4logic.logic.syntax.parser import parse
    >>> as_statement(parse("Own(me, van) ∧ Member(me)"), Vocabulary())
    'you own Van and are a member'
    """
    return _owned(_agreed(to_clause(_marked(formula, vocabulary), vocabulary)), formula)


def as_phrase(term: f.Term, vocabulary: Vocabulary, unit: str | None = None) -> str:
    return _owned(_agreed(Phrasebook(vocabulary).term(_marked(term, vocabulary), unit)), term)


def as_question(node: f.Node, vocabulary: Vocabulary, unit: str | None = None) -> str:
    """Whether a formula holds, or what a term's value is.

    >>> from code4logic.logic.syntax.parser import parse, parse_term
    >>> [as_question(n, Vocabulary()) for n in (parse("Smoke(me)"), parse_term("age(tom)"))]
    ['Do you smoke?', 'What is the age of Tom?']
    """
    words = Phrasebook(vocabulary)
    if isinstance(node, f.Formula):
        text = _agreed(_inverted(_marked(node, vocabulary), words))
    else:
        entry, unit = words.entry(node), unit or words.unit(node)
        values = [" ".join(words_of(value)) for value in entry.values] if entry else []
        text = _agreed(_asked_for(_marked(node, vocabulary), words))
        text += f" ({series(values, 'or')})" if values else f", in {unit}" if unit else ""
    return f"{text[0].upper()}{_owned(text, node)[1:]}?"


def _asked_for(term: f.Term, words: Phrasebook) -> str:
    phrase = words.term(term)
    if isinstance(term, f.Constant) and not words.gloss(term):
        phrase = f"the {' '.join(words_of(term.name))}"
    if (entry := words.entry(term)) and (asked := _by_its_verb(phrase, entry.result)):
        return asked
    if not (found := re.fullmatch(r"((?:what|when|where|how \w+)\b.*?) (\S+) (\w+)(.*)", phrase)):
        head = _HEAD.match(phrase)
        return f"what {'are' if head and tag(head[1]) == 'NNS' else 'is'} {phrase}"
    asking, subject, verb, rest = found.groups()
    if verb in AUXILIARIES and verb != "has":
        return f"{asking} {verb} {subject}{rest}"
    if verb.endswith("s") and (subject == _YOU or subject[0].isupper()):
        return f"{asking} does {subject} {_base(verb)}{rest}"
    return f"what is the value of “{phrase}”"


def _by_its_verb(phrase: str, sort: str | None) -> str | None:
    """ "How long have you worked here" for "the time that you have worked here"."""
    if not (found := _CLAUSAL.fullmatch(phrase)) or re.search(r" (?:and|or) \w+s\b", found[4]):
        return None
    counted, noun, verb, rest = found.groups()
    asking = f"how many {counted}" if counted else _ASKING.get((noun, sort))
    perfect = verb == "has" and tag(rest.strip().partition(" ")[0]) in ("VBN", "VBD")
    if verb in AUXILIARIES - {"has", "had", "does"} or perfect:
        return asking and f"{asking} {_PLURAL.get(verb, verb)} {_YOU}{rest}"
    if verb.endswith("s") or tag(verb) in ("VBD", "VBN"):
        said = f"do {_YOU} {_base(verb)}" if verb.endswith("s") else f"did {_YOU} {lemma(verb)}"
        return asking and f"{asking} {said}{rest}"
    return None


def _inverted(formula: f.Formula, words: Phrasebook) -> str:
    """A denial shows which verb goes first: "Tom does not swim"."""
    said = to_clause(formula, words.vocabulary)
    if isinstance(formula, f.Exists) and said.startswith("there is "):
        return f"is there{said.removeprefix('there is')}"
    if isinstance(formula, f.Atom) and not formula.arguments and not words.gloss(formula):
        return f"does “{' '.join(words_of(formula.name))}” hold"
    if isinstance(formula, f.Comparison) and (found := re.fullmatch(r"(.+?) is (.+)", said)):
        return f"is {found[1]} {found[2]}"
    if isinstance(formula, f.Atom):
        denied = to_clause(f.Not(formula), words.vocabulary)
        found = re.fullmatch(rf"(.+?) {_VERB} (.+)", said)
        if found and denied.startswith(f"{found[1]} ") and found[2] not in ("has", "does", "had"):
            return f"{found[2]} {found[1]} {found[3]}"
        found = re.fullmatch(rf"(.+?) {_VERB} not (.+)", denied)
        if found and not denied.startswith("it is not true"):
            return f"{found[2]} {found[1]} {found[3]}"
        if found := re.fullmatch(
            rf"({_YOU}'s(?: \w+){{1,2}}|the \w+) ({'|'.join(MODALS)}) (.+)", said
        ):
            return f"{found[2]} {found[1]} {found[3]}"
        if asked := _by_opening(formula, words):
            return asked
    return f"is it true that {said}"


def _by_opening(atom: f.Atom, words: Phrasebook) -> str | None:
    """A gloss with "or" has no plain denial, but its first words show how to ask for it."""
    entry = words.gloss(atom)
    if not entry or not (found := _OPENING.fullmatch(entry.gloss)) or words.is_negative(atom):
        return None
    opening, rest = found.groups()
    joined = re.findall(r"(?:,|\b(?:and|or|but)) (?:(?:also|then) )?(\w+)", f" {rest}")
    finite = (w in (*AUXILIARIES, *entry.parameters) or tag(w) in ("VBZ", "VBD") for w in joined)
    short = replace(entry, gloss=f"{opening} {_REST}")
    if any(finite) or not glosses.denied(short):
        return None
    asked = _inverted(atom, Phrasebook(replace(words.vocabulary, entries=(short,))))
    arguments = [words.term(argument) for argument in atom.arguments]
    own = atom.arguments == (f.Constant(_YOU),) or not words.gloss(atom.arguments[0])
    return asked.replace(_REST, replace(entry, gloss=rest).said(arguments)) if own else None


def _marked(node: N, vocabulary: Vocabulary) -> N:
    words = Phrasebook(vocabulary)

    def mark(part: f.Node) -> f.Node:
        speaker = isinstance(part, f.Constant) and part.name.lower() in SPEAKER
        return f.Constant(_YOU) if speaker and not words.gloss(part) else part

    return rewrite(node, mark)


def _owned(text: str, node: f.Node) -> str:
    """With "her" for the "she's" that a gloss's "x's" gives."""
    for name in (n.name for n in walk(node) if isinstance(n, f.Constant) and n.name in _OWNING):
        text = re.sub(rf"\b{name}['’]s\b", _OWNING[name], text)
    return text


def _base(verb: str) -> str:
    return _PLURAL.get(verb) or (base_form(verb) if base_form(verb) != verb else lemma(verb))


def _agreed(text: str) -> str:
    """With "you" for the mark, and the verbs of which it is the subject in agreement."""
    if _YOU not in text:
        return text
    text = re.sub(rf"{_YOU}['’]s\b", "your", text)
    text = re.sub(
        rf"\bthe ((?:(?!of |the |that )\w+ ){{1,3}}(?:of (?!the )[a-z]+ )?)of {_YOU}",
        lambda m: f"your {m[1]}".strip(),
        text,
    )
    words, own = text.split(" "), False
    for place, word in enumerate(words):
        before = words[place - 1].strip("(,") if place else ""
        if word.strip("(") == _YOU:
            inverted = before in _PLURAL and (place == 1 or words[0].startswith(("wh", "how")))
            words[place - 1] = _PLURAL[before] if inverted else words[place - 1]
            own = not inverted and before not in PREPOSITIONS | COPULAS
        elif own and tag(before) == "RB" and words[place - 2].strip("(") == _YOU:
            words[place] = _base(word) if word in _PLURAL or tag(word) in ("VBZ", "NNS") else word
        elif own and (before in (_YOU, "and", "or", "nor") or words[place - 1].endswith(",")):
            verb = word in _PLURAL or (
                word.endswith("s")
                and word.islower()
                and word not in PREPOSITIONS
                and (before == _YOU or tag(word) != "NNS" or base_form(word) != word)
            )
            words[place] = _base(word) if verb else word
            own = verb or word in AUXILIARIES or before == _YOU
    return " ".join(words).replace(_YOU, "you")
