"""British spellings as American ones."""

import re

from code4logic.english.words import equated

_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(col|fav|flav|hon|hum|lab|neighb|behavi|harb|rum|vap|arm|endeav|od|vig)our", r"\1or"),
        (r"(sav|parl|tum|splend|val|rig|cand|clam|ferv|savi|demean)our", r"\1or"),
        (r"(cent|met|lit|theat|fib|calib|somb|meag|spect|lust|sab)re(s?)$", r"\1er\2"),
        (r"(lic|def|off|pret)enc(e|ed|es)$", r"\1ens\2"),
        (r"(catal|dial|anal|monol)ogue(s?)$", r"\1og\2"),
        (r"isation", "ization"),
        (r"^(p|orthop|encyclop|h|leuk|an|gyn|arch|pal)ae(?=[dmsco])", r"\1e"),
        (
            r"(trave|cance|labe|mode|counse|signa|fue|leve|jewe|marve|dia|tota|equa)ll(?=[eio])",
            r"\1l",
        ),
    )
]
_ISE = re.compile(r"(?<=\w{3})([iy])s(e|es|ed|er|ers|ing)$")


def american_name(word: str) -> str:
    """Without the changes that would run two people together, such as Grey and Gray."""
    for pattern, spelt in _BRITISH:
        word = pattern.sub(spelt, word)
    return word


def american(word: str) -> str:
    """
    >>> [american(word) for word in ("colour", "tyre", "organised")]
    ['color', 'tire', 'organized']
    """
    word = american_name(word)
    return _ISE.sub(r"\1z\2", equated("spelling").get(word, word))
