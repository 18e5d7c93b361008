"""Everything that one evaluation is asked to do."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from code4logic.errors import InputError
from code4logic.evaluate.runs.sampling import PER_STORY
from code4logic.evaluate.runs.tasks import task_named
from code4logic.files import file_checksum
from code4logic.settings import NO_BEARING, Logic, Settings
from code4logic.translate.variant import Variant

MAX_REPEATS = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    task: str
    data: tuple[Path, ...]
    settings: Settings = field(default_factory=Settings)
    variant: Variant = field(default_factory=Variant)
    logic: Logic | None = None
    """None is the task's own, or that of the settings for `custom`."""
    gold: bool = False
    direct: bool = False
    limit: int | None = None
    per_story: int = PER_STORY
    repeats: int = 1

    def __post_init__(self) -> None:
        task_named(self.task)
        if (self.limit is not None and self.limit < 1) or self.per_story < 1:
            raise InputError("the limit and the items per story must be at least 1")
        if not 1 <= self.repeats <= MAX_REPEATS:
            raise InputError(f"repeats must be between 1 and {MAX_REPEATS}")
        if self.gold and self.direct:
            raise InputError("--gold uses no model, so it cannot go with --method direct")

    def settings_for(self, repeat: int) -> Settings:
        """Each repeat has the next seed, and the same sample."""
        return replace(
            self.settings,
            seed=self.settings.seed + repeat,
            logic=self.logic or task_named(self.task).logic or self.settings.logic,
            formulas=self.gold,
        )

    def fingerprint(self) -> dict[str, object]:
        """What decides an item's answer. The size of the sample does not, so a run can grow."""
        settings = self.settings_for(0)
        chosen = {key: value for key, value in asdict(settings).items() if key not in NO_BEARING}
        address = urlsplit(settings.base_url or "")
        return {
            "task": self.task,
            "data": [_checksum(path) for path in self.data],
            **chosen,
            "method": "gold" if self.gold else "direct" if self.direct else settings.method,
            "base_url": address.netloc.rpartition("@")[2] + address.path.rstrip("/") or None,
            "adapter": settings.adapter and Path(settings.adapter).name,
            "examples": [_checksum(Path(path)) for path in settings.examples],
            "vocabulary": settings.vocabulary and _checksum(Path(settings.vocabulary)),
            **asdict(self.variant),
            "per_story": self.per_story,
        }


def _checksum(path: Path) -> str:
    try:
        return f"sha256:{file_checksum(path)}"
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
