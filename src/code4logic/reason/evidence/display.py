"""Derivations and counterexamples as lines of text."""

from collections.abc import Mapping
from typing import Any

from code4logic.reason.evidence.results import Judgement, place_of


def evidence_lines(judgement: Judgement | Mapping[str, Any]) -> list[str]:
    """The derivation or the counterexample of a judgement, or of its row."""
    row = judgement.to_row() if isinstance(judgement, Judgement) else judgement
    lines = []
    steps = row.get("derivation") or []
    width = max((len(step["fact"]) for step in steps), default=0)
    for number, step in enumerate(steps, 1):
        lines.append(f"{number:>{len(str(len(steps)))}}. {step['fact']:<{width}}  {_reason(step)}")
    for key, truth in (("example", "true"), ("counterexample", "false")):
        if (found := row.get(key)) and "conditions" in found:
            remark = " (no rule was found that leads to this)" * found["restated"]
            lines.append(f"{truth} if: {found['description'][0]}{remark}")
        elif found:
            lines.append(f"the claim is {truth} where:")
            lines += [f"  {line}" for line in found["description"]]
    if not row.get("minimal", True):
        lines.append("some of these premises may not be needed: there was no time to tell")
    return lines


def _reason(step: Mapping[str, Any]) -> str:
    if step["rule"] is None:
        return "nothing derives the opposite"
    source = place_of(step.get("rule_name"), step["line"]) or step["rule"]
    if step["from"]:
        return f"from {', '.join(map(str, step['from']))} by {source}"
    return "given" if source == step["fact"] else f"by {source}"
