"""From settings to a model that can be called."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from code4logic.models.base import Abilities, Model
from code4logic.models.cache import Cached, identity_by_files
from code4logic.models.embedded import Embedded
from code4logic.models.fetch import DEFAULT_MODEL
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.models.batch_files.rounds import Round

_rounds: list["Round"] = []


@contextmanager
def by_files(round: "Round") -> Iterator[None]:
    """Within this block, every model that the process opens is reached by batch files."""
    _rounds.append(round)
    try:
        with closing(round.notes):
            yield
    finally:
        _rounds.pop()


def abilities_for(settings: Settings) -> Abilities:
    """Those of the model that `open_model` would give."""
    if _rounds:
        from code4logic.models.batch_files.rounds import FiledModel

        return FiledModel.abilities
    if not settings.base_url:
        return Embedded.abilities
    from code4logic.models.endpoint.client import Endpoint

    return Endpoint.abilities


def open_model(
    settings: Settings, *, adapter: Path | None = None, long_prompts: bool = False
) -> Model:
    """Nothing is fetched or loaded yet.

    The embedded engine keeps a prompt's prefix once for each job, so `long_prompts` get one job.
    Only llama.cpp decodes several calls together, which pays with an adapter's shorter prompts.
    """
    model: Model
    twin = None
    if _rounds:
        from code4logic.models.batch_files.rounds import FiledModel

        filed = FiledModel(settings, _rounds[-1])
        return Cached(filed, _last_served(settings), _rounds[-1].used.add)
    if settings.base_url:
        from code4logic.models.endpoint.client import Endpoint

        model, twin = Endpoint(settings), settings.model and identity_by_files(settings.model)
    else:
        jobs, tokens = (1, 8192) if long_prompts else (settings.jobs or (8 if adapter else 1), 4096)
        model = Embedded(settings.model or DEFAULT_MODEL, adapter, jobs, tokens)
    return Cached(model, twin) if settings.cache else model


def _last_served(settings: Settings) -> str | None:
    """The identity of the model at `base_url`, if an earlier run called it."""
    from code4logic.models.endpoint.served import recall
    from code4logic.models.endpoint.wire import clean_url

    served = recall(clean_url(settings.base_url), settings.model) if settings.base_url else None
    return served.identity if served else None
