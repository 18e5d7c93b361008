"""One run of `tune`, from pairs to an adapter file."""

import hashlib
import json
import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from code4logic.errors import InputError, UnavailableError
from code4logic.files import check_writable, write_atomically
from code4logic.models.adapters import (
    DOCUMENT_PROMPT,
    SENTENCE_PROMPT,
    AdapterRecord,
    read_adapter,
    read_record,
    write_adapter,
)
from code4logic.models.convert import read_json
from code4logic.models.fetch import DEFAULT_MODEL, LARGER_MODEL, checkpoint, hub_name, local_file
from code4logic.settings import Settings
from code4logic.translate.demonstrations import load
from code4logic.translate.translator import MAX_SENTENCE
from code4logic.translate.worked_documents import shipped_documents
from code4logic.tune.curriculum import curriculum, grammar_for, split
from code4logic.tune.runs import runs_of

if TYPE_CHECKING:
    from code4logic.tune.training import PackedRow, Trainer

log = logging.getLogger(__name__)

SECONDS_A_REPORT = 30
MAX_RANK = 128
POINTS_ON_THE_CURVE = 10
KEPT_PAIRS, KEPT_DOCUMENTS = 120, 40
_OWN_ROW_TOKENS = 256
"""A user's few pairs would fill too few long rows to make enough steps."""
_KEPT_RUNS = 50
"""Of the pairs that ship, where there are documents to measure on too."""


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
    own = bool(settings.examples)
    runs, kept_runs = split(
        [[pair] for pair in usable] if own else runs_of(usable),
        KEPT_PAIRS if own else _KEPT_RUNS,
        settings.seed,
    )
    documents, kept = split([] if own else shipped_documents(), KEPT_DOCUMENTS, settings.seed)
    lessons = curriculum(runs, documents, recipe.epochs, recipe.generated, settings.seed)
    unseen = curriculum(kept_runs, kept, 1, 0, settings.seed) if kept_runs else []
    try:
        from code4logic.tune.packing import ROW_TOKENS, pack
        from code4logic.tune.training import Trainer
    except ImportError as error:
        raise UnavailableError(f"tune needs {error.name}: install the [tune] extra") from error

    folder = checkpoint(base)
    config = read_json(folder, "config.json")
    start = read_adapter(recipe.start, config) if recipe.start else {}
    rank = min(next(iter(start.values())).shape) if start else recipe.rank
    trainer = Trainer(folder, rank, 2 * rank, settings.seed)
    trainer.start_from(start)
    size = _OWN_ROW_TOKENS if own else ROW_TOKENS
    rows, unseen_rows = (pack(some, trainer.tokenizer, size) for some in (lessons, unseen))
    run = hashlib.sha256(repr((base, recipe, settings.seed, rows)).encode()).hexdigest()[:12]
    saved = output.with_name(f"{output.name}.{run}.checkpoint")
    if saved.exists():
        trainer.resume(saved)
        log.info("Going on from step %d.", trainer.step)
    curve = _train(trainer, rows, unseen_rows, recipe.rate, saved)
    prompt = SENTENCE_PROMPT if own else DOCUMENT_PROMPT
    record = AdapterRecord(base, prompt, grammar_for(usable))
    write_adapter(output, trainer.matrices(), 2 * rank, record, config)
    saved.unlink(missing_ok=True)
    _curve_file(saved).unlink(missing_ok=True)
    return {
        "adapter": str(output),
        "model": base,
        "pairs": sum(map(len, lessons)),
        "steps": trainer.step,
        "kept_back": sum(map(len, unseen)),
        "loss": curve[-1][1] if curve else None,
        "curve": curve,
    }


def _base(recipe: Recipe, settings: Settings) -> str:
    if settings.model and local_file(settings.model):
        raise InputError("a GGUF file cannot be tuned: give --model 135M, 360M or 1.7B")
    started = read_record(recipe.start).base if recipe.start else None
    base = hub_name(settings.model or started or DEFAULT_MODEL)
    if base == LARGER_MODEL:
        raise InputError("the 3B model cannot be tuned: give --model 135M, 360M or 1.7B")
    if started not in (None, base):
        raise InputError(f"{recipe.start} was trained on {started}, not on {base}")
    return base


def _curve_file(saved: Path) -> Path:
    return saved.with_suffix(".curve")


def _train(
    trainer: "Trainer",
    rows: "list[PackedRow]",
    unseen: "list[PackedRow]",
    rate: float,
    saved: Path,
) -> list[tuple[int, float]]:
    """Gives the loss on the `unseen` rows at some steps, those before an interruption too."""
    from code4logic.tune.training import step_count

    steps, first = step_count(rows), trainer.step
    log.info(
        "Training for %d steps on the %s.",
        steps,
        trainer.device.type.replace("cuda", "gpu").upper(),
    )
    began = reported = time.monotonic()
    losses, file = [], _curve_file(saved)
    stored = json.loads(file.read_text()) if file.exists() else []
    curve = [(step, loss) for step, loss in stored if step <= first]
    points = min(POINTS_ON_THE_CURVE, 1 + steps // 50)
    marks = {steps * n // points for n in range(1, points + 1)} if unseen else set()
    for loss in trainer.train(rows, rate, saved):
        losses.append(loss)
        if trainer.step in marks:
            curve.append((trainer.step, trainer.mean_loss(unseen)))
            write_atomically(file, json.dumps(curve))
            log.info("step %d, loss %.3f on the pairs kept back", *curve[-1])
        if (now := time.monotonic()) - reported > SECONDS_A_REPORT:
            left = (now - began) / (trainer.step - first) * (steps - trainer.step)
            log.info(
                "step %d of %d, loss %.3f, %.0f min left",
                *(trainer.step, steps, sum(losses) / len(losses), left / 60),
            )
            reported, losses = now, []
    if unseen and steps not in dict(curve):
        curve.append((steps, trainer.mean_loss(unseen)))
    return curve
