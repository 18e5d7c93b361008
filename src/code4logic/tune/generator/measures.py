"""Verb phrases that compare a measure with a number or a date."""

from __future__ import annotations

import datetime
from decimal import Decimal

from code4logic.logic.formula import Comparator, Comparison, Date, Function, Number, Term
from code4logic.tune.generator.draw import Draw
from code4logic.tune.generator.lexicon import Verb, indefinite
from code4logic.tune.generator.meaning import Sense, both, lower_camel
from code4logic.tune.generator.phrases import Phrase, be

_BOUNDS: dict[Comparator, tuple[str, ...]] = {
    "≥": ("at least {}", "at least {}", "{} or more", "no less than {}", "a minimum of {}"),
    "≤": ("at most {}", "no more than {}", "{} or less", "up to {}", "not more than {}"),
    ">": ("more than {}", "over {}"),
    "<": ("less than {}", "under {}"),
    "=": ("{}", "{}", "exactly {}"),
}
_AGES: dict[Comparator, tuple[str, ...]] = {
    "≥": ("at least {} years old", "{} or older", "aged {} or over", "at least {}"),
    "≤": ("at most {} years old", "{} or younger", "no older than {}", "aged {} or under"),
    ">": ("over {}", "older than {}", "more than {} years old", "over the age of {}"),
    "<": ("under {}", "younger than {}", "under {} years of age", "below the age of {}"),
    "=": ("{} years old", "aged {}"),
}
# A measure: its name, the singular and the plural wording, and its units.
_PERSONAL = (
    ("work time", "has worked for {}", "have worked for {}", "# years|# months"),
    ("score", "scores {}", "score {}", "#|# points"),
    ("credit score", "has a credit score of {}", "have a credit score of {}", "#"),
    ("income", "has an income of {}", "have an income of {}", "$#|£#|# euros"),
    ("salary", "has a salary of {}", "have a salary of {}", "$#|€#"),
    ("balance", "has a balance of {}", "have a balance of {}", "$#|# dollars"),
    ("height", "is {} tall", "are {} tall", "# cm|# inches"),
    ("leave", "gets {} of leave", "get {} of leave", "# days|# weeks"),
    ("fee", "pays a fee of {}", "pay a fee of {}", "$#|£#"),
)
_PHYSICAL = (
    *[("weight", "weighs {}", "weigh {}", "# kg|# grams|# pounds|# tonnes")] * 3,
    *[("cost", "costs {}", "cost {}", "$#|€#|£#|# dollars")] * 2,
    ("amount", "is worth {}", "are worth {}", "$#|# euros"),
    ("length", "is {} long", "are {} long", "# cm|# metres|# feet"),
    ("width", "is {} wide", "are {} wide", "# mm|# inches"),
    ("depth", "is {} deep", "are {} deep", "# m|# cm"),
    ("duration", "lasts {}", "last {}", "# minutes|# hours|# days"),
    ("temperature", "has a temperature of {}", "have a temperature of {}", "# degrees|# °C"),
    ("speed", "has a speed of {}", "have a speed of {}", "# km/h|# mph"),
    ("risk rating", "has a risk rating of {}", "have a risk rating of {}", "#"),
)
_SMALL = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
HANDLING = (
    *("approve", "sign", "return", "pay/paid", "submit/submitted", "inspect", "review", "renew"),
    *("cancel/cancelled", "reject", "archive", "deliver", "register", "verify", "label/labelled"),
    *("encrypt", "report", "refund", "process", "destroy", "scan/scanned", "audit", "issue"),
)


def compare(name: str, operator: Comparator, value: Term | Decimal | int) -> Sense:
    right = Number(Decimal(value)) if isinstance(value, Decimal | int) else value
    return lambda t: Comparison(operator, Function(lower_camel(name), (t,)), right)


def _operator(d: Draw, exact: bool) -> Comparator:
    options: tuple[Comparator, ...] = ("≥", "≥", "≤", "≤", ">", ">", "<", "<", "=")
    return "=" if exact else d.random.choice(options)


def _value(d: Draw, units: str) -> Decimal:
    value = Decimal(d.random.randint(2, d.pick(12, 40, 99)))
    if "$" in units or units == "#":
        return value * d.pick(1, 5, 10, 100)
    return value + Decimal("0.5") if d.chance(0.08) else value


def _bounded(d: Draw, name: str, units: str, exact: bool) -> tuple[str, Sense]:
    unit, value = d.pick(*units.split("|")), _value(d, units)
    words = unit.replace("#", f"{value:,}")
    if not exact and d.chance(0.1):
        top = value + _value(d, units)
        low, high = compare(name, "≥", value), compare(name, "≤", top)
        start = f"{value:,}" if unit.startswith("#") else words
        return f"between {start} and {unit.replace('#', f'{top:,}')}", lambda t: both(
            low(t), high(t)
        )
    operator = _operator(d, exact)
    return d.pick(*_BOUNDS[operator]).format(words), compare(name, operator, value)


def age(d: Draw, exact: bool = False) -> Phrase:
    operator, years = _operator(d, exact), d.random.randint(5, 85)
    return be(d.pick(*_AGES[operator]).format(years), compare("age", operator, years))


def _count(d: Draw, exact: bool) -> Phrase:
    noun, operator, value = d.noun("things items kin"), _operator(d, exact), d.random.randint(2, 12)
    frame = d.pick(*_BOUNDS[operator]).replace("less", "fewer")
    words = f"{frame.format(d.pick(value, _SMALL[value - 2]))} {noun.many}"
    return Phrase(f"has {words}", f"have {words}", compare(f"{noun.one} count", operator, value))


def deadline(d: Draw, prefix: str = "") -> tuple[str, Sense]:
    """A participle with a time limit."""
    verb, value = Verb.read(d.pick(*HANDLING)), d.random.randint(2, 90)
    words = f"{verb.participle} within {value} {d.pick('days', 'days', 'hours', 'weeks')}"
    return words, compare(f"{prefix}{verb.base} time", "≤", value)


def _dated(d: Draw, personal: bool, exact: bool) -> Phrase:
    verb = Verb.read(d.pick("born/born", "hire") if personal else d.pick(*HANDLING))
    words: dict[str, Comparator] = {"before": "<", "after": ">", "on or after": "≥", "on": "="}
    word = "on" if exact else d.pick("before", "after", "before", "after", "on or after")
    day = datetime.date(1950, 1, 1) + datetime.timedelta(d.random.randrange(29000))
    if d.chance(0.5):
        when = f"{word.replace('on', 'in')} {day.year}"
        sense = compare(f"{verb.base} year", words[word], day.year)
    else:
        month = _MONTHS[day.month - 1]
        date = d.pick(f"{day.day} {month} {day.year}", f"{month} {day.day}, {day.year}", str(day))
        when, sense = f"{word} {date}", compare(f"{verb.base} date", words[word], Date(day))
    return Phrase(f"was {verb.participle} {when}", f"were {verb.participle} {when}", sense)


def measure(d: Draw, personal: bool, exact: bool = False) -> Phrase:
    """A measure of a person or a thing: its value if `exact`, and otherwise mostly a bound."""
    match d.pick(*"mmmmmmssscd"):
        case "c":
            return _count(d, exact)
        case "d":
            return _dated(d, personal, exact)
        case "s" if personal:
            return age(d, exact)
        case "s" if d.chance(0.4):
            return be(*deadline(d))
    name, one, many, units = d.pick(*(_PERSONAL if personal else _PHYSICAL))
    if not exact and one.startswith("has a") and d.chance(0.4):
        links: dict[str, Comparator] = {"above": ">", "below": "<", "that exceeds": ">"}
        link, value = d.pick(*links), _value(d, units)
        words = f"{indefinite(name)} {link} {units.split('|')[0].replace('#', str(value))}"
        return Phrase(f"has {words}", f"have {words}", compare(name, links[link], value))
    words, sense = _bounded(d, name, units, exact)
    return Phrase(one.format(words), many.format(words), sense)


def limit(d: Draw) -> Phrase:
    """What the measure of a thing must be."""
    if d.chance(0.5):
        words, sense = deadline(d, "allowed ")
        text = f"{d.pick('must', 'shall')} be {words}"
    else:
        name, _, many, units = d.pick(*_PHYSICAL)
        frame, value = many.replace("are ", "be "), _value(d, units)
        frames: dict[str, Comparator] = {"at most": "≤", "no more than": "≤", "at least": "≥"}
        bound, no = d.pick(*frames), d.chance(0.25)
        words = f"{'more than' if no else bound} {units.split('|')[0].replace('#', str(value))}"
        text = f"{d.pick('must', 'shall')} {'not ' if no else ''}{frame.format(words)}"
        sense = compare(f"allowed {name}", "≤" if no else frames[bound], value)
    return Phrase(text, text, sense)
