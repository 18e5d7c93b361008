"""Questions as people put them: what one asks about, and the answer that follows it."""

import re
from collections.abc import Collection, Iterator

from code4logic.english.morphology import is_content, lemma
from code4logic.english.person import in_first_person
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.word_classes import is_verb, tag
from code4logic.english.words import ARTICLES, AUXILIARIES, COPULAS, PREPOSITIONS, PRONOUNS
from code4logic.logic.units import converts, is_duration, unit_named

SPEAKER = frozenset({"i", "me", "you"})
"""The constants that stand for whoever puts the case."""

_ASKING = frozenset({"what", "how", "which", "when", "who", "where", "whose"})
_CALCULATED = frozenset({"total", "altogether", "left", "remaining", "more"})
_OPENING = AUXILIARIES | {"am"}
_SUBJECTS = PRONOUNS | {"i", "you", "we", "there", "someone", "anyone", "everyone"}
_DETERMINERS = ARTICLES | {"my", "our", "your", "his", "her", "their", "its", "this", "that"}
_DETERMINERS |= {"these", "those", "every", "each", "any", "all", "some"}
_YES, _NO = ("yes", "y", "true", "yeah", "yep"), ("no", "n", "false", "nope")
_ANSWERED = re.compile(rf"([^.?!]+\?)\s*({'|'.join((*_YES, *_NO))})\b(?:[.!]|\s*$)", re.IGNORECASE)
_UNSURE = re.compile(
    r"(?:\?*|unknown|maybe|(?:i(?:['’]m| am) )?(?:unsure|not sure)|(?:i )?do(?:n['’]t| not) know"
    r"|(?:i have )?no (?:idea|clue))\.?",
    re.IGNORECASE,
)
_PLAIN_REPLY = re.compile(
    rf"({'|'.join((*_YES, *_NO))})"
    r"(?:[.!]*|,? (?:i|it|he|she|they|we) \S+(?: not)?\.?|[.,!;] (.+ .+ .+))",
    re.IGNORECASE,
)
_UNMARKED = re.compile(r"([^.?!]+[^\s.?!,]) (Yes|No)\.?")
"""An answered question that lacks its question mark."""
_SHORT_REPLY = 6
"""Words. What is longer is a part of the case, and no reply to the question before it."""
_AS_ASKED = {"i": "you", "me": "you", "my": "your", "am": "is", "are": "is", "does": "do"}
_AS_ASKED |= {"has": "have", "were": "was"}


def asks_for_value(question: str) -> bool:
    """Whether yes or no would be no answer to it."""
    first, second = (*analyse(question).lower, "", "")[:2]
    return first in _ASKING or (first in PREPOSITIONS and second in _ASKING)


def asks_to_calculate(question: str) -> bool:
    """Whether it asks for a sum or a remainder, as "How many days do I have left?" does."""
    return not _CALCULATED.isdisjoint(analyse(question).lower)


def is_sought(question: Sentence, unit: str | None, words: Collection[str]) -> bool:
    """Whether "how many days", "how old" or "how long" could ask for a measure with these words."""
    _, how, *rest = (*question.lower, "", "")
    if how == "many" and is_content(rest[0]):
        named = unit_named(rest[0])
        return converts(named, unit) if named and unit else lemma(rest[0]) in map(lemma, words)
    if how in ("old", "long", "soon", "late"):
        return (how == "old") == ("age" in words) and (how == "old" or is_duration(unit))
    return "age" not in words or "age" in question.lower


def as_answered(question: str, answer: str) -> str:
    """What somebody says of themselves by this answer.

    >>> as_answered("Do you own your flat?", "No"), as_answered("Are you over 65?", "yes")
    ('I do not own my flat.', 'I am over 65.')
    """
    if (truth := truth_of(answer)) is None:
        return f"{question} {answer.rstrip('.')}."
    return in_first_person(as_claim(question, truth))


def as_claim(question: str, truth: bool = True) -> str:
    """What a yes would affirm. Anything but a plain question is taken to be that already.

    >>> [as_claim(q) for q in ("Can I park here?", "Is the red van late?", "Does Tom's dog bark?")]
    ['I can park here.', 'The red van is late.', "Tom's dog does bark."]
    >>> as_claim("Is this a child?")
    'This is a child.'
    """
    text = re.sub(r"(?i)^is it (?:true|the case) that ", "", question.strip().rstrip("?. "))
    sentence = analyse(text)
    if len(sentence.words) > 2 and sentence.lower[0] in _OPENING:
        start = 2 if sentence.lower[1] == "not" else 1  # "Can't I park?" asks whether I can
        end = _subject_end(sentence, start)
        cut = sentence.words[end].start if end < len(sentence.words) else len(text)
        subject, verb = text[sentence.words[start].start : cut].strip(), sentence.lower[0]
        idle = truth and verb == "do" and sentence.lower[end : end + 1] != ("not",)
        verb = "" if idle else verb if truth else f"{verb} not"
        text = " ".join(filter(None, [subject, verb, text[cut:]]))
    elif not truth:
        text = f"it is not true that {text}"
    return f"{text[:1].upper()}{text[1:]}."


def _subject_end(sentence: Sentence, start: int) -> int:
    """Where the phrase that follows a question's first verb ends."""
    lower, last = sentence.lower, len(sentence.lower) - 1
    pointing = (
        lower[start] in ("this", "that") and lower[min(start + 1, last)] in ARTICLES | PREPOSITIONS
    )
    if lower[start] in _SUBJECTS or pointing:
        return start + 1
    copula = lower[0] in COPULAS
    for place in range(start + 1, last):
        word, before = lower[place], lower[place - 1]
        opening = before in _DETERMINERS | {"of"} or sentence.is_possessive(place - 1)
        if opening or word == "of" or not sentence.words[place].text.islower():
            continue
        named = sentence.words[place - 1].text[0].isupper()
        after_noun = tag(before)[:1] in ("N", "")
        if copula:
            begins = word in _DETERMINERS | PREPOSITIONS or tag(word)[:1] in ("J", "V", "R")
        else:
            begins = is_verb(word) or word in ("be", "have", "not") or tag(word) in ("VBN", "RB")
        if named or (begins and after_noun):
            return place
    return last


def answered(line: str) -> Iterator[tuple[str, str | None]]:
    """A line's questions, each with its answer, and the rest of it with None.

    >>> list(answered("I rent. Are you over 65? No."))
    [('Are you over 65?', 'No'), ('I rent.', None)]
    """
    if (found := _UNMARKED.fullmatch(line.strip())) and _is_question(line):
        line = f"{found[1]}? {found[2]}."
    question, mark, answer = (part.strip() for part in line.partition("?"))
    if mark and _is_question(question) and "?" not in answer.strip("?"):
        if found := _PLAIN_REPLY.fullmatch(answer):
            yield from [(f"{question}?", found[1]), *[(found[2], None)] * bool(found[2])]
            return
        if asks_for_value(question) or len(answer.split()) <= _SHORT_REPLY:
            yield f"{question}?", answer
            return
    yield from ((found[1].strip(), found[2]) for found in _ANSWERED.finditer(line) if mark)
    if rest := (_ANSWERED.sub("", line) if mark else line).strip():
        yield rest, None


def _is_question(text: str) -> bool:
    return asks_for_value(text) or not _OPENING.isdisjoint(analyse(text).lower[:1])


def truth_of(answer: str) -> bool | None:
    word = answer.strip(" .!").lower()
    return True if word in _YES else False if word in _NO else None


def is_unsure(answer: str) -> bool:
    return bool(_UNSURE.fullmatch(answer.strip()))


def gist(question: str) -> tuple[str, ...]:
    """Equal for one question as it is asked of somebody and as they ask it themselves."""
    core = re.sub(r"\s*\([^()]*\)\s*(?=\?|$)|, in [^,?]+(?=\?|$)", "", question)
    return tuple(_AS_ASKED.get(word, word) for word in analyse(core).lower if word not in ARTICLES)
