"""The files and architecture of the small models: DeBERTa for entailment, and BERT for similarity."""

from collections.abc import Callable
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evalconsole.engine.llm.local import TOKENIZER
from evalconsole.engine.llm.local.files import Source

if TYPE_CHECKING:
    from evalconsole.engine.llm.local.graph import Graph

_LAYERS = _HEADS = 12
_BUCKETS, _MAX_DISTANCE = 256, 511


def _norm(graph: "Graph", rows: str, name: str, epsilon: float) -> str:
    scale, bias = (graph.weight(graph.read(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
    return graph.op("LayerNormalization", rows, scale, bias, epsilon=epsilon)


def _heads(graph: "Graph", rows: str) -> str:
    """[token, width] to [head, token, width of a head]."""
    return graph.op("Transpose", graph.reshape(rows, 0, _HEADS, -1), perm=[1, 0, 2])


def _flip(graph: "Graph", tensor: str) -> str:
    return graph.op("Transpose", tensor, perm=[0, 2, 1])


def _finish_layer(
    graph: "Graph", name: str, rows: str, scores: str, value: str, norm: Callable[[str, str], str]
) -> str:
    mixed = graph.op("MatMul", graph.op("Softmax", scores), value)
    mixed = graph.reshape(graph.op("Transpose", mixed, perm=[1, 0, 2]), 0, -1)
    rows = norm(graph.op("Add", graph.dense(mixed, f"{name}.attention.output.dense"), rows), f"{name}.attention.output")
    inner = graph.op("Gelu", graph.dense(rows, f"{name}.intermediate.dense"))
    return norm(graph.op("Add", graph.dense(inner, f"{name}.output.dense"), rows), f"{name}.output")


def _write_bert(graph: "Graph") -> None:
    def norm(rows: str, name: str) -> str:
        return _norm(graph, rows, name, 1e-12)

    table = (
        graph.read("embeddings.position_embeddings.weight") + graph.read("embeddings.token_type_embeddings.weight")[0]
    )
    places = graph.op("Gather", graph.weight(table), graph.input("positions", np.int64))
    rows = norm(graph.op("Add", graph.input("embeddings"), places), "embeddings")
    for layer in range(_LAYERS):
        name = f"encoder.layer.{layer}"
        query, key, value = (
            _heads(graph, graph.dense(rows, f"{name}.attention.self.{part}", scale=scale))
            for part, scale in (("query", 1 / sqrt(table.shape[1] / _HEADS)), ("key", 1), ("value", 1))
        )
        rows = _finish_layer(graph, name, rows, graph.op("MatMul", query, _flip(graph, key)), value, norm)
    graph.save([rows], "embeddings.word_embeddings.weight")


def _write_deberta(graph: "Graph") -> None:
    """Attends by content and by relative position. The last layer computes only the token that is classified."""

    def norm(rows: str, name: str) -> str:
        return _norm(graph, rows, name, 1e-7)

    table = graph.read("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + 1e-7)
    table = table * graph.read("deberta.encoder.LayerNorm.weight") + graph.read("deberta.encoder.LayerNorm.bias")
    scale = 1 / sqrt(3 * table.shape[1] / _HEADS)
    positions, offsets = graph.input("positions", np.int64), graph.input("offsets", np.int64)

    def by_position(content: str, projection: str, index: str, factor: float) -> str:
        projected = (table @ graph.read(f"{projection}.weight").T + graph.read(f"{projection}.bias")) * factor
        used = graph.op(
            "Gather", graph.weight(projected.reshape(len(table), _HEADS, -1).swapaxes(0, 1)), positions, axis=1
        )
        return graph.op("GatherElements", graph.op("MatMul", content, _flip(graph, used)), index, axis=2)

    rows = norm(graph.input("embeddings"), "deberta.embeddings")
    for layer in range(_LAYERS):
        name, asking, first = f"deberta.encoder.layer.{layer}", rows, graph.constant([0])
        if layer == _LAYERS - 1:
            asking, offsets = graph.op("Gather", rows, first), graph.op("Gather", offsets, first, axis=1)
        query_name, key_name, value_name = (f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        query = _heads(graph, graph.dense(asking, query_name, scale=scale))
        key, value = (_heads(graph, graph.dense(rows, part)) for part in (key_name, value_name))
        scores = graph.op(
            "Sum",
            graph.op("MatMul", query, _flip(graph, key)),
            by_position(query, key_name, offsets, 1),
            _flip(graph, by_position(key, query_name, _flip(graph, offsets), scale)),
        )
        rows = _finish_layer(graph, name, asking, scores, value, norm)
    logits = graph.dense(graph.op("Gelu", graph.dense(rows, "pooler.dense")), "classifier")
    graph.save([logits], "deberta.embeddings.word_embeddings.weight")


def relative_positions(length: int) -> dict[str, NDArray[np.int64]]:
    """DeBERTa's row of the position table for each pair of tokens: exact nearby, logarithmic further away."""
    offsets = np.arange(length)[:, None] - np.arange(length)
    near = _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(offsets), near) / near) / np.log(_MAX_DISTANCE / near) * (near - 1)) + near
    buckets = np.where(abs(offsets) <= near, offsets, far * np.sign(offsets))
    rows = np.asarray(np.clip(buckets + _BUCKETS, 0, 2 * _BUCKETS - 1), np.int64)
    return {"positions": np.arange(rows.min(), rows.max() + 1), "offsets": np.tile(rows - rows.min(), (_HEADS, 1, 1))}


ENGLISH_ENTAILMENT = Source(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {TOKENIZER: 8_656_646, "model.safetensors": 368_877_646},
    _write_deberta,
)
ENTAILMENT = Source(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    {TOKENIZER: 16_316_151, "model.safetensors": 557_652_046},
    _write_deberta,
)
SIMILARITY = Source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {TOKENIZER: 9_081_518, "model.safetensors": 470_641_600},
    _write_bert,
)
