"""A document as the model will meet it: whole, in parts, under a vocabulary, and asked about."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from code4logic.english.exceptions import exception_cue
from code4logic.english.sentence import analyse
from code4logic.english.subjects import without_concession
from code4logic.logic.conditionals import conditionals
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import signature, symbol_of
from code4logic.program.interpreter import read_program
from code4logic.program.phrases import SentenceProgram, quoted
from code4logic.program.writer import to_compact
from code4logic.theory.document import Statement
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.glossing.offer import offer_for
from code4logic.translate.query import ANSWER, answer, names_for, query, transcript
from code4logic.translate.transcript import ITEMS, MARKS, WINDOW, Turn
from code4logic.translate.worked_documents import WorkedDocument


@dataclass(frozen=True, slots=True)
class Exchange:
    prompt: str
    """What is added to the text so far."""
    reply: str


Lesson: TypeAlias = tuple[Exchange, ...]


def alone(pair: Demonstration) -> Lesson:
    return (Exchange(query(pair.text, pair.names, pair.before) + ANSWER, answer(pair)),)


@lru_cache(maxsize=50_000)
def program_of(turn: Turn) -> SentenceProgram | None:
    return None if turn.program in (None, "None") else read_program(f"{ANSWER} {turn.program}")


def in_order(
    turns: Sequence[Turn], in_document: bool, cuts: Sequence[int] = ()
) -> Iterator[Lesson]:
    """The transcript starts again at each of `cuts`, and earlier symbols are then only named."""
    index, shown, lesson = SymbolIndex(), list[Turn](), list[Exchange]()
    lead_in = transcript((), in_document)
    for place, turn in enumerate(turns):
        full = place in cuts or sum(earlier.size for earlier in shown) > WINDOW
        if full and lesson and turn.kind == "sentence":
            yield tuple(lesson)
            shown, lesson, lead_in = [], [], transcript((), in_document)
        if turn.kind == "heading":
            lead_in += transcript([turn], False)
            continue
        before = Statement(turns[place - 1].text) if place else None
        context = replace(index.context(turn.text, before), earlier=tuple(shown))
        refers = not shown and analyse(turn.text).refers_back
        asked = query(turn.text, names_for(context), context.before if refers else None, turn.kind)
        lesson.append(Exchange(lead_in + asked + ANSWER, f" {turn.program}\n"))
        lead_in, program = "", program_of(turn)
        if program and turn.kind != "end":
            index.add(Statement(turn.text, formula=program.formula, entries=program.entries))
        shown.append(replace(turn, symbols=tuple(signature(program.formula)) if program else ()))
    if lesson:
        yield tuple(lesson)


def as_met(document: WorkedDocument, chance: random.Random) -> list[Turn]:
    """Without its questions. Code may have taken off a word that links, or split a list."""
    turns = []
    for turn in document.turns:
        if turn.kind == "sentence" and document.rules and chance.random() < 0.6:
            cue = exception_cue(turn.text)
            text = cue.rest if cue and cue.kind != "exempts" else turn.text
            turn = replace(turn, text=without_concession(text))
        if turn.kind != "question" and (turn.kind != "end" or chance.random() < 0.9):
            turns.append(turn)
    return turns


def under_vocabulary(turns: Sequence[Turn]) -> Iterator[Lesson]:
    """Each piece with the wordings that a vocabulary of all the document's phrases would offer."""
    programs = [(turn, program_of(turn)) for turn in turns if turn.kind != "heading"]
    entries = {e.symbol: e for _, program in programs if program for e in program.entries}
    vocabulary, lesson = Vocabulary(tuple(entries.values()), fixed=True), list[Exchange]()
    for turn, program in programs:
        if lesson and turn.kind in ("sentence", "lead"):
            yield tuple(lesson)
            lesson = []
        names, reply = [], turn.program
        if program and turn.kind != "end":
            offer = offer_for(vocabulary, [analyse(turn.text)], True)
            written = offer.in_words(program.formula)
            own = [s for s in signature(written) if s not in MARKS and s.kind != "constant"]
            names = sorted({*map(str, own), *map(str, offer.symbols[:5])})
            reply = to_compact(written)
            reply = reply.replace("Implies(", "Requires(", 1) if program.required else reply
        lesson.append(Exchange(query(turn.text, names, kind=turn.kind) + ANSWER, f" {reply}\n"))
    if lesson:
        yield tuple(lesson)


def outcomes_of(document: WorkedDocument) -> list[str]:
    """The glosses of what it concludes, sets a requirement for, or is asked about."""
    glosses, stated = [], False
    for turn in document.turns:
        if not (program := program_of(turn)) or (turn.kind == "item" and not stated):
            continue
        concluded = signature(*(part.conclusion for part in conditionals(program.formula)))
        if turn.kind == "lead":
            stated = not program.required and symbol_of(ITEMS) in concluded
        glosses += [
            entry.gloss
            for entry in program.entries
            if (
                entry.symbol.name == program.required
                if program.required
                else entry.symbol in concluded
            )
        ]
    return list(dict.fromkeys(glosses))


def asked_about(document: WorkedDocument, others: Sequence[str], chance: random.Random) -> Lesson:
    """Its questions, after the outcomes to choose from. `others` are those of other documents."""
    glosses = [*outcomes_of(document), *chance.sample(others, chance.choice([0, 0, 1, 3]))]
    names = [quoted(gloss) for gloss in chance.sample(glosses, len(glosses))]
    questions = [turn for turn in document.turns if turn.kind == "question"]
    return tuple(
        Exchange(
            query(turn.text, () if place else names, kind="question") + ANSWER, f" {turn.program}\n"
        )
        for place, turn in enumerate(chance.sample(questions, len(questions)))
    )
