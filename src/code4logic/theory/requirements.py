"""Which rules set a requirement for an outcome, and which symbols the outcomes are."""

from collections.abc import Collection, Iterator, Sequence

from code4logic.english.morphology import forms, is_content
from code4logic.english.necessity import Needed, needed_for
from code4logic.english.sentence import analyse
from code4logic.english.words import MODALS
from code4logic.ingest.list_trees import ListTree, list_tree
from code4logic.ingest.outline import from_inline
from code4logic.logic.conditionals import Conditional, conditionals
from code4logic.logic.formula import Atom, ForAll, Formula, Implies, Not, conjuncts
from code4logic.logic.names import lower_words
from code4logic.logic.walk import Symbol, signature, symbol_of
from code4logic.theory.document import Role, Statement


def role_of(statement: Statement) -> Role | None:
    """The one that its user gave, or else the one that its sentence states."""
    return statement.links.role or stated_role(statement)


def stated_role(statement: Statement) -> Role | None:
    """A requirement, where the sentence gives a necessary condition and the formula agrees."""
    if not statement.english or statement.formula is None or statement.links.exempts:
        return None
    if (sentence := from_inline(statement.text)).items:
        return _role_of_list(list_tree(sentence), statement.formula)
    if not (needed := needed_for(analyse(statement.text))):
        return None
    parts = conditionals(statement.formula)
    concluded = [lower_words(s.name) for s in signature(*(part.conclusion for part in parts))]
    if needed.verb and any("to" in name for name in concluded):  # as in "must report to"
        return None
    found = [s for s in _shared_conditions(parts) if _is_named(s, needed)]
    if not found:
        return None
    best = max(reversed(found), key=lambda symbol: (_is_modal(symbol), symbol.arity))
    return Role("requirement", best.name)


def _role_of_list(tree: ListTree | None, formula: Formula) -> Role | None:
    """A list of requirements is built with its outcome as the last of the conditions."""
    if tree is None or tree.lead.relation != "only if":
        return None
    while isinstance(formula, ForAll):
        formula = formula.body
    last = conjuncts(formula.premise)[-1] if isinstance(formula, Implies) else None
    return Role("requirement", last.name) if isinstance(last, Atom) else None


def required_outcome(
    parts: Sequence[Conditional], role: Role | None, outcomes: Collection[Symbol]
) -> Symbol | None:
    """The outcome for which these parts are a requirement. The role has its final name."""
    if role is None:
        if any(s in outcomes for s in signature(*(part.conclusion for part in parts))):
            return None
        return next((s for s in reversed(_shared_conditions(parts)) if s in outcomes), None)
    if role.kind != "requirement":
        return None
    found = [symbol for part in parts for symbol in _conditions(part)]
    if role.outcome:
        found = [symbol for symbol in found if symbol.name.casefold() == role.outcome.casefold()]
    return next(reversed([s for s in found if s in outcomes] or found), None)


def fits(parts: Sequence[Conditional], role: Role) -> bool:
    if role.kind == "requirement":
        return required_outcome(parts, role, ()) is not None
    return any(isinstance(part.conclusion, Not) == (role.kind == "block") for part in parts)


def _conditions(part: Conditional) -> Iterator[Symbol]:
    """The predicates that stand positively among its conditions."""
    return filter(None, (symbol_of(c) for c in part.conditions if isinstance(c, Atom)))


def _shared_conditions(parts: Sequence[Conditional]) -> list[Symbol]:
    return [s for s in _conditions(parts[0]) if all(s in _conditions(part) for part in parts)]


def _is_modal(symbol: Symbol) -> bool:
    return not MODALS.isdisjoint(lower_words(symbol.name)[:1])


def _is_named(symbol: Symbol, needed: Needed) -> bool:
    own = [word for word in lower_words(symbol.name) if word not in MODALS]
    if needed.permitted and not _is_modal(symbol):
        return False
    if needed.verb and needed.verb not in ("be", "have", "get"):
        return bool(own) and needed.verb in forms(own[0])
    said = {form for word in needed.words for form in forms(word)}
    return any(is_content(word) and not said.isdisjoint(forms(word)) for word in own)
