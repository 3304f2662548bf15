"""Writes a model as an ONNX graph with 8-bit weights, from its makers' safetensors files.

A graph is spelled out, not traced, so no PyTorch is needed and it computes only what is read. It takes a batch of
texts, their tokens' rows one after another, and gives each text the very result that it would get alone.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from numpy.typing import DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from evalconsole.engine.llm.local import EMBEDDINGS, GRAPH

Floats = NDArray[np.float32]

_WEIGHTS = "weights.bin"
_PAGE = 1 << 16  # a tensor that starts on a page is mapped into memory, not copied

# A few activations are a hundred times the rest, and 8 bits cannot hold both. Rotating each block of inputs, and the
# weights to match, spreads them out and leaves the product as it was.
_BLOCK = 128
_ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 7) / np.sqrt(_BLOCK)).astype(np.float32)
_MAX_WEIGHT = 63  # with 127, the 16-bit sums of processors without VNNI overflow


def _opened(path: Path) -> Any:
    return safe_open(path, "numpy")


def _type(dtype: DTypeLike) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


def _declared(name: str, dtype: type = np.float32) -> Any:
    return helper.make_tensor_value_info(name, _type(dtype), None)


class Graph:
    def __init__(self, sources: Iterable[Path], folder: Path) -> None:
        self._files = {name: path for path in sources for name in _opened(path).offset_keys()}
        self._folder = folder
        self._nodes: list[Any] = []
        self._names = (f"t{number}" for number in count())
        self._tensors: dict[str, TensorProto] = {}
        self._inputs: list[Any] = []
        self._types: dict[str, type] = {}
        self._quantised: dict[str, tuple[str, str]] = {}

    def read(self, name: str, dtype: type = np.float32) -> Floats:
        # Opened anew each time, or all that has been read would stay in memory.
        return np.asarray(_opened(self._files[name]).get_tensor(name), dtype)

    def input(self, name: str, dtype: type = np.float32) -> str:
        self._inputs.append(_declared(name, dtype))
        return name

    def inputs(self, name: str, dtype: type) -> str:
        """A sequence with a tensor for each text."""
        self._types[name] = dtype
        self._inputs.append(helper.make_tensor_sequence_value_info(name, _type(dtype), None))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, results: int, *inputs: str, **attributes: Any) -> list[str]:
        """An operator with several outputs."""
        domain, _, kind = kind.rpartition(".")
        outputs = [next(self._names) for _ in range(results)]
        self._nodes.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs

    def split(self, rows: str, lengths: str) -> str:
        """A sequence of each text's rows."""
        return self.op("SplitToSequence", rows, lengths)

    def per_text(self, compute: Callable[..., list[str]], *sequences: str) -> list[str]:
        """Applies `compute` to each text's own tensors, and joins what it gives along the first axis."""
        outer, self._nodes = self._nodes, []
        given = [_declared(next(self._names), self._types.get(name, np.float32)) for name in sequences]
        results = [_declared(name) for name in compute(*(one.name for one in given))]
        body, self._nodes = helper.make_graph(self._nodes, next(self._names), given, results), outer
        mapped = self.ops("SequenceMap", len(results), *sequences, body=body)
        return [self.op("ConcatFromSequence", sequence, axis=0) for sequence in mapped]

    def constant(self, value: float | int | list[int], dtype: type | None = None) -> str:
        name = f"{value} {dtype}"
        dtype = dtype or (np.float32 if isinstance(value, float) else np.int64)
        self._tensors[name] = numpy_helper.from_array(np.array(value, dtype), name)
        return name

    def weight(self, array: NDArray[Any]) -> str:
        name, kind = f"w{len(self._tensors)}", _type(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL)
        with (self._folder / _WEIGHTS).open("ab") as file:
            file.write(bytes(-file.tell() % _PAGE))
            place = {"location": _WEIGHTS, "offset": file.tell(), "length": file.write(array.tobytes())}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._tensors[name] = tensor
        return name

    def reshape(self, tensor: str, *shape: int) -> str:
        return self.op("Reshape", tensor, self.constant(list(shape)))

    def dense(self, rows: str, name: str, *, scale: float = 1.0) -> str:
        """A linear layer on a matrix with a row for each token."""
        matrix = self.read(f"{name}.weight") * np.float32(scale)
        matrix = (matrix.reshape(-1, _BLOCK) @ _ROTATION).reshape(matrix.shape)
        steps = np.maximum(abs(matrix).max(axis=1), 1e-12) / np.float32(_MAX_WEIGHT)
        integers = self.weight(np.rint(matrix / steps[:, None]).astype(np.int8).T)
        if rows not in self._quantised:
            self._quantised[rows] = self._quantise(rows)
        bytes_, row_steps = self._quantised[rows]
        one, zero = self.constant(1.0), self.constant(128, np.uint8)
        product = self.op("com.microsoft.MatMulIntegerToFloat", bytes_, integers, one, self.weight(steps), zero)
        product = self.op("Mul", product, row_steps)
        if f"{name}.bias" in self._files:
            return self.op("Add", product, self.weight(self.read(f"{name}.bias") * np.float32(scale)))
        return product

    def _quantise(self, rows: str) -> tuple[str, str]:
        """Each token has a step of its own, so that its result does not depend on its neighbours."""
        if "rotation" not in self._tensors:
            self._tensors["rotation"] = numpy_helper.from_array(_ROTATION, "rotation")
        rotated = self.op(
            "Reshape", self.op("MatMul", self.reshape(rows, -1, _BLOCK), "rotation"), self.op("Shape", rows)
        )
        largest = self.op("ReduceMax", self.op("Abs", rotated), self.constant([1]))
        steps = self.op("Div", self.op("Max", largest, self.constant(1e-12)), self.constant(127.0))
        scaled = self.op("Mul", rotated, self.op("Reciprocal", steps))
        return self.op("QuantizeLinear", scaled, self.constant(1.0), self.constant(128, np.uint8)), steps

    def save(self, outputs: Sequence[str], file: str = GRAPH) -> None:
        """What is written after this is another graph."""
        results = [_declared(name) for name in outputs]
        body = helper.make_graph(self._nodes, self._folder.name, self._inputs, results, list(self._tensors.values()))
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(body, opset_imports=versions, ir_version=9)
        (self._folder / file).write_bytes(model.SerializeToString())
        self._nodes, self._tensors, self._inputs, self._quantised = [], {}, [], {}

    def save_embeddings(self, name: str) -> None:
        """They are looked up outside the graph, so that only the rows in use take memory."""
        np.save(self._folder / EMBEDDINGS, self.read(name, np.float16))
