"""The `Content` of ADK's events and eval cases."""

import base64
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator
from pydantic.alias_generators import to_camel

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.schema.conversation import ClientToolResult, Image, UserInput
from evalconsole.formats.parsing import images


class Saved(BaseModel):
    """ADK writes snake_case or camelCase, and a null for every field that is not set."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True, extra="allow", defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        return {key: one for key, one in value.items() if one is not None} if isinstance(value, dict) else value

    @property
    def other_keys(self) -> list[str]:
        return [key for key, value in (self.model_extra or {}).items() if value]


class FunctionCall(Saved):
    id: str = ""
    name: str
    args: JsonObject = {}


class FunctionResponse(Saved):
    id: str = ""
    name: str = ""
    response: Json = None


class Blob(Saved):
    mime_type: str = ""
    data: str = ""

    @property
    def image(self) -> Image | None:
        try:
            data = base64.urlsafe_b64decode(self.data + "==")
        except ValueError:
            return None
        is_image = self.mime_type in images.MIME_TYPES and data
        return Image(mime_type=self.mime_type, data=base64.b64encode(data).decode()) if is_image else None


class Part(Saved):
    text: str = ""
    thought: bool = False
    thought_signature: Json = None
    function_call: FunctionCall | None = None
    function_response: FunctionResponse | None = None
    inline_data: Blob | None = None


class Content(Saved):
    role: str = ""
    parts: list[Part] = []

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts if not part.thought)

    @property
    def inputs(self) -> list[UserInput]:
        """As the user's."""
        text = "\n".join(part.text for part in self.parts if part.text)
        inputs = [UserInput(text=text)] if text else []
        for part in self.parts:
            if answer := part.function_response:
                inputs.append(UserInput(tool_result=ClientToolResult(name=answer.name, result=answer.response)))
            elif part.inline_data and (image := part.inline_data.image):
                inputs.append(UserInput(image=image))
        return inputs

    @property
    def unreadable(self) -> list[str]:
        """The kinds of part that have no equivalent, such as audio or a file's address."""
        blobs = [part.inline_data for part in self.parts if part.inline_data and not part.inline_data.image]
        known = {"text", "function_call", "function_response", "inline_data"}
        others = [key for part in self.parts if known.isdisjoint(part.model_fields_set) for key in part.other_keys]
        return [blob.mime_type or "inline_data" for blob in blobs] + others
