"""Theories of hand-written rules, in short."""

from code4logic.theory.file.reading import loads


def theory(*rules, head=""):
    """Each rule is its formula and then its other lines, with `;` between. They count from 1."""
    blocks = (
        f"rule {n}:\n formula: {rule.replace(';', chr(10))}" for n, rule in enumerate(rules, 1)
    )
    return loads("\n".join(["code4logic theory 2", head, *blocks]))
