"""From settings to a model that can be called."""

from pathlib import Path

from code4logic.models.base import Abilities, Model
from code4logic.models.cache import Cached
from code4logic.models.embedded import Embedded
from code4logic.models.fetch import DEFAULT_MODEL
from code4logic.settings import Settings


def abilities_for(settings: Settings) -> Abilities:
    """Those of the model that `open_model` would give."""
    if not settings.base_url:
        return Embedded.abilities
    from code4logic.models.endpoint.client import Endpoint

    return Endpoint.abilities


def open_model(
    settings: Settings, *, adapter: Path | None = None, long_prompts: bool = False
) -> Model:
    """Nothing is fetched or loaded yet.

    The embedded engine keeps a prompt's prefix once for each job, so `long_prompts` get one job.
    Jobs also attend over one another's tokens, so more than one pays only with an adapter's
    short prompts.
    """
    model: Model
    if settings.base_url:
        from code4logic.models.endpoint.client import Endpoint

        model = Endpoint(settings)
    else:
        jobs, tokens = (1, 8192) if long_prompts else (settings.jobs or (8 if adapter else 1), 4096)
        model = Embedded(settings.model or DEFAULT_MODEL, adapter, jobs, tokens)
    return Cached(model) if settings.cache else model
