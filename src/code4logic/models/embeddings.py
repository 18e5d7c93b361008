"""Sentence embeddings from a small ONNX model, loaded on first use."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from code4logic.errors import UnavailableError

EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"

_BATCH = 64
_MAX_TOKENS = 32


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One unit vector for each short text. Raises UnavailableError without the model."""
    loaded = _load()
    if isinstance(loaded, str):
        raise UnavailableError(loaded)
    tokenizer, session = loaded
    vectors = []
    for start in range(0, len(texts), _BATCH):
        batch = tokenizer.encode_batch(list(texts[start : start + _BATCH]))
        ids = np.array([item.ids for item in batch], dtype=np.int64)
        mask = np.array([item.attention_mask for item in batch], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors.append((session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1))
    summed = np.concatenate(vectors).astype(np.float32)
    unit: NDArray[np.float32] = summed / np.linalg.norm(summed, axis=1, keepdims=True)
    return unit


@cache
def _load() -> tuple[Any, Any] | str:
    """The tokenizer and the model, or why not. A failure is remembered, so it costs one wait."""
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        tokenizer = Tokenizer.from_file(_fetch("tokenizer.json"))
        # Not the quantised file: its vectors depend on what else is in the batch.
        session = onnxruntime.InferenceSession(
            _fetch("onnx/model.onnx"), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # the hub client lets those of its HTTP library through
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        return f"could not load {EMBEDDING_MODEL}: {reason}"
    tokenizer.enable_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return tokenizer, session


def _fetch(file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(EMBEDDING_MODEL, file), str):
        return path
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    logging.getLogger(__name__).info("Fetching %s of %s. This happens once.", file, EMBEDDING_MODEL)
    return str(hf_hub_download(EMBEDDING_MODEL, file))
