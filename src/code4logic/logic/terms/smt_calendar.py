"""How many days it is from the date `?a` to the same day `?b` months on, as SMT-LIB text.

The date is taken apart by comparing and subtracting, since Z3 is slow to see through a chain of
divisions. Years start in March here, so that a leap day ends its year.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from code4logic.logic.terms.arithmetic import CYCLE

_STARTS = [(153 * month + 2) // 5 for month in range(12)]
"""The days before each month."""
_FIRST_OF_MARCH = 60
_PERIODS = [
    *((36524 * n, 100 * n) for n in (2, 1)),
    *((1461 * n, 4 * n) for n in (16, 8, 4, 2, 1)),
    *((365 * n, n) for n in (2, 1)),
]
"""Days and years. To take each away in turn, where it fits, leaves the day of the year."""
_DAY = f"?d{len(_PERIODS)}"
_LEAP_RULE = (4, 100, 400)


@lru_cache(maxsize=1000)
def days_in_months(months: int | None, epoch: int) -> str:
    """`months` is the value of `?b`, if that is known. `epoch` is the number of `EPOCH`."""
    lets = [("?d0", f"(mod (- (to_int ?a) {epoch + _FIRST_OF_MARCH}) {CYCLE})")]
    for i, (days, _) in enumerate(_PERIODS):
        lets.append((f"?p{i}", f"(>= ?d{i} {days})"))
        lets.append((f"?d{i + 1}", f"(- ?d{i} (ite ?p{i} {days} 0))"))
    for period in _LEAP_RULE:  # the year within each period
        taken = [f"(ite ?p{i} {n} 0)" for i, (_, n) in enumerate(_PERIODS) if n < period]
        lets.append((f"?y{period}", f"(+ {' '.join(taken)})"))
    lets += _any_months() if months is None else _known_months(months)
    return "".join(f"(let (({name} {value})) " for name, value in lets) + "?days" + ")" * len(lets)


def _known_months(months: int) -> Iterator[tuple[str, str]]:
    for i in range(3):  # the leap days passed, for each number of years that may be
        years = months // 12 + i
        passed = [
            f"(+ {_int(years // n)} (ite (>= ?y{n} {n - years % n}) 1 0))" for n in _LEAP_RULE
        ]
        yield f"?l{i}", _leaps(passed)
    ways = []
    for month, start in enumerate(_STARTS):
        years, to = divmod(month + months, 12)
        i = years - months // 12
        last = f"(+ 27 ?l{i + 1} (- ?l{i}))" if to == 11 else _last(to)
        over = f"(- {_DAY} {start} {last})"
        plain = _int(365 * years + _STARTS[to] - start)
        ways.append(f"(+ {plain} ?l{i} (ite (> {over} 0) (- {over}) 0))")
    yield "?n", _by_month(ways)
    # These bounds change nothing, but spare the solver the calendar wherever they decide.
    least, most = (_int(months * CYCLE // 4800 + margin) for margin in (-5, 5))
    yield "?days", f"(ite (< ?n {least}) {least} (ite (> ?n {most}) {most} ?n))"


def _any_months() -> Iterator[tuple[str, str]]:
    yield "?m", f"(+ (to_int ?b) {_by_month([*map(str, range(12))])})"
    yield "?years", "(div ?m 12)"
    yield "?to", "(mod ?m 12)"
    yield "?into", f"(- {_DAY} {_by_month([*map(str, _STARTS)])})"
    for i in range(2):
        yield f"?l{i}", _leaps([f"(div (+ ?y{n} ?years {i}) {n})" for n in _LEAP_RULE])
    yield "?last", _by_index([*(str(_last(month)) for month in range(11)), "(+ 27 ?l1 (- ?l0))"])
    first, into = _by_index([*map(str, _STARTS)]), "(ite (> ?into ?last) ?last ?into)"
    yield "?days", f"(+ (* 365 ?years) ?l0 {first} {into} (- {_DAY}))"


def _last(month: int) -> int:
    return _STARTS[month + 1] - _STARTS[month] - 1


def _leaps(counts: Sequence[str]) -> str:
    return f"(+ {counts[0]} (- {counts[1]}) {counts[2]})"


def _by_month(values: Sequence[str]) -> str:
    text = values[-1]
    for start, value in zip(_STARTS[:0:-1], values[-2::-1], strict=True):
        text = f"(ite (< {_DAY} {start}) {value} {text})"
    return text


def _by_index(values: Sequence[str]) -> str:
    text = values[-1]
    for i, value in enumerate(values[:-1]):
        text = f"(ite (= ?to {i}) {value} {text})"
    return text


def _int(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"
