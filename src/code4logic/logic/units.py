"""The units that are known, how each is spelled, and which convert to which."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

# Each unit: its name here, its kind, its name in pint or its worth, and how English spells it.
# A month has no fixed number of days, so the calendar is a kind apart from the clock.
_TABLE = """
mg;mass;milligram;mg|milligram(?:me)?s?
g;mass;gram;(?-i:g)|gram(?:me)?s?
kg;mass;kilogram;kgs?|kilos?|kilogram(?:me)?s?
tonnes;mass;metric_ton;(?-i:t)|tonnes?|metric tons?
tons;ton;;tons?
oz;mass;ounce;oz|ounces?
lb;mass;pound;lbs?
stone;mass;stone;stones?
pounds;pounds;;pounds?
mm;length;millimeter;mm|millimet(?:er|re)s?
cm;length;centimeter;cm|centimet(?:er|re)s?
m;length;meter;(?-i:m)|met(?:er|re)s?
km;length;kilometer;kms?|kilomet(?:er|re)s?
inches;length;inch;inch(?:es)?
ft;length;foot;ft|foot|feet
yards;length;yard;yds?|yards?
miles;length;mile;mi|miles?
m²;area;meter**2;m²|m2|sq\\.? ?m|square met(?:er|re)s?
km²;area;kilometer**2;km²|km2|square kilomet(?:er|re)s?
ft²;area;foot**2;ft²|sq\\.? ?ft|square f(?:oo|ee)t
hectares;area;hectare;ha|hectares?
acres;area;acre;acres?
ml;volume;milliliter;ml|millilit(?:er|re)s?
cl;volume;centiliter;cl|centilit(?:er|re)s?
litres;volume;liter;l|lit(?:er|re)s?
m³;volume;meter**3;m³|m3|cubic met(?:er|re)s?
gallons;gallon;;gal|gallons?
pints;pint;;pints?
fl oz;fl oz;;fl\\.? ?oz|fluid ounces?
µs;time;1/86400000000;[µμ]s|microseconds?
ms;time;1/86400000;ms|msecs?|milliseconds?
seconds;time;1/86400;(?-i:s)|secs?|seconds?
minutes;time;1/1440;mins?|minutes?
hours;time;1/24;h|hrs?|hours?
days;time;1;(?:calendar |full |consecutive )?days?
weeks;time;7;(?:calendar |full |consecutive )?weeks?
business days;business days;;(?:business|working|work) ?days?|weekdays?
business hours;business hours;;(?:business|working) hours?
nights;nights;;nights?
months;calendar;1;(?:calendar |full |consecutive )?months?
years;calendar;12;yrs?|(?:calendar |full |consecutive )?years?
decades;calendar;120;decades?
km/h;speed;kilometer/hour;km/h|kph|(?:km|kilomet(?:er|re)s?) (?:per|an) hour
mph;speed;mile/hour;mph|miles? (?:per|an) hour
m/s;speed;meter/second;m/s|met(?:er|re)s? (?:per|a) second
knots;speed;knot;knots?
°C;temperature;degC;[°º] ?C|℃|(?-i:C)|(?:degrees? )?(?:celsius|centigrade)|degrees? C
°F;temperature;degF;[°º] ?F|℉|(?-i:F)|(?:degrees? )?fahrenheit|degrees? F
kelvin;temperature;kelvin;kelvins?
bytes;data;byte;bytes?
kB;data;kilobyte;(?-i:[kK]B)|kilobytes?
MB;data;megabyte;(?-i:MB)|megabytes?
GB;data;gigabyte;(?-i:GB)|gigabytes?
TB;data;terabyte;(?-i:TB)|terabytes?
KiB;data;kibibyte;KiB
MiB;data;mebibyte;MiB
GiB;data;gibibyte;GiB
kbps;data rate;kilobit/second;(?-i:[kK]bps)|kbit/s
Mbps;data rate;megabit/second;(?-i:Mbps)|Mbit/s
Gbps;data rate;gigabit/second;(?-i:Gbps)|Gbit/s
mW;power;milliwatt;(?-i:mW)|milliwatts?
W;power;watt;(?-i:W)|watts?
kW;power;kilowatt;kW|kilowatts?
MW;power;megawatt;(?-i:MW)|megawatts?
Wh;energy;watt_hour;Wh|watt[- ]hours?
kWh;energy;kilowatt_hour;kWh|kilowatt[- ]hours?
mV;voltage;millivolt;(?-i:mV)|millivolts?
V;voltage;volt;(?-i:V)|volts?
kV;voltage;kilovolt;kV|kilovolts?
mA;current;milliampere;(?-i:mA)|milliamp(?:ere)?s?
A;current;ampere;(?-i:A)|amp(?:ere)?s?
Hz;frequency;hertz;Hz|hertz
kHz;frequency;kilohertz;kHz|kilohertz
MHz;frequency;megahertz;MHz|megahertz
GHz;frequency;gigahertz;GHz|gigahertz
Pa;pressure;pascal;(?-i:Pa)|pascals?
kPa;pressure;kilopascal;kPa|kilopascals?
MPa;pressure;megapascal;MPa|megapascals?
bar;pressure;bar;bar
psi;pressure;psi;psi
%;percent;0.01;%|per ?cent
fractions of one;percent;1;fractions of one
USD;USD;1;US\\$|\\$|USD|(?:US )?dollars?
EUR;EUR;;€|EUR|euros?
GBP;GBP;1;£|GBP|pounds? sterling
JPY;JPY;;¥|JPY|yen
INR;INR;;₹|INR|rupees?
CHF;CHF;;CHF|(?:Swiss )?francs?
CAD;CAD;;CA?\\$|CAD|Canadian dollars?
AUD;AUD;;AU?\\$|AUD|Australian dollars?
CNY;CNY;;CNY|RMB|yuan
cents;USD;0.01;¢|cents?
pence;GBP;0.01;pence|(?<=\\d)(?-i:p)(?!\\.m)
"""
_ROWS = [row.split(";") for row in _TABLE.strip().split("\n")]
_KINDS = {name: kind for name, kind, _, _ in _ROWS}
_PINT = {name: expression for name, _, expression, _ in _ROWS}
CURRENCIES = frozenset(name for name, kind in _KINDS.items() if kind == name and name.isupper())

FRACTION = "fractions of one"
"""The unit in which 30% is 0.3."""

_DIGITS = Context(prec=12)


@lru_cache(maxsize=10_000)
def unit_named(spelling: str) -> str | None:
    """The one name of a unit, or None if it is not known."""
    unit, per, period = spelling.partition(" per ")
    for whole, rest in ((spelling, ""), (unit, per + period)):
        name, stop = (whole, len(whole)) if whole in _KINDS else unit_at(whole, 0)
        if name and stop == len(whole):
            return name + rest
    return None


def counted_per(rate: str) -> str | None:
    """The `hours` of `USD per hour`, and the `kg` of `GBP per kg`. None for `GBP per guest`."""
    period = rate.partition(" per ")[2]
    return unit_named(period) if period else None


def kind_of(unit: str) -> str:
    """Units of one kind convert to one another. A rate keeps its period: weeks differ in length."""
    name, per, period = unit.partition(" per ")
    return _KINDS[name] + per + period


def converts(unit: str, into: str) -> bool:
    """As `kind_of` has it, but an amount with no period takes that of a rate that it meets."""
    if " per " in unit and " per " in into:
        return kind_of(unit) == kind_of(into)
    return _KINDS[unit.partition(" per ")[0]] == _KINDS[into.partition(" per ")[0]]


def convert(value: Decimal, unit: str, into: str) -> Decimal:
    """Between units of one kind, to 12 significant digits."""
    if unit == into:
        return value
    return rounded(convert_exactly(Fraction(value), unit, into))


def convert_exactly(value: Fraction, unit: str, into: str) -> Fraction:
    if unit.partition(" per ")[0] == into.partition(" per ")[0]:
        return value
    (scale, shift), (new_scale, new_shift) = _to_base(unit), _to_base(into)
    return (value * scale + shift - new_shift) / new_scale


def rounded(value: Fraction) -> Decimal:
    return _DIGITS.divide(Decimal(value.numerator), Decimal(value.denominator))


def is_duration(unit: str | None) -> bool:
    """Whether a date can be moved by so many of this unit."""
    return _KINDS.get(unit or "") in ("time", "calendar")


@cache
def _to_base(unit: str) -> tuple[Fraction, Fraction]:
    expression = _PINT[unit.partition(" per ")[0]]
    if not expression[-1].isalpha() and expression[0].isdigit():
        return Fraction(expression), Fraction(0)
    name = expression.replace("**", "^")
    zero, one = (
        Fraction(_registry().Quantity(Fraction(n), name).to_base_units().magnitude) for n in (0, 1)
    )
    return one - zero, zero


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry(non_int_type=Fraction)


@cache
def _spellings() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (name, re.compile(rf"[\s-]?(?:{spellings})(?![\w²³/]\b|\w)", re.IGNORECASE))
        for name, _, _, spellings in _ROWS
    ]


def unit_at(text: str, position: int) -> tuple[str | None, int]:
    """The unit with the longest spelling that starts here, and where it ends."""
    found = [(m.end(), name) for name, unit in _spellings() if (m := unit.match(text, position))]
    end, name = max(found, default=(position, None))
    return name, end
