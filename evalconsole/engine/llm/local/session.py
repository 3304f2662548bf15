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

    def logits(self, state: Floats) -> Floats:
        """Of the next token, for a model whose output layer is its embeddings."""
        return np.asarray(np.einsum("ij,j->i", self._output_layer, state.ravel()))  # `@` would wake BLAS's threads

    @cached_property
    def _output_layer(self) -> Floats:
        return np.asarray(self._embeddings, np.float32)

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
