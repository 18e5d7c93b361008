"""The API's requests and rows, as its OpenAPI schema describes them."""

import json
from dataclasses import fields, replace
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

from code4logic.apps.web.limits import MAX_CLAIMS, MAX_STATEMENTS
from code4logic.decide import findings
from code4logic.doubts import Grade
from code4logic.errors import InputError
from code4logic.marking.compare import Kind
from code4logic.reason.evidence.results import Verdict
from code4logic.settings import Logic, Notation, Settings

_SETTINGS = frozenset(field.name for field in fields(Settings))

Premises: TypeAlias = Annotated[
    str | list[str],
    Field(description="A text, the text of a .fol file, or a list with one statement each."),
]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Options(Asked):
    """What is left out is as the server was started."""

    notation: Notation | None = None
    unique_names: bool | None = None
    timeout: float | None = Field(
        None, gt=0, description="Seconds of solving for each claim, at most the server's."
    )

    def over(self, settings: Settings) -> Settings:
        if self.timeout and self.timeout > settings.timeout:
            raise InputError(f"timeout: the server allows at most {settings.timeout:g} seconds")
        names = _SETTINGS & type(self).model_fields.keys()
        return replace(settings, **self.model_dump(include=set(names), exclude_none=True))


class Reasoning(Options):
    formulas: bool | None = Field(None, description="The input is logic already.")
    logic: Logic | None = None
    merge: bool | None = None


class Sentences(Asked):
    sentences: list[str] = Field(max_length=MAX_STATEMENTS, examples=[["Every dog barks."]])


class Problem(Reasoning):
    """Further fields, such as an id, come back in each row."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue]

    premises: Premises = Field(examples=[["∀x (Dog(x) → Bark(x))", "Dog(rex)"]])
    claims: list[str] = Field(min_length=1, max_length=MAX_CLAIMS, examples=[["Bark(rex)"]])

    @model_validator(mode="after")
    def _further_fields_can_come_back(self) -> Self:
        if fixed := _SETTINGS & self.__pydantic_extra__.keys():
            raise ValueError(f"{min(fixed)} is chosen when the server starts, not by a request")
        for name, value in self.__pydantic_extra__.items():
            try:
                json.dumps(value, allow_nan=False)
            except ValueError:
                raise ValueError(f"{name}: JSON has no NaN or infinity") from None
        return self


class Checked(Reasoning):
    premises: Premises


class Pair(Options):
    a: str = Field(description="A formula, such as a student's answer.", examples=["P -> Q"])
    b: str = Field(description="The formula to hold it against.", examples=["Q -> P"])


class ReplyRow(BaseModel):
    model_config = ConfigDict(extra="allow")

    warnings: list[str]


class Quote(BaseModel):
    line: int | None
    rule: str | None = Field(description="The document's own number for it, or its given name.")
    text: str
    formula: str | None


class TranslationRow(ReplyRow):
    text: str
    formula: str | None
    code: str | None
    grade: Grade | None
    error: str | None


class ClaimRow(ReplyRow):
    claim: str
    verdict: Verdict
    formula: str | None
    error: str | None
    premises: list[Quote] = Field(description="Those that the verdict rests on.")
    counterexample: dict[str, Any] | None


class FindingRow(ReplyRow):
    kind: findings.Kind
    id: str
    message: str
    statements: list[Quote]
    failing: bool


class RelationRow(ReplyRow):
    relation: Kind
    mistake: str | None
    counterexample: dict[str, Any] | None


class Health(BaseModel):
    status: Literal["ok"]
    working: int
    waiting: int


class Refusal(BaseModel):
    error: str
