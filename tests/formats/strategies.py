"""Arbitrary engine values, built from the types' own fields so that a new field is covered as soon as it exists."""

import base64
import types
import typing
from datetime import UTC, datetime
from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from pydantic import BaseModel, JsonValue, SecretStr, ValidationError

from evalconsole.engine.common.base import MASK
from evalconsole.engine.schema.agents import Rule
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import wav_around
from evalconsole.engine.schema.conversation import INPUT_KINDS, Image, UserInput

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

AWKWARD = [
    *("107505301260286111", "00123", "退款 שלום Größe", "=1+1", "'=1+1", "-5", "NO", "on", "null", "~", "<<", "1e3"),
    *("2024-01-02", "12:30", "0x1F", "1_000", ".inf", " padded ", "two\nlines\n", 'say "hi", then; go', "agent"),
    *("a: b #c", "\x85\u2028", "🙂", "\ufeffmark", "<event>welcome</event>", "\n  indented", "tab\there"),
]
texts = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=8)
names = texts.map(lambda text: "".join(c for c in text if c >= " ").strip() or "name")
numbers = st.integers(-(10**30), 10**30) | st.floats(allow_nan=False, allow_infinity=False)
keys = texts | st.just("output")
json_values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=3,
)
_PLAIN = {
    str: texts | names,
    bool: st.booleans(),
    int: st.integers(1, 4),
    float: st.sampled_from([0.0, 1.0, 1 / 3, 1e-7]),
    datetime: st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    SecretStr: st.just(MASK),
    type(None): st.none(),
}


def _of_type(annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is JsonValue:
        return json_values
    if origin is typing.Annotated:
        is_name = any(getattr(extra, "strip_whitespace", False) for extra in arguments[1:])
        return names if is_name else _of_type(arguments[0])
    if origin in {typing.Union, types.UnionType}:
        return st.one_of(*map(_of_type, arguments))
    if origin is list:
        return st.lists(_of_type(arguments[0]), max_size=3)
    if origin is dict:
        return st.dictionaries(keys, _of_type(arguments[1]), max_size=2)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return instances(annotation)
    return _PLAIN[annotation] if annotation in _PLAIN else st.from_type(annotation)


def _of_field(name, field):
    if name == "url":
        return st.just("https://agent.example/v1")
    if name == "name":
        return names
    if name == "recording_id":
        return st.none() | st.uuids().map(lambda one: one.hex)
    if name == "time_zone":
        return st.sampled_from(["UTC", "Asia/Kathmandu"])
    if name in {"table", "filled", "placeholders"}:  # they depend on the case's texts, and have tests of their own
        return st.just(field.default)
    if name == "timeout":
        return st.just(2.5)
    if not any(getattr(rule, "min_length", None) for rule in field.metadata):
        return _of_type(field.annotation)
    return names if field.annotation is str else _of_type(field.annotation).filter(bool)


def _build(model, values):
    try:
        return model(**values)
    except ValidationError:
        return None


@cache
def instances(model):
    if model is Image:
        data = st.binary(min_size=1, max_size=6).map(lambda data: base64.b64encode(data).decode())
        return st.builds(Image, mime_type=st.just("image/png"), data=data)
    if model is Clip:
        return st.binary(min_size=2, max_size=2).map(lambda sample: Clip.of(wav_around(sample)))
    if model is Rule:
        return st.builds(Rule, name=names, must_not_contain=st.just(["=1+1"]), max_latency=st.none() | st.just(0.5))
    if model is UserInput:
        kinds = {kind: _of_type(model.model_fields[kind].annotation.__args__[0]) for kind in INPUT_KINDS}
        return st.one_of(st.builds(UserInput, **{kind: values}) for kind, values in kinds.items())
    fields = {name: _of_field(name, field) for name, field in model.model_fields.items()}

    @st.composite  # which also keeps Hypothesis from spelling out every nested strategy
    def values(draw):
        return _build(model, {name: draw(strategy) for name, strategy in fields.items()})

    return values().filter(bool)
