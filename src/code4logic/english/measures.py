"""What can be measured, and the words that speak of a measure without naming it."""

# A measure, the words for more of it, those for less, and others that imply it.
_TABLE = """
age; old older; young younger; aged
amount; ; ; worth
area; ; ;
cost; expensive dearer; cheap cheaper; price pay
count; more greater; less fewer few; number total sum contain
date; late later; early earlier sooner;
depth; deep deeper; shallow shallower;
distance; far farther further; closer nearer; apart
duration; ; ; last take
height; tall taller high higher; low lower; stand
length; long longer; short shorter;
number; ; ;
price; ; ;
size; big bigger large larger great thick thicker; small smaller little thinner;
speed; fast faster quicker; slow slower;
temperature; hot hotter warm warmer; cold colder cooler; degree
time; ; ; day week month
value; ; ;
volume; louder; quieter;
weight; heavy heavier; light lighter; weigh kg g gram kilogram
width; wide wider; narrow narrower;
year; ; ;
"""
_ROWS = [[cell.split() for cell in row.split(";")] for row in _TABLE.strip().split("\n")]

MEASURES = frozenset(row[0][0] for row in _ROWS)
"""Name a measure that the sentence gives only by an adjective or a unit."""
MEASURE_OF = {word: row[0][0] for row in _ROWS for cell in row[1:] for word in cell}
MORE = frozenset(word for row in _ROWS for word in row[1])
LESS = frozenset(word for row in _ROWS for word in row[2])
MEASURING = (
    MEASURES
    | MEASURE_OF.keys()
    | set(
        """equal exceed maximum measure minimum much plus minus reach prior january february march
        april june july august september october november december""".split()  # noqa: SIM905
    )
)
"""The words that a comparison in a formula may stand for."""
