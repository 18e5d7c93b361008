"""Numbers and dates in exports."""

from code4logic.logic.formula import Arithmetic, Comparison, Date, Formula, IsWhole, Number
from code4logic.logic.names import literal_text
from code4logic.logic.walk import walk


def has_arithmetic(formula: Formula) -> bool:
    """Whether some of the formula's meaning is lost where numbers are only names."""
    return any(
        isinstance(node, Number | Date | Arithmetic | IsWhole)
        or (isinstance(node, Comparison) and node.operator not in "=≠")
        for node in walk(formula)
    )


def real_text(term: Number | Date) -> str:
    """With a decimal point. A date is the number of its day, where 0001-01-01 is day 1."""
    text = str(term.value.toordinal()) if isinstance(term, Date) else literal_text(term)
    return text if "." in text else f"{text}.0"
