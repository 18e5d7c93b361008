"""Seeded samples by story. A story's premises cost most of the time, so few stories are drawn."""

import hashlib
from collections.abc import Sequence

PER_STORY = 10


def draw(stories: Sequence[int], limit: int | None, per_story: int, seed: int) -> list[int]:
    """The positions of `limit` items, given each item's story. A larger limit extends a smaller.

    Stories are taken in random order, up to `per_story` random items of each. Only when every
    story has been taken do they give more.
    """
    if limit is None:
        return list(range(len(stories)))

    def lot(key: str) -> bytes:
        return hashlib.sha256(f"{seed}:{key}".encode()).digest()

    members: dict[int, list[int]] = {}
    for position, story in enumerate(stories):
        members.setdefault(story, []).append(position)
    ranked = [
        (rank // per_story, lot(f"story {story}"), rank, position)
        for story, positions in members.items()
        for rank, position in enumerate(sorted(positions, key=lambda p: lot(f"item {p}")))
    ]
    return [position for *_, position in sorted(ranked)[:limit]]
