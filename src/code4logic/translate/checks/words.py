"""Whether a formula's symbols say what the words of its sentence do, no more and no less."""

import re
from collections.abc import Iterator, Sequence

from code4logic.doubts.base import Doubt, quoted
from code4logic.doubts.sentence import AddedWords, LostWords, OtherWords
from code4logic.english.cues import Cue
from code4logic.english.kinship import opposite, roots
from code4logic.english.measures import MEASURES, MEASURING
from code4logic.english.morphology import forms, is_content, name_forms
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.word_classes import word_class
from code4logic.english.words import FUNCTION_WORDS, GENERIC, Span, listed
from code4logic.logic.formula import Amount, Comparison, Date, ForAll, Not, Number
from code4logic.logic.walk import Symbol
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.transcript import EXCEPTED

_UNIT = re.compile(
    r"(?: an?\b)?[ -]?(?:(?:square|cubic|working|business|calendar|degrees) )?°?[^\W\d]+"
    r"(?:(?:/| per | an? )[^\W\d]+)?"
)
"""What follows a number, and may be its unit or what it counts."""
_DEFINITE = frozenset({"the", "this", "that", "your", "our", "their", "other"})
_PERSONAL = frozenset({"he", "she", "him", "her", "his", "hers", "its"})


def check(aligned: Alignment) -> Iterator[Doubt]:
    lost, unsaid = lost_words(aligned), _unsaid(aligned)
    earlier = [
        symbol
        for symbol in aligned.symbols
        if symbol in aligned.reused
        and (symbol in unsaid or (lost and _lacks_a_word(aligned, symbol)))
        and not _is_understood(aligned, symbol, unsaid.get(symbol, ()), bool(lost))
    ]
    places = {aligned.sentence.place(word.start) for word in lost}
    places = places.union(*map(aligned.symbol_places, earlier))
    added = _added(aligned, unsaid)
    if earlier and places:
        meant = quoted(_meaning(aligned, symbol) for symbol in earlier)
        yield OtherWords.at(_stretches(aligned.sentence, places), meant)
    elif lost:
        yield LostWords.at(lost)
    else:
        added += [_meaning(aligned, symbol) for symbol in earlier]
    if added:
        yield AddedWords.about(quoted(added))


def lost_words(aligned: Alignment) -> list[Span]:
    sentence = aligned.sentence
    named = {form for word in aligned.name_words for form in forms(word)}
    named |= FUNCTION_WORDS | GENERIC | listed("fillers") | listed("hedges")
    named |= {symbol.name.lower() for symbol in aligned.symbols}
    loose = list(filter(aligned.is_loose, aligned.symbols))
    akin = {root for symbol in loose for word in aligned.words[symbol] for root in roots(word)}
    named |= listed("light") if loose else set()
    if aligned.outcomes or aligned.context.kind != "sentence" or EXCEPTED in aligned.nodes:
        named |= listed("light") | listed("ruling")
    numbers = analyse(sentence.text).numbers
    unnamed = [*sentence.cues(Cue.UNNAMED), *(number.span for number in numbers)]
    unnamed += [sentence.words[at] for at in aligned.left_to_items]
    unnamed += _setting(aligned) if aligned.context.in_document and aligned.phrases else ()
    if measured := aligned.has(Number, Amount, Date, Comparison):
        named |= MEASURING
        units = (_UNIT.match(sentence.text, number.span.end) for number in numbers)
        unnamed += [*map(Span.of, filter(None, units)), *(b.words for b in sentence.bounds)]
    if aligned.has(Not):
        named |= {"non"}
        unnamed += opposed(aligned)
    if any(isinstance(node.body, ForAll) for node in aligned.all(ForAll)):  # letters as variables
        unnamed += [word for word in sentence.words if re.fullmatch("[A-Z]", word.text)]
    spellings = forms if measured else name_forms
    return [
        word
        for word in sentence.words
        if (named.isdisjoint(spellings(word.text)) or _is_unnamed_acronym(aligned, word.text))
        and akin.isdisjoint(roots(word.text))
        and not any(span.covers(word) for span in unnamed)
    ]


def _is_unnamed_acronym(aligned: Alignment, word: str) -> bool:
    """Such as "US" and "IT", which only look like small words."""
    return word in ("US", "IT", "WHO") and word.lower() not in aligned.name_words


def _setting(aligned: Alignment) -> Iterator[Span]:
    """Such as "the tenant", where the earlier pieces speak of that and have no symbol for it."""
    context, sentence = aligned.context, aligned.sentence
    known = {word for turn in context.earlier for word in analyse(turn.text).places}
    known -= {word for entry in context.phrases for word in analyse(entry.gloss).places}
    for at, word in enumerate(sentence.lower):
        if at and sentence.lower[at - 1] in _DEFINITE and not known.isdisjoint(forms(word)):
            yield sentence.words[at]


def opposed(aligned: Alignment) -> list[Span]:
    """Such as "unsafe", where the formula has a symbol for "safe" that nothing else gives."""
    named = {form for word in aligned.name_words for form in forms(word)}
    plain = (named - aligned.sentence.places.keys()).union(
        listed("ruling") if aligned.outcomes else ()
    )
    return [
        word
        for word in aligned.sentence.words
        if (rest := opposite(word.text))
        and named.isdisjoint(forms(word.text))
        and not plain.isdisjoint(forms(rest))
        and word_class(rest) == "adjective"
    ]


def added_words(aligned: Alignment) -> list[str]:
    return _added(aligned, _unsaid(aligned))


def _added(aligned: Alignment, unsaid: dict[Symbol, list[str]]) -> list[str]:
    """Those of the new symbols. A phrase may take words from any earlier piece."""
    unsaid = {s: words for s, words in unsaid.items() if s not in aligned.reused}
    earlier = aligned.context.earlier if unsaid.keys() & aligned.phrases.keys() else ()
    known = {root for turn in earlier for word in analyse(turn.text).lower for root in roots(word)}
    return [
        word
        for symbol, words in unsaid.items()
        for word in words
        if symbol not in aligned.phrases or known.isdisjoint(roots(word))
    ]


def _unsaid(aligned: Alignment) -> dict[Symbol, list[str]]:
    """The symbols with words that neither the sentence has, nor the one that it refers back to."""
    sources = (aligned.whole, aligned.before, *(analyse(lead.text) for lead in aligned.leads))
    said = {*FUNCTION_WORDS, *GENERIC}.union(*(source.places for source in sources))
    said |= {word for source in sources for word in re.findall(r"\w+", source.text.lower())}
    said |= {opposite(word.text) or "" for word in opposed(aligned)} if aligned.has(Not) else set()
    heard = [word for source in sources for word in source.lower]
    unsaid = {}
    for symbol in aligned.symbols:
        allowed = said | MEASURES | {"allowed"} if symbol.kind == "function" else said
        own = [w for w in aligned.words[symbol] if allowed.isdisjoint(forms(w))]
        if own and aligned.is_loose(symbol):
            light = listed("light") | listed("fillers") | listed("hedges")
            light |= listed("ruling") if symbol in aligned.outcomes else set()
            akin = {root for word in heard for root in roots(word)}
            own = [w for w in own if light.isdisjoint(forms(w)) and akin.isdisjoint(roots(w))]
        own = [word for word in own if not word.isdigit() or symbol in aligned.reused]
        if own and symbol.name.lower() not in said:
            unsaid[symbol] = own
    return unsaid


def _lacks_a_word(aligned: Alignment, symbol: Symbol) -> bool:
    own = zip(aligned.words[symbol], aligned.found[symbol], strict=True)
    return symbol not in aligned.outcomes and any(is_content(w) and not at for w, at in own)


def _is_understood(aligned: Alignment, symbol: Symbol, rest: Sequence[str], lost: bool) -> bool:
    """Whether English leaves the rest of an earlier symbol unsaid, as a short name does."""
    in_part = bool(aligned.symbol_places(symbol))
    if symbol.kind == "constant" and (in_part or not _PERSONAL.isdisjoint(aligned.whole.lower)):
        return not any(map(str.isdigit, rest)) or not aligned.whole.numbers
    pointed_at = bool(aligned.context.before) and symbol in aligned.context.symbols
    measure = in_part and symbol.kind == "function"
    return not lost and (measure or pointed_at or symbol in aligned.outcomes)


def _meaning(aligned: Alignment, symbol: Symbol) -> str:
    return aligned.phrases[symbol].gloss if symbol in aligned.phrases else symbol.name


def _stretches(sentence: Sentence, places: set[int]) -> list[Span]:
    """These words, joined where only the small words of one clause stand between."""
    runs: list[range] = []
    for at in sorted(places):
        between = range(runs[-1].stop, at) if runs else ()
        small = not any(is_content(sentence.lower[p]) for p in between)
        joined = runs and small and not any("," in sentence.gap(p) for p in (*between, at))
        runs.append(range(runs.pop().start if joined else at, at + 1))
    ends = [(sentence.words[run[0]].start, sentence.words[run[-1]].end) for run in runs]
    return [Span(sentence.text[start:end], start, end) for start, end in ends]
