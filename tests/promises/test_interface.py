"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.promises.surface import surface


@pytest.fixture(scope="module")
def offered():
    return set(surface())


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("released-*.txt")), ids=Path.name.fget
)
def test_nothing_is_withdrawn_and_nothing_more_is_required(release, offered):
    released = set(release.read_text("utf-8").splitlines())
    demands = {line for line in released | offered if " requires " in line}
    assert sorted(released - demands - offered) == []

    def was_released(owner):
        return any(line.startswith(f"{owner} ") for line in released)

    new = [line for line in demands - released if was_released(line.partition(" requires ")[0])]
    assert new == []
