"""Runs the graph, on as many threads as it is given."""

import math
import mmap
import time
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from code4logic.errors import UnavailableError
from code4logic.models.decoding.tokens import TokenTable
from code4logic.models.free_cores import CoreWatch

Logits: TypeAlias = NDArray[np.float32]
Past: TypeAlias = NDArray[np.float32]
"""The keys and values of each layer."""

_PATIENCE = 8
"""To change how threads wait takes a new load, so the cores are watched so many times as long."""


class Transformer:
    """Threads that spin between two products are quicker on idle cores. Where another program
    holds a core, they use up their turn on it, and are then kept waiting in the midst of their
    work. So they sleep, unless the cores have been seen to be free."""

    def __init__(self, graph: Path, threads: int, tokens: int) -> None:
        self._graph, self._threads = graph, threads
        try:
            self._watch = CoreWatch()
            self.table = TokenTable(graph.with_name("tokenizer.json"))
            self._open(self._may_spin())
        except Exception as error:  # neither library has a root exception
            raise UnavailableError(
                f"cannot load the model: delete {graph.parent} to have it made afresh"
            ) from error
        about = self._session.get_modelmeta().custom_metadata_map
        self.context = min(tokens, int(about["positions"]))

    def _may_spin(self) -> bool:
        return self._threads > 1 and (self._watch.free() or 0) >= self._threads

    def _open(self, spinning: bool) -> None:
        began = time.monotonic()
        self._session: Any = None  # or the weights would be in memory twice
        self._binding: Any = None
        self._bound: Past | None = None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        setting = ("spin_duration_us", "50") if spinning else ("allow_spinning", "0")
        options.add_session_config_entry(f"session.intra_op.{setting[0]}", setting[1])
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(self._graph, options, ["CPUExecutionProvider"])
        self._result, *self._kept = (output.name for output in self._session.get_outputs())
        self.spinning, self._watch = spinning, CoreWatch()
        self._patience = _PATIENCE * (time.monotonic() - began)

    def pace(self) -> None:
        """Let the threads spin or sleep, as suits what other programs have lately been doing."""
        if self._watch.seconds > self._patience:
            free, self._watch = self._may_spin(), CoreWatch()
            if free != self.spinning and self._graph.exists():
                self._open(free)

    def new_past(self) -> Past:
        """It costs nothing until it is written, where numpy's own would come in huge pages."""
        _, heads, _, size = self._session.get_inputs()[-1].shape
        shape = (len(self._kept), 1, heads, self.context, size)
        memory = mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY)
        return np.ndarray(shape, np.float32, memory)

    def run(self, past: Past, start: int, tokens: list[int], wanted: int) -> Logits:
        """The logits after each of the last `wanted` tokens. `past` holds `start` tokens before."""
        if past is not self._bound:
            binding = self._session.io_binding()
            binding.bind_output(self._result)  # first, so that it is the first result
            inputs = self._session.get_inputs()[-len(past) :]
            for before, after, part in zip(inputs, self._kept, past, strict=True):
                place = ("cpu", 0, np.float32, part.shape, part.ctypes.data)
                binding.bind_input(before.name, *place)
                binding.bind_output(after, *place)
            self._binding, self._bound = binding, past
        given = {
            "tokens": np.array([tokens], np.int64),
            "total": np.array(start + len(tokens), np.int32),
            "first": np.array([len(tokens) - wanted], np.int64),
        }
        for name, value in given.items():
            self._binding.bind_cpu_input(name, value)
        self._binding.bind_output(self._result)
        self._session.run_with_iobinding(self._binding)
        return np.array(self._binding.get_outputs()[0].numpy()[0])
