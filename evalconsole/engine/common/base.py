"""What every engine type is built from."""

import re
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    PlainSerializer,
    SecretStr,
    SerializationInfo,
    StringConstraints,
    ValidationInfo,
)

from evalconsole.engine.common import limits

Json = JsonValue
JsonObject = dict[str, JsonValue]

MAX_NAME_LENGTH = 200
MASK = "********"


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


def _on_one_line(name: str) -> str:
    if any(character < " " for character in name):
        raise ValueError("a name cannot hold line breaks, tabs or other control characters")
    return name


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH),
    AfterValidator(_on_one_line),
]


# One text stands for a list of one.
Texts = Annotated[
    list[Annotated[str, Field(pattern=r"\S")]],
    Field(max_length=limits.TEXTS_PER_REPLY),
    BeforeValidator(lambda texts: [texts] if isinstance(texts, str) else texts),
]


def _unseal(value: Any, info: ValidationInfo) -> Any:
    unseal = (info.context or {}).get("unseal")
    return unseal(value) if unseal else value


def _seal(secret: SecretStr, info: SerializationInfo) -> str:
    seal = (info.context or {}).get("seal")
    return seal(secret.get_secret_value()) if seal else MASK


# Masked in every dump, unless the storage layer passes its `seal` and `unseal` functions as context.
Secret = Annotated[SecretStr, BeforeValidator(_unseal), PlainSerializer(_seal, when_used="json")]


def is_credential(header: str) -> bool:
    """By its name. Any other header, such as `X-Deployment`, is part of what is being tested."""
    return bool(re.search("auth|key|token|secret|passw|cookie|credential|signature|jwt", header, re.IGNORECASE))


def masked_address(url: str) -> str:
    """Some services take their key in the query."""

    def masked(found: re.Match[str]) -> str:
        name = found[1]
        return f"{name}={MASK}" if is_credential(name) or name.lower() in ("code", "sig") else found[0]

    return re.sub(r"(?<=[?&])([^=&#]+)=[^&#]+", masked, url)
