"""For commands whose arguments are formulas."""

import re
from typing import Any

from typer.core import TyperCommand

_OPTION = re.compile(r"-h|--?|--[a-z][a-z-]+(?:=.*)?", re.DOTALL)


class FormulaCommand(TyperCommand):
    """Takes `-P(a)` for a negation, not for an option. The argument arrives with a space first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spaced = [f" {a}" if a.startswith("-") and not _OPTION.fullmatch(a) else a for a in args]
        return super().parse_args(ctx, spaced)
