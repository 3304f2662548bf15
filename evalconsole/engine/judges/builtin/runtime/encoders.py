"""The files and architecture of the small models: DeBERTa for entailment, and BERT for similarity."""

from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evalconsole.engine.llm.local import TOKENIZER
from evalconsole.engine.llm.local.files import Source
from evalconsole.engine.llm.local.session import Floats, Session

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


def _mixed(graph: "Graph", scores: str, value: str) -> str:
    mixed = graph.op("MatMul", graph.op("Softmax", scores), _heads(graph, value))
    return graph.reshape(graph.op("Transpose", mixed, perm=[1, 0, 2]), 0, -1)


def _finish_layer(graph: "Graph", name: str, rows: str, mixed: str, norm: Callable[[str, str], str]) -> str:
    rows = norm(graph.op("Add", graph.dense(mixed, f"{name}.attention.output.dense"), rows), f"{name}.attention.output")
    inner = graph.op("Gelu", graph.dense(rows, f"{name}.intermediate.dense"))
    return norm(graph.op("Add", graph.dense(inner, f"{name}.output.dense"), rows), f"{name}.output")


def _write_bert(graph: "Graph") -> None:
    def norm(rows: str, name: str) -> str:
        return _norm(graph, rows, name, 1e-12)

    def attend(query: str, key: str, value: str) -> list[str]:
        return [_mixed(graph, graph.op("MatMul", _heads(graph, query), _flip(graph, _heads(graph, key))), value)]

    table = (
        graph.read("embeddings.position_embeddings.weight") + graph.read("embeddings.token_type_embeddings.weight")[0]
    )
    places = graph.op("Gather", graph.weight(table), graph.input("positions", np.int64))
    rows = norm(graph.op("Add", graph.input("embeddings"), places), "embeddings")
    lengths = graph.input("lengths", np.int64)
    for layer in range(_LAYERS):
        name = f"encoder.layer.{layer}"
        parts = (
            graph.split(graph.dense(rows, f"{name}.attention.self.{part}", scale=scale), lengths)
            for part, scale in (("query", 1 / sqrt(table.shape[1] / _HEADS)), ("key", 1), ("value", 1))
        )
        [mixed] = graph.per_text(attend, *parts)
        rows = _finish_layer(graph, name, rows, mixed, norm)
    graph.save([rows])
    graph.save_embeddings("embeddings.word_embeddings.weight")


def _write_deberta(graph: "Graph") -> None:
    """Attends by content and by relative position. The last layer computes only the token that is classified."""

    def norm(rows: str, name: str) -> str:
        return _norm(graph, rows, name, 1e-7)

    table = graph.read("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + 1e-7)
    table = table * graph.read("deberta.encoder.LayerNorm.weight") + graph.read("deberta.encoder.LayerNorm.bias")
    scale = 1 / sqrt(3 * table.shape[1] / _HEADS)
    lengths = graph.input("lengths", np.int64)
    place = [graph.inputs(name, np.int64) for name in ("positions", "offsets")]

    def attend(layer: int, query: str, key: str, value: str, positions: str, offsets: str) -> list[str]:
        def by_position(content: str, part: str, index: str, factor: float) -> str:
            name = f"deberta.encoder.layer.{layer}.attention.self.{part}_proj"
            projected = (table @ graph.read(f"{name}.weight").T + graph.read(f"{name}.bias")) * factor
            by_head = graph.weight(projected.reshape(len(table), _HEADS, -1).swapaxes(0, 1))
            used = graph.op("Gather", by_head, positions, axis=1)
            return graph.op("GatherElements", graph.op("MatMul", content, _flip(graph, used)), index, axis=2)

        if layer == _LAYERS - 1:
            offsets = graph.op("Gather", offsets, graph.constant([0]), axis=1)
        query, key = _heads(graph, query), _heads(graph, key)
        scores = graph.op(
            "Sum",
            graph.op("MatMul", query, _flip(graph, key)),
            by_position(query, "key", offsets, 1),
            _flip(graph, by_position(key, "query", _flip(graph, offsets), scale)),
        )
        return [_mixed(graph, scores, value)]

    rows = norm(graph.input("embeddings"), "deberta.embeddings")
    for layer in range(_LAYERS):
        name, asking, asked = f"deberta.encoder.layer.{layer}", rows, lengths
        if layer == _LAYERS - 1:
            asking = graph.op("Gather", rows, graph.op("CumSum", lengths, graph.constant(0), exclusive=1))
            asked = graph.constant(1)
        parts = [
            graph.split(graph.dense(asking, f"{name}.attention.self.query_proj", scale=scale), asked),
            graph.split(graph.dense(rows, f"{name}.attention.self.key_proj"), lengths),
            graph.split(graph.dense(rows, f"{name}.attention.self.value_proj"), lengths),
        ]
        [mixed] = graph.per_text(partial(attend, layer), *parts, *place)
        rows = _finish_layer(graph, name, asking, mixed, norm)
    logits = graph.dense(graph.op("Gelu", graph.dense(rows, "pooler.dense")), "classifier")
    graph.save([logits])
    graph.save_embeddings("deberta.embeddings.word_embeddings.weight")


def entailment_logits(session: Session, pairs: Sequence[tuple[str, ...]]) -> list[Floats]:
    """For each premise and hypothesis: entailment, neutral and contradiction."""
    texts = [session.encode((premise, hypothesis)) for premise, hypothesis in pairs]
    rows = [_relative_positions(len(tokens)) for tokens in texts]
    positions = [np.arange(one.min(), one.max() + 1) for one in rows]
    offsets = [np.tile(one - one.min(), (_HEADS, 1, 1)) for one in rows]
    return list(session.run(texts, positions=positions, offsets=offsets)[0])


def token_vectors(session: Session, texts: Sequence[list[int]]) -> list[Floats]:
    """For each text, the similarity model's row for each token."""
    [rows] = session.run(texts, positions=np.concatenate([np.arange(len(tokens)) for tokens in texts]))
    return np.split(rows, np.cumsum([len(tokens) for tokens in texts])[:-1])


def _relative_positions(length: int) -> NDArray[np.int64]:
    """DeBERTa's row of the position table for each pair of tokens: exact nearby, logarithmic further away."""
    offsets = np.arange(length)[:, None] - np.arange(length)
    near = _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(offsets), near) / near) / np.log(_MAX_DISTANCE / near) * (near - 1)) + near
    buckets = np.where(abs(offsets) <= near, offsets, far * np.sign(offsets))
    return np.asarray(np.clip(buckets + _BUCKETS, 0, 2 * _BUCKETS - 1), np.int64)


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
