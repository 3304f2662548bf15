"""Whisper's published weights in CTranslate2's format. Its own converter would need PyTorch and Transformers."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from filelock import FileLock
from huggingface_hub import cached_assets_path
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from evalconsole.engine.audio.speech.local_models import WHISPER

_Weights = dict[str, Any]


def converted_whisper() -> Path:
    """Made once, beside the Hugging Face cache."""
    folder = cached_assets_path("evalconsole", "whisper") / WHISPER.revision
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            spec = _spec()
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                (unfinished := Path(scratch) / "model").mkdir()
                spec.save(str(unfinished))
                unfinished.rename(folder)
    return folder


def _spec() -> Any:
    sizes = json.loads(WHISPER.file("config.json").read_bytes())
    generation = json.loads(WHISPER.file("generation_config.json").read_bytes())
    weights = {name.removeprefix("model."): one for name, one in load_file(WHISPER.file("model.safetensors")).items()}
    spec = WhisperSpec(
        *(sizes[f"{part}_{size}"] for part in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    )
    for part in ("encoder", "decoder"):
        _fill_stack(getattr(spec, part), weights, part)
    _fill(spec.encoder.conv1, weights, "encoder.conv1")
    _fill(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    tokenizer = Tokenizer.from_file(WHISPER.file("tokenizer.json")).compile()
    spec.register_vocabulary([tokenizer.id_to_token(number) for number in range(sizes["vocab_size"])])
    spec.validate()
    spec.optimize(quantization="int8")
    return spec


def _fill_stack(stack: Any, weights: _Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        at = f"{name}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{at}.self_attn", ["q k v", "out"])
        if name == "decoder":
            _fill_attention(layer.attention, weights, f"{at}.encoder_attn", ["q", "k v", "out"])
        _fill(layer.ffn.linear_0, weights, f"{at}.fc1")
        _fill(layer.ffn.linear_1, weights, f"{at}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _fill_attention(attention: Any, weights: _Weights, name: str, fused: list[str]) -> None:
    for linear, projections in zip(attention.linear, fused, strict=True):
        _fill(linear, weights, *(f"{name}.{projection}_proj" for projection in projections.split()))
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _fill(layer: Any, weights: _Weights, *names: str) -> None:
    matrices = [weights[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    layer.weight = np.concatenate(matrices)
    layer.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])


def _fill_norm(norm: Any, weights: _Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
