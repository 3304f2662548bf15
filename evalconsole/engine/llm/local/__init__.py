"""Models that run in this process: their files, their conversion to 8-bit ONNX, and the local language model."""

from collections.abc import Sequence
from typing import Protocol

TOKENIZER, GRAPH, EMBEDDINGS = "tokenizer.json", "model.onnx", "embeddings.npy"  # a converted model's files
LATE_GRAPH = "late.onnx"  # the layers that only some questions need


class Writer(Protocol):
    """`LocalModel`, for callers on an event loop."""

    async def odds(self, instructions: str, material: Sequence[str], question: str) -> float: ...

    async def write(
        self, instructions: str, material: Sequence[str], request: str, opening: str, *, variant: int = 0
    ) -> str: ...
