"""Characters that would steer a terminal, or reorder a line on the screen, if they were let out."""

import json
import re

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    r"""As JSON spells them. Tabs and line feeds stay.

    >>> print(escape_controls("a\x1b[2J\u202eb"))
    a\u001b[2J\u202eb
    """
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def to_json(value: object, indent: int | None = None) -> str:
    """Readable, with escapes for control characters and for whatever UTF-8 cannot hold."""
    text = json.dumps(value, ensure_ascii=False, default=str, indent=indent)
    return escape_controls(text).encode(errors="backslashreplace").decode()
