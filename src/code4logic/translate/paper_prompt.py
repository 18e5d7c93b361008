"""The prompts of the paper: its own method (section 4), and its text baseline (Figure 10)."""

import inspect
import random
import re
from collections.abc import Sequence

from code4logic.program import basis
from code4logic.program.phrases import quoted
from code4logic.program.writer import to_steps
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.variant import Form, Variant

STATEMENT = "natural_language_statement"
TEXT_STATEMENT, TEXT_FORMULA = "Statement:", "First-order logic:"

_INSTRUCTION = (
    "Build the first-order logic formula of each statement from the functions below,\n"
    "one step a line, and finish with End."
)
_TEXT_INSTRUCTION = "Write each English statement as one formula of first-order logic."
_NOTATIONS = {
    "Constant": "{0}",
    "Variable": "{0}",
    "Function": "{0}({1})",
    "Predicate": "{0}({1})",
    "Equal": "{0} = {1}",
    "NonEqual": "{0} ≠ {1}",
    "Negation": "¬({0})",
    "Conjunction": "({0} ∧ {1})",
    "Disjunction": "({0} ∨ {1})",
    "Implication": "({0} → {1})",
    "Equivalence": "({0} ↔ {1})",
    "Nonequivalence": "({0} ⊕ {1})",
    "ExistentialQuantification": "∃{1} ({0})",
    "UniversalQuantification": "∀{1} ({0})",
    "End": "{0}",
}
_CALLED = re.compile(r"^\w+ = (\w+)\(", re.MULTILINE)


def draw(pairs: Sequence[Demonstration], shots: int, seed: int) -> list[Demonstration]:
    """Up to `shots` pairs for each basis function, in rounds: any prefix is a fair share."""
    chosen: dict[str, list[Demonstration]] = {name: [] for name in basis.__all__}
    for pair in random.Random(seed).sample(pairs, len(pairs)):
        wanted = [name for name, found in chosen.items() if len(found) < shots]
        if not wanted:
            break
        if pair.names or pair.before or not pair.usable or pair.formula is None:
            continue
        called = set(_CALLED.findall(to_steps(pair.formula)))
        if name := next((name for name in wanted if name in called), None):
            chosen[name].append(pair)
    return [found[i] for i in range(shots) for found in chosen.values() if i < len(found)]


def paper_prefix(pairs: Sequence[Demonstration], variant: Variant) -> str:
    """All of the paper's prompt but the query."""
    instruction = {"code": f'"""\n{_INSTRUCTION}\n"""', "text": _INSTRUCTION, "none": ""}
    parts = [instruction[variant.instruction]]
    if variant.definitions != "none":
        parts += [_definition(name, variant.definitions) for name in basis.__all__]
    if variant.demonstrations != "none":
        parts += [_demonstration(pair, variant.demonstrations) for pair in pairs]
    return "".join(f"{part}\n\n" for part in parts if part)


def paper_query(text: str) -> str:
    return f"{STATEMENT} = {quoted(text)}\n"


def text_prefix(pairs: Sequence[Demonstration]) -> str:
    parts = [_TEXT_INSTRUCTION, *(_demonstration(pair, "text") for pair in pairs)]
    return "".join(f"{part}\n\n" for part in parts)


def text_query(text: str) -> str:
    return f"{TEXT_STATEMENT} {quoted(text)}\n{TEXT_FORMULA}"


def _demonstration(pair: Demonstration, form: Form) -> str:
    assert pair.formula is not None
    if form == "text":
        return f"{text_query(pair.text)} {pair.formula}"
    return paper_query(pair.text) + to_steps(pair.formula)


def _definition(name: str, form: Form) -> str:
    """What the model is shown. The functions that really build the formula make trees."""
    function = getattr(basis, name)
    parameters = list(inspect.signature(function).parameters)
    meaning = function.__doc__
    if form == "text":
        return f"{name} takes {' and '.join(parameters).replace('_', ' ')}. {meaning}"
    fields = ["{', '.join(terms)}" if p == "terms" else f"{{{p}}}" for p in parameters]
    value = _NOTATIONS[name].format(*fields)
    return f'def {name}({", ".join(parameters)}):\n    """{meaning}"""\n    return f"{value}"'
