"""One run of `tune`, from pairs to an adapter file."""

import hashlib
import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from code4logic.errors import InputError, UnavailableError
from code4logic.files import check_writable
from code4logic.models.adapters import AdapterRecord, read_adapter, read_record, write_adapter
from code4logic.models.convert import read_json
from code4logic.models.fetch import DEFAULT_MODEL, checkpoint, hub_name, local_file
from code4logic.settings import Settings
from code4logic.translate.demonstrations import load
from code4logic.translate.translator import MAX_SENTENCE
from code4logic.tune.curriculum import curriculum, grammar_for, split

if TYPE_CHECKING:
    from code4logic.tune.training import PackedRow, Trainer

log = logging.getLogger(__name__)

SECONDS_A_REPORT = 30
MAX_RANK = 128


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    epochs: float
    generated: int
    rank: int
    rate: float
    start: Path | None
    """An adapter to go on from. Its rank takes the place of `rank`."""

    def __post_init__(self) -> None:
        if not (0 < self.epochs <= 100 and 0 <= self.generated <= 1_000_000):
            raise InputError("epochs must be above 0 and at most 100, and generated 0 to 1,000,000")
        if not (1 <= self.rank <= MAX_RANK and 0 < self.rate < 1):
            raise InputError(f"rank must be 1 to {MAX_RANK}, and rate between 0 and 1")


def tune(output: Path, recipe: Recipe, settings: Settings) -> dict[str, object]:
    """Train, going on from the checkpoint beside `output` if it is of this very run."""
    check_writable(output, settings.examples)
    base = _base(recipe, settings)
    given = load(settings.examples, settings.encoding)
    usable = [pair for pair in given if pair.usable and len(pair.text) <= MAX_SENTENCE]
    if len(usable) < len(given):
        log.warning(
            "Left out %d pairs that do not parse or are too long.", len(given) - len(usable)
        )
    written, kept_back = split(usable, settings.seed)
    pairs = curriculum(written, recipe.epochs, recipe.generated, settings.seed)
    try:
        from code4logic.tune.training import Trainer, pack
    except ImportError as error:
        raise UnavailableError(f"tune needs {error.name}: install the [tune] extra") from error

    folder = checkpoint(base)
    config = read_json(folder, "config.json")
    start = read_adapter(recipe.start, config) if recipe.start else {}
    rank = min(next(iter(start.values())).shape) if start else recipe.rank
    trainer = Trainer(folder, rank, 2 * rank, settings.seed)
    trainer.start_from(start)
    rows = pack(pairs, trainer.tokenizer)
    run = hashlib.sha256(repr((base, recipe, settings.seed, rows)).encode()).hexdigest()[:12]
    saved = output.with_name(f"{output.name}.{run}.checkpoint")
    if saved.exists():
        trainer.resume(saved)
        log.info("Going on from step %d.", trainer.step)
    _train(trainer, rows, recipe.rate, saved)
    write_adapter(
        output,
        trainer.matrices(),
        2 * rank,
        AdapterRecord(base, grammar=grammar_for(usable)),
        config,
    )
    saved.unlink(missing_ok=True)
    return {
        "adapter": str(output),
        "model": base,
        "pairs": len(pairs),
        "steps": trainer.step,
        "kept_back": len(kept_back),
        "loss": trainer.mean_loss(pack(kept_back, trainer.tokenizer)) if kept_back else None,
    }


def _base(recipe: Recipe, settings: Settings) -> str:
    if settings.model and local_file(settings.model):
        raise InputError("a GGUF file cannot be tuned: give --model 135M, 360M or 1.7B")
    started = read_record(recipe.start).base if recipe.start else None
    base = hub_name(settings.model or started or DEFAULT_MODEL)
    if started not in (None, base):
        raise InputError(f"{recipe.start} was trained on {started}, not on {base}")
    return base


def _train(trainer: "Trainer", rows: "list[PackedRow]", rate: float, saved: Path) -> None:
    from code4logic.tune.training import step_count

    steps, first = step_count(rows), trainer.step
    log.info(
        "Training for %d steps on the %s.",
        steps,
        trainer.device.type.replace("cuda", "gpu").upper(),
    )
    began = reported = time.monotonic()
    losses = []
    for loss in trainer.train(rows, rate, saved):
        losses.append(loss)
        if (now := time.monotonic()) - reported > SECONDS_A_REPORT:
            left = (now - began) / (trainer.step - first) * (steps - trainer.step)
            log.info(
                "step %d of %d, loss %.3f, %.0f min left",
                *(trainer.step, steps, sum(losses) / len(losses), left / 60),
            )
            reported, losses = now, []
