"""A scripted large model on loopback, which gives its programs in turn."""

from code4logic.settings import Settings
from code4logic.translate.translator import _translator
from tests.support.endpoint import Server

TEXT = """\
# Borrowing

1. Members over 16 may borrow.
2. Nobody who owes a fine may borrow.

# Fees

Students pay £5, and all others pay £10. Thank you for reading.
"""
PROGRAM = """\
```python
let(Member(x), "x is a member")
let(age(x), "x's age", "years")
let(Owes(x), "x owes a fine")
let(Student(x), "x is a student")
let(MayBorrow(x), "x may borrow")
let(fee(x), "the fee that x pays", "GBP")
outcomes(MayBorrow, fee)
rule(s2, Implies(Member(x) and age(x) > '16 years', MayBorrow(x)))
rule(s3, Implies(Owes(x), not MayBorrow(x)), overrides=[s2])
rule(s5a, Implies(Student(x), fee(x) == '£5'))
rule(s5b, fee(x) == '£10', otherwise=[s5a])
skip(s6)
```"""


class Author(Server):
    """Once `programs` is used up, it changes nothing."""

    def __init__(self, *programs, **options):
        super().__init__(lambda _: self.programs.pop(0) if self.programs else "skip()", **options)
        self.programs = list(programs)
        self.options = ["--base-url", self.url, "--no-cache"]
        _translator.cache_clear()  # an earlier server may have had this port

    def settings(self, **more):
        return Settings(base_url=self.url, cache=False, **more)
