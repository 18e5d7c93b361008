"""From clashes to findings: one for each cause, however many pairs of rules it affects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from code4logic.decide.checking.cases import exclusion, tidy
from code4logic.decide.checking.clashes import Clash
from code4logic.decide.checking.rules import rules_of
from code4logic.decide.checking.specificity import OverrideAdviser
from code4logic.decide.findings import (
    MAX_NAMED,
    Finding,
    Kind,
    QuotedStatement,
    finding_id,
    in_words,
)
from code4logic.english.words import series
from code4logic.logic.formula import Atom, Variable, conjoin
from code4logic.reason.evidence.results import Premise, cite
from code4logic.theory.preparing import Prepared

_MAX_FAMILIES = 8
"""Of classes that are linked by overlaps. Beyond this they are one finding."""
_MAX_FIXES = 45


class Reporter:
    """Makes findings that quote their statements, with all that is doubtful about them."""

    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        self._adviser = OverrideAdviser(prepared)
        self._order = {premise: i for i, premise in enumerate(prepared.premises)}

    def in_order(self, premises: Iterable[Premise]) -> list[Premise]:
        return sorted(set(premises), key=self._order.__getitem__)

    def finding(
        self, kind: Kind, message: str, premises: Sequence[Premise], key: Iterable[str] = ()
    ) -> Finding:
        """`key` makes the id, by default from the statements' texts."""
        doubts = (
            f"{cite([premise])}: {doubt}" if premise.line or premise.rule else doubt
            for premise in premises
            for doubt in self.prepared.doubts.get(premise, ())
        )
        merges = tuple(self.prepared.merges_between(premises))
        guesses = (
            f"{merge.symbol.name} is taken to mean {merge.into}"
            for merge in merges
            if not merge.certain
        )
        written = (p.text or str(p.formula) for p in premises if p in self.prepared.sources)
        return Finding(
            kind,
            finding_id(kind, list(key) or written),
            message,
            tuple(map(QuotedStatement.of, premises)),
            warnings=tuple(dict.fromkeys([*map(str, doubts), *guesses])),
            merges=merges,
        )

    def by_cause(self, clashes: Sequence[Clash]) -> Iterator[Finding]:
        overlaps: dict[frozenset[Atom], list[Clash]] = defaultdict(list)
        for clash in clashes:
            if clash.overlap:
                overlaps[frozenset(clash.overlap)].append(clash)
        for families in _families(overlaps):
            for group in [families] if len(families) > _MAX_FAMILIES else zip(families):
                pairs = (frozenset(pair) for family in group for pair in combinations(family, 2))
                yield self._overlap(group, [c for p in dict.fromkeys(pairs) for c in overlaps[p]])
        unexplained = [
            clash
            for clash in clashes
            if not any(frozenset(pair) in overlaps for pair in product(*clash.only))
        ]
        for culprit, shared in _by_culprit(unexplained):
            yield self._conflict(culprit, shared)

    def _clashing(
        self, kind: Kind, message: str, clashes: Sequence[Clash], key: Iterable[str] = ()
    ) -> Finding:
        premises = self.in_order(premise for clash in clashes for premise in clash.premises)
        found = self.finding(kind, message, premises, key)
        assumed = dict.fromkeys(warning for clash in clashes for warning in clash.warnings)
        vocabulary = self.prepared.document.vocabulary
        case = in_words(conjoin(clashes[0].case), vocabulary) if clashes[0].case else None
        return replace(found, case=case, warnings=(*found.warnings, *assumed))

    def _conflict(self, culprit: Premise, clashes: Sequence[Clash]) -> Finding:
        about = f" about {clashes[0].about}" if clashes[0].about else ""
        if len(clashes) > 1:
            message = f"{cite([culprit])} disagrees with {len(clashes)} other rules{about}."
            message = message[0].upper() + message[1:]
        elif len(clashes[0].premises) == 1:
            message = f"This rule disagrees with itself{about}."
        else:
            message = f"These rules disagree{about}."
        limited = self.prepared.limited  # what a rule gives way to can hide that it is the wider
        nested = (c for c in clashes if c.nested or any(side in limited for side in c.sides))
        offers = (
            self._adviser.fix(c.sides, c.support, c.about) for c in islice(nested, _MAX_FIXES)
        )
        fixes = tuple(dict.fromkeys(filter(None, offers)))
        if fixes:
            message += " If the more specific one is an exception, let it override the other."
        elif all(clash.nested for clash in clashes) and len(clashes[0].premises) > 1:
            message += " If one is an exception, the general rule must leave its case out."
        found = self._clashing("conflict", message, clashes)
        wide = (
            f"`{fix.add}` names {fix.overridden} statements: give one a `rule:` of its own"
            for fix in fixes
            if fix.overridden > 1
        )
        return replace(found, overrides=fixes, warnings=(*found.warnings, *dict.fromkeys(wide)))

    def never_firing(self, premise: Premise, causes: Sequence[Premise]) -> Finding:
        """`causes` are the statements that rule out its conditions."""
        message = "This rule never applies: its conditions cannot hold together."
        if causes:
            message = "The first rule never applies: what follows rules out its conditions."
        limits = [x.premise for part in self.prepared.limited.get(premise, ()) for x in part.limits]
        if limits:
            which = "The first rule" if causes else "This rule"
            message = f"{which} never applies: no case is left once it gives way to {cite(limits)}."
        found = self.finding("never-fires", message, [premise, *causes], [premise.text])
        own = {name for rule in rules_of(premise) for name in rule.concludes}
        rival = own & {name for cause in causes for r in rules_of(cause) for name in r.concludes}
        fix = self._adviser.fix([premise, *causes], (), min(rival)) if rival else None
        return replace(found, overrides=(fix,)) if fix else found

    def _overlap(self, families: Sequence[Sequence[Atom]], clashes: Sequence[Clash]) -> Finding:
        names = sorted({_name(atom) for family in families for atom in family})
        about = series(sorted({clash.about for clash in clashes}), most=4)
        message = (
            f"These rules conflict about {about}, because nothing says that "
            f"{series(names, most=MAX_NAMED)} exclude each other."
        )
        if len(families) > 1:
            message = (
                f"These rules conflict about {about} where {len(names)} classes overlap. "
                "Check again after the lines below are added, as more may be needed."
            )
        lines = (line for family in families for line in self._fixes(family))
        found = self._clashing("overlap", message, clashes, key=names)
        return replace(found, fix=tuple(islice(lines, _MAX_FIXES)))

    def _fixes(self, family: Sequence[Atom]) -> Iterator[str]:
        alike = len({atom.arguments for atom in family}) == 1 and _is_bare(family[0])
        if self.prepared.english and alike:
            yield "disjoint: " + ", ".join(map(_name, family))
        else:
            key = "assume: " if self.prepared.english else ""
            yield from (f"{key}{exclusion(a, b)}" for a, b in combinations(family, 2))


def _is_bare(atom: Atom) -> bool:
    terms = atom.arguments
    return all(isinstance(term, Variable) for term in terms) and len(set(terms)) == len(terms)


def _name(atom: Atom) -> str:
    return str(Atom(atom.name) if _is_bare(atom) else tidy([atom])[0])


def _families(pairs: Iterable[frozenset[Atom]]) -> Iterator[list[list[Atom]]]:
    """For each linked set of classes, groups that cover its pairs and hold no other pair."""
    names = {atom: str(atom) for pair in pairs for atom in pair}
    rivals: dict[Atom, set[Atom]] = defaultdict(set)
    for a, b in pairs:
        rivals[a].add(b)
        rivals[b].add(a)
    open_pairs = {atom: set(others) for atom, others in rivals.items()}
    seen: set[Atom] = set()
    for start in sorted(rivals, key=names.__getitem__):
        linked = [] if start in seen else [start]
        seen.add(start)
        for atom in linked:
            linked += rivals[atom] - seen
            seen |= rivals[atom]
        families = []
        for atom in sorted(linked, key=names.__getitem__):
            while open_pairs[atom]:
                family = [atom, min(open_pairs[atom], key=names.__getitem__)]
                common = rivals[atom] & rivals[family[1]]
                while common:
                    family.append(min(common, key=names.__getitem__))
                    common &= rivals[family[-1]]
                for member in family:
                    open_pairs[member].difference_update(family)
                families.append(sorted(family, key=names.__getitem__))
        if families:
            yield families


def _by_culprit(clashes: Sequence[Clash]) -> Iterator[tuple[Premise, list[Clash]]]:
    """Each clash goes to whichever of its rules has the most clashes about the same thing."""
    involved: dict[tuple[Premise, str], list[Clash]] = defaultdict(list)
    for clash in clashes:
        for side in clash.sides:
            involved[side, clash.about].append(clash)
    reported: set[frozenset[Premise]] = set()
    for key in sorted(involved, key=lambda k: (-len(involved[k]), str(k[0].formula), k[1])):
        shared = {c.premises: c for c in reversed(involved[key]) if c.premises not in reported}
        reported.update(shared)
        if shared:
            yield key[0], list(reversed(shared.values()))
