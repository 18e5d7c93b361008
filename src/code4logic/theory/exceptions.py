"""The links that a document states in English, such as "however" and "does not apply to"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from code4logic.doubts.structure import LostException
from code4logic.doubts.theory import FoundLink
from code4logic.english.cues import Cue
from code4logic.english.exceptions import ExceptionCue, exception_cue
from code4logic.english.morphology import content_lemmas, is_content, name_lemmas
from code4logic.english.sentence import analyse
from code4logic.ingest.outline import from_inline
from code4logic.logic import formula as f
from code4logic.logic.conditionals import Conditional, conditionals
from code4logic.logic.walk import substitute, symbol_of
from code4logic.theory.composing.defaults import default_formula
from code4logic.theory.document import Links, Piece, Reference, Statement
from code4logic.theory.individuals import RulePart
from code4logic.theory.links import (
    LINK_KEYS,
    RuleDirectory,
    cited,
    is_place,
    name_key,
    sentence_name,
)
from code4logic.theory.requirements import role_of
from code4logic.translate.transcript import EXCEPTED

_REACH = 4
"""How many rules back an exception may look for its rule. The items of a list count as one."""


def unlinked(statement: Statement) -> Statement:
    """Without the links that were found in its English, since they are found anew."""
    if statement.linked != "found":
        return statement
    doubts = tuple(doubt for doubt in statement.doubts if not isinstance(doubt, FoundLink))
    return replace(statement, links=Links(role=statement.links.role), linked=None, doubts=doubts)


def exempts(formula: f.Formula | None) -> bool:
    """Whether all that it says is who is excepted from another rule."""
    concluded = [part.conclusion for part in conditionals(formula)] if formula else []
    return {getattr(then, "name", None) for then in concluded} == {EXCEPTED.name}


def _found(statement: Statement, links: Links) -> Statement:
    said = [
        f"{key}: {', '.join(map(cited, references))}"
        for key in LINK_KEYS
        if (references := getattr(links, key))
    ]
    doubts = (*statement.doubts, *map(FoundLink.about, () if statement.corrected else said))
    return replace(statement, links=links, linked="found", doubts=doubts)


class EarlierRules:
    """Follows a document statement by statement. Each can be linked only to those before it."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._all = [piece for piece in pieces if isinstance(piece, Statement)]
        self._seen: list[Statement] = []
        self._naming: list[tuple[int, ExceptionCue]] = []
        """The statements that are subject to others or override them, which may come later."""

    @property
    def outcome(self) -> f.Atom | None:
        """What the last rule grants, denies or sets a requirement for, said of x."""
        last = (self._seen[i] for rule in self._rules() for i in rule[-1:])
        return next(filter(None, map(_outcome, last)), None)

    @property
    def conditional_rule(self) -> str | None:
        """The last rule, if it says when an outcome holds, so that "also" may add to that."""
        for statement in (self._seen[i] for i in next(self._rules(), [])[-1:]):
            role = role_of(statement)
            if (role and role.outcome) or analyse(statement.text).has(Cue.CONDITION):
                return statement.text if _outcome(statement) else None
        return None

    def exemption(self, text: str) -> str | None:
        """The words for those whom it exempts, if there is a rule to exempt them from."""
        cue = exception_cue(text)
        return cue.rest if cue and cue.kind == "exempts" and self._exempted(cue) else None

    def default(self, text: str) -> f.Formula | None:
        """Its formula, if it only gives the value that the last rule's measure has otherwise."""
        cue = exception_cue(text)
        if not (cue and cue.kind == "otherwise" and self._has_case()):
            return None
        return default_formula(cue.rest, self._seen[next(self._rules())[-1]])

    def without_cue(self, text: str) -> str:
        """What is left for the model to translate, where a link says the rest."""
        cue = exception_cue(text)
        if (
            cue is None
            or cue.kind == "exempts"
            or (cue.kind == "otherwise" and not self._has_case())
        ):
            return text
        return cue.rest

    def linked(self, statement: Statement) -> Statement:
        """With the links that it states, unless its user has had a say in those."""
        statement = unlinked(statement)
        cue = exception_cue(from_inline(statement.text).text) if statement.english else None
        if statement.english and not (cue and cue.kind == "exempts") and exempts(statement.formula):
            cue = ExceptionCue("exempts", "")
        decided = statement.linked or statement.links.ranks
        if (cue or self._naming) and not decided and _parts(statement):
            links = replace(self._links(statement, cue), role=statement.links.role)
            statement = _found(statement, links) if links.ranks else statement
        if cue and cue.names and cue.kind != "exempts":
            self._naming.append((len(self._seen), cue))
        if cue and cue.names and not decided and self._is_lost(cue):
            statement = replace(
                statement, doubts=(*dict.fromkeys([*statement.doubts, LostException()]),)
            )
        self._seen.append(statement)
        return statement

    def _is_lost(self, cue: ExceptionCue) -> bool:
        """Whether it names no rule that it could be linked to."""
        return not any(_names(cue, s) for s in (self._seen if cue.kind == "exempts" else self._all))

    def _links(self, statement: Statement, cue: ExceptionCue | None) -> Links:
        def opposed(places: Sequence[int]) -> list[int]:
            return [i for i in places if _conflict(self._seen[i], statement)]

        naming = [(i, other.kind) for i, other in self._naming if _names(other, statement)]
        below = opposed([i for i, kind in naming if kind == "subject"])
        above = opposed([i for i, kind in naming if kind == "overrides"])
        if cue and cue.kind == "exempts":
            conditional = all(part.conditions for part in _parts(statement))
            return Links(exempts=self._references(self._exempted(cue)) if conditional else ())
        if cue and cue.kind == "overrides" and cue.names:
            named = self._named(cue)
            below += opposed(named) or named
        elif cue and cue.kind == "overrides":
            below += next(filter(None, map(opposed, self._rules())), [])
        if cue and cue.kind == "subject":
            above += opposed(self._named(cue))
        elif cue and cue.kind == "otherwise" and self._has_case():
            above += self._group(statement)
        return Links(self._references(below), otherwise=self._references(above) or None)

    def _rules(self) -> Iterator[list[int]]:
        """The last few, from the latest back, each as the places of its statements."""
        end = len(self._seen)
        for _ in range(_REACH):
            if not (start := end):
                return
            source = _source(self._seen[end - 1])
            while start and _source(self._seen[start - 1]) == source:
                start -= 1
            yield [i for i in range(start, end) if _parts(self._seen[i])]
            end = start

    def _has_case(self) -> bool:
        """Whether the rule before has conditions. After a bare duty, "otherwise" means a breach."""
        last = [self._seen[i] for i in next(self._rules(), [])]
        sentence = analyse(last[-1].text if last else "")
        breach = sentence.has(Cue.NEED) and not sentence.has(Cue.CONDITION)
        return bool(last) and not breach and all(p.conditions for s in last for p in _parts(s))

    def _group(self, statement: Statement) -> list[int]:
        """The rule before, with those just before it that decide the same thing."""
        group: list[int] = []
        for rule in self._rules():
            if group and not any(_about(self._seen[i]) & _about(statement) for i in rule):
                break
            group = [i for i in rule if all(p.conditions for p in _parts(self._seen[i]))] + group
        return group

    def _named(self, cue: ExceptionCue) -> list[int]:
        return [i for i, s in enumerate(self._seen) if _names(cue, s) and _parts(s)]

    def _exempted(self, cue: ExceptionCue) -> list[int]:
        if cue.names:
            return self._named(cue)
        topic = set(content_lemmas(cue.topic))
        for rule in self._rules():
            rule = [i for i in rule if not _is_exemption(self._seen[i])]
            if rule and topic <= set(content_lemmas(self._seen[rule[0]].text)):
                return rule
        return []

    @cached_property
    def _directory(self) -> RuleDirectory:
        return RuleDirectory(self._all)

    def _references(self, places: Sequence[int]) -> tuple[Reference, ...]:
        """Each by its name or its line, where that means no other."""
        found: list[Reference] = []
        counts = Counter(statement.line for statement in self._seen) if places else Counter()
        for i in dict.fromkeys(places):
            rule, line = self._seen[i].rule, self._seen[i].line
            if rule and len(self._directory.find(rule)) == 1:
                found.append(rule)
            elif line is not None and len(self._directory.find(line)) == 1:
                found.append(line)
            elif line is not None:
                later = sum(statement.line == line for statement in self._seen[i + 1 :])
                found.append(sentence_name(line, counts[line] - later))
        return tuple(found)


def _outcome(statement: Statement) -> f.Atom | None:
    role = role_of(statement)
    for part in _parts(statement):
        then, name = part.conclusion, role and role.outcome
        required = (c for c in part.conditions if isinstance(c, f.Atom) and c.name == name)
        atom = next(required, then.body if isinstance(then, f.Not) else then)
        if isinstance(atom, f.Atom) and not atom.name.startswith(("Must", "Should")):
            own = [a.name for a in atom.arguments if isinstance(a, f.Variable)]
            if len(own) == 1:
                return substitute(atom, {own[0]: f.Variable("x")})
    return None


def _is_exemption(statement: Statement) -> bool:
    cue = exception_cue(from_inline(statement.text).text)
    said = cue and cue.kind == "exempts"
    return bool(statement.links.exempts or said or exempts(statement.formula))


def _source(statement: Statement) -> object:
    """Equal for the statements of one list or table."""
    if statement.rule and statement.rule.startswith("table "):
        return statement.rule.partition(" cell")[0]
    return from_inline(statement.text).text


def _names(cue: ExceptionCue, statement: Statement) -> bool:
    """Whether it names the statement, or a clause that the statement is part of."""
    own = name_key(statement.rule or "")
    return not is_place(statement.rule) and any(
        own.removeprefix("§") == name
        or own.startswith((f"{name}(", f"{name}."))
        or (own.endswith(name) and (name[0] == "(" or (statement.rule or "").endswith(f" {name}")))
        for name in map(name_key, cue.names)
    )


def _parts(statement: Statement) -> list[Conditional]:
    usable = statement.formula is not None and not statement.ignored
    return conditionals(statement.formula) if usable and statement.formula else []


def _about(statement: Statement) -> set[object]:
    return {symbol for part in _parts(statement) for symbol in RulePart(part).about}


def _conflict(rule: Statement, exception: Statement) -> bool:
    """Whether they give one thing two values, or one denies what the other says in like words."""
    role = role_of(rule)
    for a in _parts(rule):
        for b in _parts(exception):
            if a.conclusion == b.conclusion:
                continue
            subjects = [list(RulePart(part).subjects) for part in (a, b)]
            if role and role.outcome and role.outcome in (s.name for s in subjects[1]):
                return not isinstance(b.conclusion, f.Not)
            if isinstance(a.conclusion, f.Comparison) and isinstance(b.conclusion, f.Comparison):
                if set(map(symbol_of, subjects[0])) & set(map(symbol_of, subjects[1])):
                    return True
            elif isinstance(a.conclusion, f.Not) != isinstance(b.conclusion, f.Not):
                one, other = (
                    {word for s in side for word in name_lemmas(s.name) if is_content(word)}
                    for side in subjects
                )
                if one and other and (one <= other or other <= one):
                    return True
    return False
