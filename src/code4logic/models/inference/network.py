"""The inference model's files, made on first use, and the network that runs from them."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from code4logic.errors import InputError, UnavailableError
from code4logic.models.embedded import thread_count
from code4logic.models.fetch import INFERENCE_MODEL, inference_checkpoint
from code4logic.models.storage import build_once, cache_folder

log = logging.getLogger(__name__)

WINDOW, OVERLAP = 160, 40
"""Tokens of a premise that are read at once. The network takes more, but overlooks them."""
MAX_HYPOTHESIS = 256
BATCH = 256
"""Tokens in one run, unless a single text has more."""

_START, _END, _UNKNOWN = 1, 2, 3
_BUCKETS, _EXACT, _FARTHEST = 256, 128, 511


def model_folder(version: int) -> Path:
    return cache_folder() / "models" / f"{INFERENCE_MODEL.replace('/', '--')}.v{version}"


class Network:
    def __init__(self, version: int) -> None:
        folder = model_folder(version)
        graph = build_once(folder / "graph.onnx", _write_graph)
        vectors = build_once(folder / "words.npy", _write_word_vectors)
        tokenizer = build_once(folder / "tokenizer.json", _copy_tokenizer)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._vectors = np.load(vectors, mmap_mode="r")
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # neither library has a root exception
            raise UnavailableError(
                f"cannot load the inference model: delete {folder} to have it made afresh"
            ) from error

    def windows(self, premise: str, hypothesis: str) -> list[list[int]]:
        """The pair as tokens: once, or for each of a long premise's overlapping parts."""
        first, second = self._tokens(premise), self._tokens(hypothesis)
        if len(second) > MAX_HYPOTHESIS:
            raise InputError(
                f"a statement of {len(second):,} tokens is too long to be checked against a text: "
                f"the most is {MAX_HYPOTHESIS}"
            )
        return [
            [_START, *first[start : start + WINDOW], _END, *second, _END]
            for start in range(0, max(1, len(first) - OVERLAP), WINDOW - OVERLAP)
        ]

    def _tokens(self, text: str) -> list[int]:
        """A "[SEP]" in the text separates nothing."""
        whole = text.encode(errors="replace").decode()
        found = self._tokenizer.encode(whole, add_special_tokens=False).ids
        return [max(token, _UNKNOWN) for token in found]

    def run(self, texts: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """Three probabilities for each. Texts of one length run together, so none is padded."""
        by_length = defaultdict(list)
        for number, text in enumerate(texts):
            by_length[len(text)].append(number)
        scores = np.empty((len(texts), 3), np.float32)
        for length, numbers in by_length.items():
            positions, size = _positions(length), max(1, BATCH // length)
            for start in range(0, len(numbers), size):
                batch = numbers[start : start + size]
                tokens = self._vectors[np.array([texts[n] for n in batch])].astype(np.float32)
                scores[batch] = self._session.run(None, {"tokens": tokens, **positions})[0]
        return scores


def _positions(length: int) -> dict[str, NDArray[np.int64]]:
    """Near distances have a bucket each, and far ones share buckets on a logarithmic scale."""
    distance = np.arange(1 - length, length)
    far = np.log(np.abs(distance).clip(_EXACT) / _EXACT) / np.log(_FARTHEST / _EXACT)
    bucket = distance.clip(-_EXACT, _EXACT) + np.sign(distance) * np.ceil(far * (_EXACT - 1))
    buckets, rows = np.unique(bucket.astype(np.int64) + _BUCKETS, return_inverse=True)
    place = np.arange(length)
    return {"buckets": buckets, "places": rows[place[:, None] - place + length - 1]}


def _write_graph(target: Path) -> None:
    from code4logic.models.inference.graph import write_graph

    log.info("Fetching %s. This happens once.", INFERENCE_MODEL)
    write_graph(inference_checkpoint(), target)


def _write_word_vectors(target: Path) -> None:
    from code4logic.models.inference.graph import write_word_vectors

    write_word_vectors(inference_checkpoint(), target)


def _copy_tokenizer(target: Path) -> None:
    shutil.copyfile(inference_checkpoint() / "tokenizer.json", target)
