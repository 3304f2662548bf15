"""The local language model's files and architecture."""

from typing import TYPE_CHECKING

import numpy as np

from evalconsole.engine.llm.local import TOKENIZER
from evalconsole.engine.llm.local.files import Source

if TYPE_CHECKING:
    from evalconsole.engine.llm.local.graph import Graph

LAYERS, WIDTH, KEY_HEADS, HEAD_WIDTH, ROTARY_BASE = 40, 2048, 8, 64, 1e7
_EMBEDDING_SCALE, _ATTENTION_SCALE, _RESIDUAL_SCALE, _LOGIT_SCALE = 12.0, 1 / 64, 0.22, 1 / 8


def _write_graph(graph: "Graph") -> None:
    """Reads tokens after earlier ones. Gives the last token's state, then each layer's keys and values so far."""

    def norm(rows: str, name: str, scale: float = 1.0) -> str:
        weight = graph.weight(graph.read(f"{name}.weight") * scale)
        return graph.op("SimplifiedLayerNormalization", rows, weight, epsilon=1e-5)

    rows = graph.op("Mul", graph.input("embeddings"), graph.constant(_EMBEDDING_SCALE))
    place = [graph.input("last", np.int32), graph.input("length", np.int32), graph.input("cos"), graph.input("sin")]
    first, memory = graph.constant([0]), []
    for layer in range(LAYERS):
        name = f"model.layers.{layer}"
        normed = norm(rows, f"{name}.input_layernorm")
        mixed, *keys_and_values = graph.ops(
            "com.microsoft.GroupQueryAttention",
            3,
            *(graph.op("Unsqueeze", graph.dense(normed, f"{name}.self_attn.{part}_proj"), first) for part in "qkv"),
            *(graph.input(f"memory{2 * layer + part}") for part in (0, 1)),
            *place,
            num_heads=WIDTH // HEAD_WIDTH,
            kv_num_heads=KEY_HEADS,
            scale=_ATTENTION_SCALE,
            do_rotary=1,
        )
        memory += keys_and_values
        mixed = graph.reshape(mixed, -1, WIDTH)
        if layer == LAYERS - 1:
            rows, mixed = (graph.op("Gather", one, graph.constant([-1])) for one in (rows, mixed))
        rows = graph.op("Add", rows, graph.dense(mixed, f"{name}.self_attn.o_proj", scale=_RESIDUAL_SCALE))
        normed = norm(rows, f"{name}.post_attention_layernorm")
        gate = graph.op("com.microsoft.QuickGelu", graph.dense(normed, f"{name}.mlp.gate_proj"), alpha=1.0)
        inner = graph.op("Mul", gate, graph.dense(normed, f"{name}.mlp.up_proj"))
        rows = graph.op("Add", rows, graph.dense(inner, f"{name}.mlp.down_proj", scale=_RESIDUAL_SCALE))
    graph.save([norm(rows, "model.norm", _LOGIT_SCALE), *memory], "model.embed_tokens.weight")


GRANITE = Source(
    "ibm-granite/granite-3.3-2b-instruct",
    "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    {
        TOKENIZER: 3_476_578,
        "model-00001-of-00002.safetensors": 4_999_999_840,
        "model-00002-of-00002.safetensors": 67_121_712,
    },
    _write_graph,
)
