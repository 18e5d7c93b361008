"""Formula trees, and the notations they are read from and written in. No model, no solver."""

from code4logic.logic.formula import Printable
from code4logic.logic.syntax.printer import to_unicode

Printable.printer = to_unicode
