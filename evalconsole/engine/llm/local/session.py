"""A converted model, loaded."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local import EMBEDDINGS, GRAPH, LATE_GRAPH, TOKENIZER
from evalconsole.engine.llm.local.files import Source, first_line

Floats = NDArray[np.float32]
Input = NDArray[Any] | list[NDArray[Any]]

_CANDIDATES = 64  # tokens
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def session_options(threads: int = 1) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # errors arrive as exceptions
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other checks need the cores too
    return options


class Session:
    def __init__(self, source: Source, *, threads: int = 1) -> None:
        self._source, self._threads = source, threads
        with self._loading():
            self._tokenizer = Tokenizer.from_file(source.converted / TOKENIZER).compile()
            self._embeddings = np.load(source.converted / EMBEDDINGS, mmap_mode="r")
        self._graph = self._load(GRAPH)

    @cached_property
    def _late_graph(self) -> Any:
        return self._load(LATE_GRAPH)

    def _load(self, file: str) -> Any:
        with self._loading():
            options = session_options(self._threads)
            return onnxruntime.InferenceSession(self._source.converted / file, options, ["CPUExecutionProvider"])

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise FaultError(
                Party.JUDGE,
                f"The built-in judge could not load {self._source.name}: {first_line(error)}. It needs up to 5 GB of "
                f"free memory. If its files are damaged, delete {self._source.converted} to have them made again.",
            ) from error

    def encode(self, text: str | tuple[str, str], *, is_template: bool = False) -> list[int]:
        """Except in a template, a "[SEP]" or "<|end_of_text|>" stays text."""
        encoding = self._tokenizer.encode(text, encode_special_tokens=not is_template, padding=None, truncation=None)
        return list(encoding.ids)

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def likeliest(self, state: Floats) -> list[int]:
        """Next tokens, the likeliest first, for a model whose output layer is its embeddings."""
        rows, scales = self._output_layer
        rough = np.einsum("ij,j->i", rows, state.ravel()) * scales  # `@` would wake BLAS's threads
        tokens = np.argpartition(-rough, _CANDIDATES)[:_CANDIDATES]
        logits = np.einsum("ij,j->i", self.embed(tokens.tolist()), state.ravel())
        return list(tokens[np.argsort(-logits)].tolist())

    @cached_property
    def _output_layer(self) -> tuple[NDArray[np.int8], Floats]:
        """In a quarter of the memory, which is exact enough to find the candidates."""
        table = np.load(self._source.converted / EMBEDDINGS, mmap_mode="r")  # its pages go when it does
        rows, scales = np.empty(table.shape, np.int8), np.empty(len(table), np.float32)
        for part in np.array_split(np.arange(len(table)), _CANDIDATES):
            exact = table[part].astype(np.float32)
            scales[part] = np.maximum(abs(exact).max(axis=1), 1e-9) / 127
            rows[part] = np.rint(exact / scales[part, None])
        return rows, scales

    def embed(self, tokens: list[int]) -> Floats:
        return np.asarray(self._embeddings[tokens], np.float32)

    def run(self, texts: Sequence[list[int]], **inputs: Input) -> list[Floats]:
        """Reading the weights takes as long as computing some 25 tokens, so short texts are best run together."""
        rows = self.embed([token for tokens in texts for token in tokens])
        return list(self._graph.run(None, {"embeddings": rows, "lengths": _lengths(texts), **inputs}))

    def run_late(self, texts: Sequence[list[int]], **inputs: Input) -> list[Floats]:
        """The layers after those of `run`, which are loaded only for this."""
        return list(self._late_graph.run(None, {"lengths": _lengths(texts), **inputs}))


def _lengths(texts: Sequence[list[int]]) -> NDArray[np.int64]:
    return np.array([len(tokens) for tokens in texts], np.int64)
