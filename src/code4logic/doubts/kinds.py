"""Every kind of doubt, by the name that rows and theory files give it."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from code4logic.doubts.base import Doubt


@cache
def kinds() -> dict[str, type[Doubt]]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return {kind().kind: kind for kind in _below(Doubt)}


def _below(base: type[Doubt]) -> Iterator[type[Doubt]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _below(kind)
