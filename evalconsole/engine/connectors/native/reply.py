"""Reads a reply of the native contract: lenient where the meaning is plain, strict where it would be a guess."""

from collections.abc import Callable
from itertools import count, takewhile
from typing import Any

from pydantic import ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import listed, shorten
from evalconsole.engine.schema.audio.spoken import AudioReply, Clip
from evalconsole.engine.schema.conversation import Handoff, Message, Step, ToolCall, ToolResult
from evalconsole.engine.schema.matchers import as_text

_STEP_TYPES: dict[str, type[Step]] = {
    "message": Message,
    "tool_call": ToolCall,
    "tool_result": ToolResult,
    "handoff": Handoff,
}
_SHAPES = {"string_type": "text", "dict_type": "an object", "list_type": "a list", "bool_type": "true or false"}


class NativeReply(Model):
    steps: list[Step] = []
    variables: JsonObject = {}
    applied: list[str] = []
    ended: bool = False


class _ContractError(Exception):
    pass


def read_reply(value: Json, taken_ids: set[str], mask: Callable[[str], str]) -> NativeReply:
    """Each call gets an id that is not among `taken_ids`, and each result the id of its own call."""
    if isinstance(value, dict) and value.get("error"):
        raise FaultError(
            Party.CONNECTION, f"The agent reported an error: {shorten(mask(as_text(value['error'])), 300)}"
        )
    try:
        if not isinstance(value, dict) or not isinstance(raw_steps := value.get("steps"), list):
            raise _ContractError("it must be an object with a “steps” list")
        if len(raw_steps) > limits.STEPS_PER_REPLY:
            raise _ContractError(f"it has {len(raw_steps):,} steps, over the limit of {limits.STEPS_PER_REPLY:,}")
        steps = [_step(raw, f"step {number}") for number, raw in enumerate(raw_steps, start=1)]
        _pair_ids(steps, set(taken_ids))
        reply: NativeReply = _build(NativeReply, value | {"steps": []}, "the reply")
    except _ContractError as error:
        message = f"The agent's reply does not follow the webhook contract: {shorten(mask(str(error)), 200)}."
        raise FaultError(Party.CONNECTION, f"{message} It said: {shorten(mask(show(value)), 300)}") from None
    reply.steps = steps
    return reply


def read_audio(value: Json) -> AudioReply:
    assert isinstance(value, dict)
    audio, transcript = value.get("audio"), value.get("transcript")
    data = audio.get("data") if isinstance(audio, dict) else None
    try:
        wavs = [] if audio is None else [Clip.model_validate({"data": data}).wav]
    except ValidationError:
        message = "“audio” must be an object whose “data” is a WAV file in base64"
        raise FaultError(
            Party.CONNECTION, f"The agent's reply does not follow the webhook contract: {message}."
        ) from None
    return AudioReply(wavs, transcript if isinstance(transcript, str) else None)


def _step(raw: Json, place: str) -> Step:
    if not isinstance(raw, dict) or raw.get("type") is None:
        raise _ContractError(f"{place} must be an object with a “type”")
    kind = as_text(raw["type"])
    if kind not in _STEP_TYPES:
        raise _ContractError(f"{place} has the unknown type “{kind}”; the types are {listed(_STEP_TYPES)}")
    call_id = "" if raw.get("id") is None else as_text(raw["id"])
    step: Step = _build(_STEP_TYPES[kind], raw | {"id": call_id}, place)
    return step


def _build(model: type[Model], raw: JsonObject, place: str) -> Any:
    known = {key: raw[key] for key in model.model_fields if raw.get(key) is not None}
    try:
        return model.model_validate(known, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] == "missing":
            raise _ContractError(f"{place} has no “{key}”") from None
        raise _ContractError(f"“{key}” in {place} must be {_SHAPES.get(first['type'], 'of another type')}") from None


def _pair_ids(steps: list[Step], taken: set[str]) -> None:
    given = {step.id for step in steps if isinstance(step, ToolCall | ToolResult)}
    fresh = (name for number in count(1) if (name := f"call{number}") not in taken and name not in given)
    unanswered: list[tuple[str, ToolCall]] = []
    called: dict[str, str] = {}
    for index, step in enumerate(steps):
        if isinstance(step, ToolCall):
            unanswered.append((step.id, step))
            original, step.id = step.id, step.id if step.id and step.id not in taken else next(fresh)
            called[original] = step.id
            taken.add(step.id)
        elif isinstance(step, ToolResult):
            position = _call_answered_by(step, [original for original, _ in unanswered], steps[index:])
            step.id = called.get(step.id, step.id) if position is None else unanswered.pop(position)[1].id


def _call_answered_by(result: ToolResult, call_ids: list[str], steps_from_here: list[Step]) -> int | None:
    """The earliest call with that id. Without ids, a run of results answers as many of the latest calls, in order."""
    if result.id and result.id in call_ids:
        return call_ids.index(result.id)
    before_next_call = takewhile(lambda step: not isinstance(step, ToolCall), steps_from_here)
    results = sum(isinstance(step, ToolResult) for step in before_next_call)
    candidates = [position for position, call_id in enumerate(call_ids) if not call_id or not result.id]
    return candidates[-results:][0] if candidates else None
