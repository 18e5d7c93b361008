"""English to first-order logic, and proofs over the result.

`__init__.pyi` lists the public API. Each name is imported when it is first used.

>>> import code4logic
>>> print(code4logic.parse("all x.(Whale(x) -> Mammal(x))"))
∀x (Whale(x) → Mammal(x))
"""

import sys
from types import ModuleType

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the packages `translate` and `evaluate` must not hide those functions."""
        if not (name in ("translate", "evaluate") and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
