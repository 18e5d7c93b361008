"""What only all the formulas of a question show: who is counted, and which `max` is the maximum."""

from collections.abc import Iterable, Sequence

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.counting import Individuals, has_sums
from code4logic.logic.terms.operations import may_be_operation, with_operations
from code4logic.logic.walk import close, walk

NAMES_DIFFER = "In a count or sum, different names are different individuals."


def depends_on_others(formulas: Iterable[f.Formula]) -> bool:
    nodes = (node for formula in formulas for node in walk(formula))
    return any(isinstance(node, f.Sum) or may_be_operation(node) for node in nodes)


def written_out(
    formulas: Sequence[f.Formula], *, spare: bool = False, sums: bool = True
) -> tuple[list[f.Formula], f.Formula | None]:
    """The formulas as a solver takes them, and the axiom that `NAMES_DIFFER`, if one is needed.

    With `spare`, counts also range over individuals that a case may name later. Raises
    `InputError` where there are too many names.
    """
    done = with_operations(formulas)
    if not (sums and has_sums(*done)):
        return done, None
    closed = [close(formula) for formula in done]
    sorts = Sorts(closed)
    individuals = Individuals(closed, sorts, spare)
    fitting = (i not in sorts.clashes and has_sums(x) for i, x in enumerate(done))
    done = [individuals.expand(x) if fits else x for x, fits in zip(done, fitting, strict=True)]
    return done, individuals.apart()
