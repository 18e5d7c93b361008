"""The formula of a list with no model: code reads its lead-in, and keeps each part whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from code4logic.doubts.layout import UnnamedOutcome
from code4logic.doubts.structure import UnreadRemark
from code4logic.english.exceptions import exception_cue, without_remark
from code4logic.english.glossing import as_complement, kind_of_subject, said_of_x
from code4logic.english.list_words import Amount
from code4logic.english.naming import term_name
from code4logic.english.subjects import (
    is_clause,
    is_name,
    subject_end,
    uncapitalised,
    without_asides,
)
from code4logic.ingest.list_items import Leaf
from code4logic.ingest.list_trees import ItemGroup, ListTree
from code4logic.logic import formula as f
from code4logic.logic.walk import close, substitute
from code4logic.theory.composing.parts import (
    PartTranslator,
    UntranslatedPartError,
    X,
)
from code4logic.theory.precedence import unless
from code4logic.translate.results import Translation
from code4logic.translate.transcript import EXCEPTED

MAX_COMBINATIONS = 500
"""Of items, where a list counts them."""
_ITEMS = f.Truth(True)
"""Stands for the list where that is the conclusion."""
EXEMPT = f.Atom(EXCEPTED.name, (X,))


@dataclass(frozen=True, slots=True)
class _Frame:
    """What a lead-in says without its list."""

    subject: f.Term = X
    scope: tuple[f.Formula, ...] = ()
    outcome: f.Formula = _ITEMS


def list_formula(
    tree: ListTree, asking: PartTranslator, earlier: f.Atom | None, general: bool = True
) -> Translation:
    """`earlier` is the outcome before, said of x. `general` is whether "you" is anybody."""
    return asking.result(_readings(tree, asking, earlier, general))


def exemption_formula(words: str, tree: ListTree | None, asking: PartTranslator) -> Translation:
    """For those to whom a rule does not apply. Without its link, it says nothing of that rule."""

    if tree:
        lead = replace(tree.lead, main="", relation="if")
        return list_formula(replace(tree, lead=lead), asking, EXEMPT)

    words, remark = without_remark(words)
    asking.doubts += [UnreadRemark.about(remark)] * bool(remark)

    def formulas() -> Iterator[f.Formula]:
        if is_clause(words):
            glosses = [said_of_x(words, {"you", "they", "it", "he", "she"})]
        else:
            kinds = [words] if " who " in words else re.split(r",? (?:or|and) (?:to )?|, ", words)
            glosses = [f"x is {as_complement(kind)}" for kind in kinds]
        yield close(f.Implies(f.disjoin(map(asking.condition, glosses)), EXEMPT))

    return asking.result(formulas())


def _readings(
    tree: ListTree, asking: PartTranslator, earlier: f.Atom | None, general: bool
) -> Iterator[f.Formula]:
    frame, relation = _frame(tree, asking, earlier), tree.lead.relation
    leaves = [p for group in tree.items.groups for p in group.parts if isinstance(p, Leaf)]
    said = {leaf: _leaf(leaf, asking) for leaf in leaves}
    given = [_leaf(tree.given, asking)] if tree.given else []
    proviso = [_leaf(tree.proviso, asking)] if tree.proviso else []
    proviso = list(map(unless, proviso)) if tree.lead.barred else proviso
    join = f.disjoin if tree.lead.opening.instead else f.conjoin
    for other in (None, *[group for group in tree.items.groups if group.unmarked][:4]):
        items = f.conjoin([join([*given, _joined(tree.items, said, other)]), *proviso])
        items = substitute(items, {X.name: frame.subject})
        scope, outcome = frame.scope, frame.outcome
        if (
            relation == "unless"
            and (needed := _denied(outcome))
            and not exception_cue(tree.lead.main)
        ):
            scope, outcome, asking.required = (*scope, needed), items, needed.name
        elif relation in ("if", "kinds", "unless"):
            scope += (unless(items) if relation == "unless" else items,)
        elif relation == "only if":
            scope, outcome = (*scope, outcome), items
        elif relation == "iff":
            outcome = f.Iff(outcome, items)
        else:
            outcome = unless(items) if isinstance(outcome, f.Not) else items
        body = f.Implies(f.conjoin(scope), outcome) if scope else outcome
        if tree.subject in ("i", "we") or (tree.subject == "you" and not general):
            body = substitute(body, {X.name: f.Constant(tree.subject)})
        yield close(body)


def _denied(outcome: f.Formula) -> f.Atom | None:
    """What is refused unless a list holds has that list as its requirement."""
    return outcome.body if isinstance(outcome, f.Not) and isinstance(outcome.body, f.Atom) else None


def _leaf(leaf: Leaf, asking: PartTranslator) -> f.Formula:
    formula = asking.condition(leaf.gloss)
    if leaf.unless is None:
        return formula
    exception = unless(asking.condition(leaf.unless))
    return f.Implies(exception, formula) if leaf.waived else f.And((formula, exception))


def _joined(group: ItemGroup, said: dict[Leaf, f.Formula], other: ItemGroup | None) -> f.Formula:
    """`other` is a group that is to have its less likely reading."""
    if group is other and group.other:
        return _joined(group.other, said, None)
    parts = [said[p] if isinstance(p, Leaf) else _joined(p, said, other) for p in group.parts]
    amount: Amount = group.amount
    if group is other:
        amount = "any" if amount == "all" else "all"
    if isinstance(amount, str):
        if amount == "any":
            return f.disjoin(parts)
        return f.conjoin(map(unless, parts) if amount == "none" else parts)
    return counted(amount, parts)


def counted(amount: tuple[int, int | None], parts: Sequence[f.Formula]) -> f.Formula:
    least, most = amount
    bounds = [_at_least(least, parts)] if least else []
    if most is not None and most < len(parts):
        bounds.append(f.Not(_at_least(most + 1, parts)))
    return f.conjoin(bounds)


def _at_least(count: int, parts: Sequence[f.Formula]) -> f.Formula:
    if not 0 < comb(len(parts), count) <= MAX_COMBINATIONS:
        ways = f"over {MAX_COMBINATIONS} ways" if count <= len(parts) else "no way"
        reason = f"there are {ways} to choose {count} of its {len(parts)} items"
        raise UntranslatedPartError(reason.replace("are no", "is no"), "bad input")
    return f.disjoin(map(f.conjoin, combinations(parts, count)))


def _frame(tree: ListTree, asking: PartTranslator, earlier: f.Atom | None) -> _Frame:
    lead = tree.lead
    if not lead.main:
        asking.doubts += [UnnamedOutcome()] * (earlier is None)
        return _Frame(outcome=earlier or asking.whole("x is eligible"))
    if lead.relation == "kinds":
        gloss = said_of_x(lead.main, ["they"])
        kind = f"x is {as_complement(gloss[5:])}" if gloss.startswith("x is ") else gloss
        whole = lead.guessed or kind.startswith("x is the ")
        return _Frame(outcome=asking.whole(kind) if whole else asking.condition(kind))
    if lead.guessed:
        return _Frame(outcome=asking.whole(f"x comes under “{lead.main}”"))
    if lead.relation == "then" and lead.main.lower() in ("you", "i", "we"):
        return _Frame()
    return _kept_whole(tree, asking)


def _kept_whole(tree: ListTree, asking: PartTranslator) -> _Frame:
    """The opening condition, the kind of its subject and what is said of that, each by itself."""
    lead, scope = tree.lead, list[f.Formula]()
    main = uncapitalised(lead.main)
    while fronted := re.match(r"(?:if|when|whenever|where|(unless)) ([^,]+), ?(.*)", main):
        words = fronted[2].lower() if fronted[2].istitle() else fronted[2]
        condition = asking.condition(said_of_x(words, tree.names))
        scope, main = [*scope, unless(condition) if fronted[1] else condition], fronted[3]
    verb = len(main) if lead.relation == "then" else subject_end(without_asides(main))
    subject = main[:verb].strip() if verb else ""
    own = subject.lower() in tree.names or lead.relation == "then"
    who = f.Constant(term_name(subject)) if own and is_name(subject) else X
    if own and who == X and (kind := kind_of_subject(subject.rpartition(", ")[2])):
        scope.append(asking.condition(f"x is {kind}"))
    denied = own and subject.lower().startswith(("no ", "nobody"))
    if lead.relation == "then":
        return _Frame(who, tuple(scope), f.Not(_ITEMS) if denied else _ITEMS)
    if own and subject != "you":
        main = f"they {main[verb:]}"
    gloss = said_of_x(main, {"they", *tree.names} if own else tree.names)
    outcome = substitute(asking.whole(gloss), {X.name: who})
    return _Frame(who, tuple(scope), unless(outcome) if denied else outcome)
