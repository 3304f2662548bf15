"""The simulator's message box and its panel of variables."""

import base64
import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from apps.agents.editing.fields import TYPES
from apps.agents.speech import uploaded_clip
from apps.core.errors import RefusedError
from apps.core.web.typed_values import text_from_value, value_from_text
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject
from evalconsole.engine.common.values import type_name
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.conversation import Image, UserInput
from evalconsole.formats.parsing.images import MIME_TYPES, looks_like

IMAGE_BYTES = 5 * limits.MEGABYTE


class ImageField(forms.FileField):
    """Cleans to an `Image`, of the type that its bytes show."""

    widget = forms.FileInput({"accept": ",".join(MIME_TYPES)})

    def clean(self, data: Any, initial: Any = None) -> Image:
        file: UploadedFile[bytes] = super().clean(data, initial)
        content = file.read(IMAGE_BYTES + 1)
        if len(content) > IMAGE_BYTES:
            raise forms.ValidationError(f"The image is larger than the limit of {IMAGE_BYTES // limits.MEGABYTE} MB.")
        mime_type = next((one for one in MIME_TYPES if looks_like(one, content)), None)
        if mime_type is None:
            raise forms.ValidationError("That file is not a PNG, JPEG, WebP or HEIC image.")
        return Image(mime_type=mime_type, data=base64.b64encode(content).decode())


@dataclass(frozen=True)
class VariableRow:
    name: str
    type: str
    text: str
    description: str
    just_changed: bool

    @property
    def type_label(self) -> str:
        return dict(TYPES)[self.type]


def variable_rows(agent: AgentSpec, values: JsonObject, just_changed: JsonObject) -> list[VariableRow]:
    """The declared variables, then any others that have a value."""
    declared = {variable.name: variable for variable in agent.variables}
    rows = []
    for name in dict.fromkeys([*declared, *values]):
        value, variable = values.get(name), declared.get(name)
        kind = variable.type if variable else "string" if value is None else type_name(value)
        text = "" if value is None else text_from_value(value)
        rows.append(VariableRow(name, kind, text, variable.description if variable else "", name in just_changed))
    return rows


def input_of(data: QueryDict, image: object, prepared: list[UserInput]) -> UserInput:
    kind, text = data.get("kind", "text"), _lines(data.get("text", "")).strip()
    if kind == "prepared" and prepared:
        return prepared[0]
    if kind == "image":
        try:
            return UserInput(image=ImageField(error_messages={"required": "Choose an image first."}).clean(image))
        except forms.ValidationError as error:
            raise RefusedError(error.messages[0]) from None
    if kind not in {"text", "event", "dtmf"} or not text:
        raise RefusedError("Type something to send first.")
    if kind == "dtmf":
        text = "".join(text.split()).upper()
        if not re.fullmatch(r"([0-9A-D*#]|\[[A-Z]+_\d+\])+", text):
            raise RefusedError("A keypad has only the digits, *, # and A to D.")
    if kind == "event" and (len(text) > MAX_NAME_LENGTH or "\n" in text):
        raise RefusedError(f"An event’s name is one line of at most {MAX_NAME_LENGTH} characters.")
    return UserInput.model_validate({kind: text})


def spoken_input(recording: "UploadedFile[bytes]") -> UserInput:
    """Its words are still to be heard."""
    return UserInput(text="", audio=uploaded_clip(recording.read(limits.UPLOAD_BYTES + 1)))


def changed_variables(data: QueryDict) -> JsonObject:
    """Each row comes with the text that it was shown with, so one that nobody touched keeps its exact value."""
    changes: JsonObject = {}
    columns = (data.getlist(f"variable_{part}") for part in ("name", "type", "value", "shown"))
    for name, kind, text, shown in zip(*columns, strict=False):
        if _lines(text) == _lines(shown):
            continue
        if not name.strip():
            raise RefusedError("Give the new variable a name, or empty its value.")
        changes[name.strip()] = _value(name, kind, _lines(text))
    return changes


def _value(name: str, kind: str, text: str) -> Json:
    try:
        return value_from_text(text, kind) if text.strip() or kind == "string" else None
    except forms.ValidationError as error:
        raise RefusedError(f"The variable “{name}” has a value of the wrong type. {error.messages[0]}") from None


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
