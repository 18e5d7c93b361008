"""The words that mean something of their own in a program."""

import keyword
import unicodedata

from code4logic.program import basis

QUANTIFIERS = frozenset({"ForAll", "Forall", "Exists"})
CONNECTIVES = frozenset({"Implies", "Iff", "Xor", "And", "Or", "Not"})

# No program is executed, so these could do no harm. But a reply that calls one is Python that
# went astray, and must not pass for a formula about a function of that name.
PYTHON = frozenset(
    """all any breakpoint compile delattr eval exec exit getattr globals help isinstance input
    locals open print quit setattr vars""".split()  # noqa: SIM905
)
RESERVED = QUANTIFIERS | CONNECTIVES | PYTHON | frozenset(basis.__all__)


def is_bare(name: str) -> bool:
    """Whether the compact dialect can write this name without quotes."""
    return (
        name.isidentifier()
        and not keyword.iskeyword(name)
        and name not in RESERVED
        and not name.startswith("_")
        and unicodedata.is_normalized("NFKC", name)
    )
