"""The local language model's files and architecture."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from evalconsole.engine.llm.local import GRAPH, LATE_GRAPH, TOKENIZER
from evalconsole.engine.llm.local.files import Source

if TYPE_CHECKING:
    from evalconsole.engine.llm.local.graph import Graph

LAYERS, WIDTH, KEY_HEADS, HEAD_WIDTH, ROTARY_BASE = 40, 2048, 8, 64, 1e7
EARLY_LAYERS = 24  # after these, a probe tells what the whole model would answer to a short question
_EMBEDDING_SCALE, _ATTENTION_SCALE, _RESIDUAL_SCALE, _LOGIT_SCALE = 12.0, 1 / 64, 0.22, 1 / 8


def _write_graphs(graph: "Graph") -> None:
    _write_layers(graph, range(EARLY_LAYERS), GRAPH)
    _write_layers(graph, range(EARLY_LAYERS, LAYERS), LATE_GRAPH)
    graph.save_embeddings("model.embed_tokens.weight")


def _write_layers(graph: "Graph", layers: range, file: str) -> None:
    """They read texts after earlier tokens, and give the `kept` tokens' states and rows, then new keys and values."""

    def norm(rows: str, name: str, scale: float = 1.0) -> str:
        weight = graph.weight(graph.read(f"{name}.weight") * scale)
        return graph.op("SimplifiedLayerNormalization", rows, weight, epsilon=1e-5)

    def attend(layer: int, query: str, key: str, value: str, earlier: str, last: str, length: str) -> list[str]:
        first, end = graph.constant([0]), graph.constant([np.iinfo(np.int32).max])
        mixed, *memory = graph.ops(
            "com.microsoft.GroupQueryAttention",
            3,
            *(graph.op("Unsqueeze", one, first) for one in (query, key, value)),
            *(graph.op("Gather", graph.input(f"memory{2 * layer + part}"), earlier, axis=2) for part in (0, 1)),
            last,
            length,
            *rotations,
            num_heads=WIDTH // HEAD_WIDTH,
            kv_num_heads=KEY_HEADS,
            scale=_ATTENTION_SCALE,
            do_rotary=1,
        )
        new = (graph.op("Slice", one, graph.op("Shape", earlier), end, graph.constant([2])) for one in memory)
        return [graph.reshape(mixed, -1, WIDTH), *(graph.op("Transpose", one, perm=[2, 0, 1, 3]) for one in new)]

    rows = (
        graph.input("rows")
        if layers.start
        else graph.op("Mul", graph.input("embeddings"), graph.constant(_EMBEDDING_SCALE))
    )
    lengths, rotations = graph.input("lengths", np.int64), [graph.input("cos"), graph.input("sin")]
    # `earlier` says which of the memory's tokens come before a text.
    place = [graph.inputs("earlier", np.int64), graph.inputs("last", np.int32), graph.inputs("length", np.int32)]
    memory: list[str] = []
    for layer in layers:
        name = f"model.layers.{layer}"
        normed = norm(rows, f"{name}.input_layernorm")
        parts = [graph.split(graph.dense(normed, f"{name}.self_attn.{part}_proj"), lengths) for part in "qkv"]
        mixed, *keys_and_values = graph.per_text(partial(attend, layer), *parts, *place)
        memory += keys_and_values
        if layer == layers[-1]:
            kept = graph.input("kept", np.int64)
            rows, mixed = (graph.op("Gather", one, kept) for one in (rows, mixed))
        rows = graph.op("Add", rows, graph.dense(mixed, f"{name}.self_attn.o_proj", scale=_RESIDUAL_SCALE))
        normed = norm(rows, f"{name}.post_attention_layernorm")
        gate = graph.op("com.microsoft.QuickGelu", graph.dense(normed, f"{name}.mlp.gate_proj"), alpha=1.0)
        inner = graph.op("Mul", gate, graph.dense(normed, f"{name}.mlp.up_proj"))
        rows = graph.op("Add", rows, graph.dense(inner, f"{name}.mlp.down_proj", scale=_RESIDUAL_SCALE))
    graph.save([norm(rows, "model.norm", _LOGIT_SCALE), rows, *memory], file)


GRANITE = Source(
    "ibm-granite/granite-3.3-2b-instruct",
    "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    {
        TOKENIZER: 3_476_578,
        "model-00001-of-00002.safetensors": 4_999_999_840,
        "model-00002-of-00002.safetensors": 67_121_712,
    },
    _write_graphs,
)
