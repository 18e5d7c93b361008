"""The arguments that several tools take."""

from typing import Annotated, TypeAlias

from pydantic import Field

from code4logic.settings import Logic

MAX_ITEMS = 1000

Text: TypeAlias = Annotated[
    str | Annotated[list[str], Field(max_length=10 * MAX_ITEMS)],
    Field(description="A text, a list with one statement each, a .fol theory or a draft."),
]
Policy: TypeAlias = Annotated[
    str | list[str],
    Field(
        description="English, formulas (one a line), a list with one statement each, "
        "the text of a .fol theory, or the name of a draft."
    ),
]
Items: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=MAX_ITEMS)]
Formulas: TypeAlias = Annotated[
    bool, Field(description="The input is first-order logic, not English.")
]
Reasoning: TypeAlias = Annotated[
    Logic,
    Field(
        description="closed-world takes what rules cannot derive to be false; "
        "forward fires rules from left to right only."
    ),
]
