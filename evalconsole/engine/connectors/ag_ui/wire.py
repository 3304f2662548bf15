"""The AG-UI events that the console reads."""

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from evalconsole.engine.common.base import Json, JsonObject


class _Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Kind(_Wire):
    """Read first, since an event of a type that is ignored may have any shape."""

    type: str


class Function(_Wire):
    name: str
    arguments: Json = None


class Call(_Wire):
    id: str
    function: Function


class ThreadMessage(_Wire):
    id: str
    role: str
    content: Json = None
    tool_calls: list[Call] | None = None
    tool_call_id: str | None = None


class Interrupt(_Wire):
    id: str
    message: str | None = None


class Outcome(_Wire):
    type: str
    interrupts: list[Interrupt] = []


class Event(Kind):
    message_id: str | None = None
    parent_message_id: str | None = None
    role: str | None = None
    delta: str | list[JsonObject] | None = None
    tool_call_id: str | None = None
    tool_call_name: str | None = None
    content: Json = None
    snapshot: Json = None
    messages: list[ThreadMessage] | None = None
    name: str | None = None
    step_name: str | None = None
    value: Json = None
    outcome: Outcome | str | None = None
    message: str | None = None
    code: str | int | None = None

    @property
    def piece(self) -> str:
        return self.delta if isinstance(self.delta, str) else ""
