"""The paper's 15 basis functions and four for terms, for `from code4logic.basis import *`."""

from code4logic.program import basis as _paper
from code4logic.program import term_basis as _terms
from code4logic.program.basis import *  # noqa: F403
from code4logic.program.term_basis import *  # noqa: F403

__all__ = []
__all__ += _paper.__all__
__all__ += _terms.__all__
