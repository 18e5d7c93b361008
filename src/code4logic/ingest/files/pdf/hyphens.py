"""Whether a hyphen at the end of a line belongs to the word, or only to the break."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from code4logic.english.morphology import is_known

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?:([^\W\d_]{1,40})|\d)[-\u2010\u00ad]\n([^\W\d_]*)")


class Spelling:
    """The document's own spelling decides first, and then the dictionary."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.words = {word for line in lines for word in _WORD.findall(line.lower())}

    @cached_property
    def hyphenates(self) -> bool:
        """Whether it breaks words at all, which word processors and browsers seldom do."""
        breaks = (_BROKEN.search(f"{a[-40:]}\n{b}".lower()) for a, b in pairwise(self.lines))
        return any(b and b[1] and not is_known(b[2]) and is_known(b[1] + b[2]) for b in breaks)

    def ending(self, last: str, following: str) -> str:
        """A line's last word, as it is written before the first word of the next line."""
        broken = _BROKEN.search(f"{last[-40:]}\n{following}")
        if not broken or broken[2] in ("and", "or"):  # as in "pre- and post-tax"
            return f"{last} "
        stays = last[-1] != "\u00ad" and self.is_compound(broken[1] or "", broken[2])
        return last[:-1] + "-" * stays

    def is_compound(self, head: str, tail: str) -> bool:
        if not head or not tail or (tail[0].isupper() and not head.isupper()):
            return True
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self.words or head + tail in self.words:
            return f"{head}-{tail}" in self.words
        return is_known(tail) and not (is_known(head + tail) and self.hyphenates)
