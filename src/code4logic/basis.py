"""The paper's 15 basis functions, for `from code4logic.basis import *`."""

from code4logic.program.basis import *  # noqa: F403
from code4logic.program.basis import __all__ as __all__
