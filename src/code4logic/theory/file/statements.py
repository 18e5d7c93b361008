"""One statement of a theory file, from the lines that stand under it."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import get_args

from code4logic.doubts.base import Doubt, Remark
from code4logic.doubts.kinds import kinds
from code4logic.doubts.layout import ChangedAntecedent
from code4logic.doubts.notation import ProverNotation
from code4logic.doubts.theory import FoundLink
from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import Constant, Formula, Node, Variable
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import close, rewrite
from code4logic.theory.document import Statement
from code4logic.theory.file.format import digest, links_checksum, number_checksum, stored_doubt
from code4logic.theory.file.values import read_references, read_role, read_rule_name, read_units
from code4logic.theory.formula_text import uncommented
from code4logic.theory.requirements import stated_role
from code4logic.translate.results import Failure


@dataclass(slots=True)
class StatementReader:
    statement: Statement
    version: int
    stored: Callable[[str], Statement]
    """Reads a formula."""
    gone: bool = False
    mark: str | None = None
    """What follows `model:`."""
    linked: str | None = None
    """What follows `linked:`."""
    doubts: tuple[Doubt, ...] = ()
    """Of the formula as it is typed."""

    def read(self, key: str, value: str) -> None:
        statement, bare = self.statement, uncommented(value)
        links = statement.links
        match key:
            case "formula" if statement.formula is not None:
                raise InputError("this statement has a formula already: join the two with ∧")
            case "formula" if bare:
                typed = self.stored(bare)
                self.doubts = typed.doubts
                statement = replace(statement, formula=typed.formula)
            case "or" if other := self.stored(bare).formula:
                statement = replace(statement, readings=(*statement.readings, other))
            case "reads" if self.version == 1:
                statement = replace(statement, version_1_reads=value)
            case "units":
                statement = replace(statement, units=tuple(read_units(bare)))
            case "warning":
                doubt = _version_1_doubt(value) if self.version == 1 else stored_doubt(value)
                statement = replace(statement, doubts=(*statement.doubts, doubt))
            case "error":
                failure = next((f for f in get_args(Failure) if value.startswith(f"[{f}]")), None)
                reason = value.partition("] ")[2] if failure else value
                statement = replace(statement, error=reason or "no reason given", failure=failure)
            case "ignore":
                statement = replace(statement, ignored=value.lower() not in ("no", "false"))
            case "model":
                self.mark = value
            case "linked":
                self.linked = bare
            case "page" if not re.fullmatch(r"[1-9]\d{0,8}", bare):
                raise InputError("a page is a whole number, as in `page: 3`")
            case "page":
                statement = replace(statement, page=int(bare))
            case "rule" if statement.rule is not None:
                raise InputError(
                    f"this statement is {statement.place} already: "
                    "change that name, or start another statement with `rule NAME:`"
                )
            case "rule":
                statement = replace(statement, rule=read_rule_name(bare))
            case "overrides" | "exempts" | "otherwise":
                listed = (*(getattr(links, key) or ()), *read_references(key, bare))
                changed = replace(links, **{key: tuple(dict.fromkeys(listed))})  # type: ignore[arg-type]
                statement = replace(statement, links=changed)
            case "role":
                statement = replace(statement, links=replace(links, role=read_role(bare)))
        self.statement = statement

    def finished(self, checksums: Collection[str]) -> Statement:
        """A name or a role that code4logic wrote is not taken for the user's."""
        statement = self.statement
        handwritten = statement.handwritten
        statement = _finished(statement, "none" if handwritten else self.mark, self.doubts)
        if statement.links.exempts and statement.corrected and statement.formula is not None:
            statement = replace(statement, formula=_generalised(statement.formula))
        if handwritten:
            return replace(statement, text=statement.text or str(statement.formula or ""))
        if self.linked is not None:
            found = self.linked == links_checksum(statement.links)
            doubts = tuple(d for d in statement.doubts if found or not isinstance(d, FoundLink))
            statement = replace(statement, linked="found" if found else "corrected", doubts=doubts)
        if statement.links.role and statement.links.role == stated_role(statement):
            statement = replace(statement, links=replace(statement.links, role=None))
        if statement.rule and number_checksum(statement.rule, statement.text) in checksums:
            statement = replace(statement, numbered=True)
        return statement


def _generalised(condition: Formula) -> Formula:
    """In an exemption such as `Contractor(x)`, x is nobody's name."""

    def change(node: Node) -> Node:
        is_letter = isinstance(node, Constant) and re.fullmatch(r"[u-z]\d*", node.name)
        return Variable(is_letter[0]) if is_letter else node

    return close(rewrite(condition, change))


def _version_1_doubt(warning: str) -> Doubt:
    """Version 1 keeps only the wording, which for a doubt of layout has no variable part."""
    of_layout = {kind.wording: kind() for kind in kinds().values() if kind.of_layout}
    return of_layout.get(warning) or Remark.about(warning)


def _finished(statement: Statement, mark: str | None, doubts: tuple[Doubt, ...]) -> Statement:
    """What the model said of its formula does not hold of one that the user has written."""
    if statement.formula is None:
        if statement.error or statement.ignored:
            return statement
        return replace(statement, error="it has no formula", failure="call failed")
    if mark == digest(str(statement.formula)):
        return statement
    if mark == f"corrected {digest(str(statement.formula))}":  # until the user edits it again
        doubts += tuple(d for d in statement.doubts if isinstance(d, ChangedAntecedent))
    kept = tuple(doubt for doubt in statement.doubts if isinstance(doubt, ProverNotation))
    if mark == "none" and kept:
        with suppress(ParseError):  # they hold while the formula is what its text was read as
            doubts += kept if parse(statement.text) == statement.formula else ()
    return replace(
        statement,
        doubts=doubts,
        error=None,
        failure=None,
        readings=(),
        corrected=True,
        english=mark != "none",
    )
