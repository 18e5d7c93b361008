"""The value that a measure has in all other cases, as in "Otherwise, the fee is £25"."""

import re

from code4logic.english.morphology import content_lemmas, name_lemmas
from code4logic.english.sentence import analyse
from code4logic.english.subjects import PERSONAL, subject_end
from code4logic.logic import formula as f
from code4logic.logic.conditionals import conditionals
from code4logic.logic.walk import close
from code4logic.theory.document import Statement


def default_formula(text: str, rule: Statement) -> f.Formula | None:
    """None unless the text only gives another amount for what the rule sets, and in its words."""
    sentence = analyse(text)
    amounts = [q for q in sentence.quantities if re.search(r"\d", q.span.text)]
    parts = conditionals(rule.formula) if rule.formula else []
    if len(parts) != 1 or len(amounts) != 1 or sentence.bounds or sentence.may_negate:
        return None
    then, (amount,) = parts[0].conclusion, amounts
    if not (isinstance(then, f.Comparison) and then.operator == "="):
        return None
    if not (isinstance(then.left, f.Function | f.Constant) and isinstance(then.right, f.Number)):
        return None
    before, after = text[: amount.span.start], text[amount.span.end :]
    subject = before[: subject_end(text) or 0].strip().lower()
    named = set(content_lemmas(subject))
    same = subject in PERSONAL or (named and named <= set(name_lemmas(then.left.name)))
    if (
        not same
        or after.strip(". ")
        or set(content_lemmas(before)) - set(content_lemmas(rule.text))
    ):
        return None
    return close(f.Comparison("=", then.left, f.Number(amount.value)))
