"""One name, one class."""

import re
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "src"


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for name in re.findall(r"^class _?(\w+)[(:]", path.read_text("utf-8"), re.M):
            places[name].append(str(path.relative_to(SOURCE)))
    assert len(places["Settings"]) == 1
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
