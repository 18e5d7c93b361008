"""The API's requests and rows, as its OpenAPI schema describes them."""

import json
from dataclasses import fields, replace
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, model_validator

from code4logic.apps.web.limits import MAX_CASE_LENGTH, MAX_CASES, MAX_CLAIMS, MAX_STATEMENTS
from code4logic.decide import findings
from code4logic.decide.policy.ruling import AnswerWord
from code4logic.doubts.base import Grade
from code4logic.errors import InputError
from code4logic.marking.compare import Kind
from code4logic.reason.evidence.results import Verdict
from code4logic.settings import Logic, Notation, Settings

_SETTINGS = frozenset(field.name for field in fields(Settings))

Premises: TypeAlias = Annotated[
    str | list[str],
    Field(description="A text, the text of a .fol file, or a list with one statement each."),
]


def _short(given: object) -> object:
    length = len("\n".join(map(str, given)) if isinstance(given, list) else str(given))
    if length > MAX_CASE_LENGTH:
        raise ValueError(f"it has {length:,} characters, and the limit is {MAX_CASE_LENGTH:,}")
    return given


CaseText: TypeAlias = Annotated[
    str | list[str] | None,
    AfterValidator(_short),
    Field(
        description="The facts, in English or as formulas, and answered questions, one a line. "
        f"At most {MAX_CASE_LENGTH:,} characters."
    ),
]
QuestionText: TypeAlias = Annotated[
    str, Field(max_length=MAX_CASE_LENGTH, description="In English, or a formula or a term.")
]
Open: TypeAlias = Annotated[
    bool, Field(description="An outcome may hold though no rule grants it.")
]
Assume: TypeAlias = Annotated[
    bool, Field(description="A proof may rest on everyday facts, which `assumptions` lists.")
]
REPLY_CASE = (
    "The facts about one person, as for `ask`. The claims are then the sentences of a reply to "
    "that person, and the premises are the whole policy."
)
_POLICY = ["∀x (Member(x) ∧ age(x) > 16 → Borrow(x))"]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Carrying(Asked):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue]

    @model_validator(mode="after")
    def _further_fields_can_come_back(self) -> Self:
        for name, value in self.__pydantic_extra__.items():
            try:
                json.dumps(value, allow_nan=False)
            except ValueError:
                raise ValueError(f"{name}: JSON has no NaN or infinity") from None
        return self


class Options(Asked):
    """What is left out is as the server was started."""

    notation: Notation | None = None
    timeout: float | None = Field(
        default=None, gt=0, description="Seconds of solving for each claim, at most the server's."
    )

    def over(self, settings: Settings) -> Settings:
        if self.timeout and self.timeout > settings.timeout:
            raise InputError(f"timeout: the server allows at most {settings.timeout:g} seconds")
        names = _SETTINGS & type(self).model_fields.keys()
        return replace(settings, **self.model_dump(include=set(names), exclude_none=True))


class TextOptions(Options):
    formulas: bool | None = Field(None, description="The input is logic already.")
    merge: bool | None = None


class Reasoning(TextOptions):
    logic: Logic | None = None
    unique_names: bool | None = None


class Sentences(Asked):
    sentences: list[str] = Field(max_length=MAX_STATEMENTS, examples=[["Every dog barks."]])


class Problem(Reasoning, Carrying):
    """Further fields, such as an id, come back in each row."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue]

    premises: Premises = Field(examples=[["∀x (Dog(x) → Bark(x))", "Dog(rex)"]])
    claims: list[str] = Field(min_length=1, max_length=MAX_CLAIMS, examples=[["Bark(rex)"]])
    assume: Assume | None = None

    @model_validator(mode="after")
    def _no_further_field_is_a_setting(self) -> Self:
        if fixed := _SETTINGS & self.__pydantic_extra__.keys():
            raise ValueError(f"{min(fixed)} is chosen when the server starts, not by a request")
        return self


class CheckedReply(TextOptions):
    premises: Premises
    claims: list[str] = Field(min_length=1, max_length=MAX_CLAIMS, examples=[["MayPark(me)"]])
    case: Annotated[str | list[str], AfterValidator(_short)] = Field(description=REPLY_CASE)


class Checked(Reasoning):
    premises: Premises


class Pair(Options):
    a: str = Field(description="A formula, such as a student's answer.", examples=["P -> Q"])
    b: str = Field(description="The formula to hold it against.", examples=["Q -> P"])
    unique_names: bool | None = None


class Question(TextOptions):
    policy: Premises = Field(examples=[_POLICY])
    question: QuestionText = Field(examples=["Borrow(me)"])
    case: CaseText = Field(None, examples=["Member(me)"])
    open: Open = False


class CaseToRun(Carrying):
    """Further fields, such as an id, come back in its row."""

    case: CaseText = Field(None, examples=["Member(me) ∧ age(me) = 17"])
    question: QuestionText = Field(examples=["Borrow(me)"])
    answer: Annotated[str | bool | int | float, AfterValidator(_short)] = Field(
        description="The one expected: a word, such as yes, no or depends, or else the value.",
        examples=["yes"],
    )


Cases: TypeAlias = Annotated[list[CaseToRun], Field(min_length=1, max_length=MAX_CASES)]
CASES_OR_GENERATE = "give either `cases`, or `generate` as true"


class Testing(TextOptions):
    policy: Premises = Field(examples=[_POLICY])
    cases: Cases | None = None
    generate: bool = Field(False, description="Have the solver write cases, and run none.")

    @model_validator(mode="after")
    def _runs_or_generates(self) -> Self:
        if self.generate == bool(self.cases):
            raise ValueError(CASES_OR_GENERATE)
        return self


class OldAndNew(TextOptions):
    old: Premises = Field(examples=[_POLICY])
    new: Premises = Field(examples=[["∀x (Member(x) ∧ age(x) ≥ 16 → Borrow(x))"]])


Correction: TypeAlias = Annotated[
    str, Field(description="What is wrong, in English.", examples=["Staff may borrow too."])
]


class Corrected(Options):
    theory: str = Field(description="The text of a .fol file.")
    correction: Correction
    cases: Cases | None = None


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


class AnswerRow(ReplyRow):
    question: str
    answer: AnswerWord
    value: float | str | None
    missing: list[str] = Field(description="A question for each fact that could change the answer.")
    readings: list[dict[str, Any]] = Field(description="The facts that were taken from the case.")
    premises: list[Quote]
    error: str | None


class TestedRow(AnswerRow):
    passed: bool


class Tested(BaseModel):
    rows: list[TestedRow]
    unexercised: list[Quote] = Field(description="The statements that take effect in no case.")


class GeneratedRow(BaseModel):
    case: str
    question: str
    answer: float | str
    english: str


class Generated(BaseModel):
    rows: list[GeneratedRow]
    warnings: list[str] = Field(description="Why the cases do not cover the whole policy.")


class ChangeRow(ReplyRow):
    outcome: str | None
    case: str | None
    before: float | str | None
    after: float | str | None
    error: str | None


class RevisionRow(ReplyRow):
    theory: str = Field(description="The text with the change. To accept that, keep this text.")
    edits: list[str]
    changes: list[ChangeRow]
    tests: list[TestedRow]


class Health(BaseModel):
    status: Literal["ok"]
    working: int
    waiting: int


class Refusal(BaseModel):
    error: str
