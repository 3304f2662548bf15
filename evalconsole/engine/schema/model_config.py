"""Which language model to call, and how."""

from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from evalconsole.engine.common.base import Model, Secret
from evalconsole.engine.schema.agents import Url


class Provider(StrEnum):
    OPENAI_COMPATIBLE = "openai-compatible"
    OPENAI = "openai"
    ANTHROPIC = "anthropic"
    GEMINI = "gemini"
    VERTEX = "vertex"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Provider.OPENAI_COMPATIBLE: "OpenAI-compatible server",
    Provider.OPENAI: "OpenAI",
    Provider.ANTHROPIC: "Anthropic",
    Provider.GEMINI: "Gemini API",
    Provider.VERTEX: "Gemini on Vertex AI",
}
_ADDRESSES: dict[str, str] = {
    Provider.OPENAI: "https://api.openai.com/v1",
    Provider.ANTHROPIC: "https://api.anthropic.com",
    Provider.GEMINI: "https://generativelanguage.googleapis.com",
}
LOCATION_PATTERN = r"^[a-z0-9-]*$"
PROJECT_PATTERN = r"^[a-z0-9.:-]*$"


def usual_address(provider: str, location: str = "") -> str:
    """Empty for an OpenAI-compatible server, which has none."""
    if provider != Provider.VERTEX:
        return _ADDRESSES.get(provider, "")
    if location in {"us", "eu"}:
        return f"https://aiplatform.{location}.rep.googleapis.com"
    region = "" if location in {"", "global"} else f"{location}-"
    return f"https://{region}aiplatform.googleapis.com"


class ModelConfig(Model):
    provider: Provider = Provider.OPENAI_COMPATIBLE
    model: str = Field(min_length=1)
    url: Url  # left empty, it is the provider's usual address
    key: Secret | None = None  # for Vertex, the JSON of a service account's key
    key_header: Literal["authorization", "api-key"] = "authorization"  # for an OpenAI-compatible server
    project: str = Field(default="", pattern=PROJECT_PATTERN)  # for Vertex, like the next two
    location: str = Field(default="", pattern=LOCATION_PATTERN)
    default_credentials: bool = False  # those of the machine that the console runs on, in place of `key`
    concurrency: int = Field(default=16, ge=1)
    input_price: float | None = Field(default=None, ge=0)  # for a million tokens
    output_price: float | None = Field(default=None, ge=0)
    connection: str = ""  # the name of the model connection that this is; empty for the one from the environment

    @model_validator(mode="before")
    @classmethod
    def _with_usual_address(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.get("url"):
            return given | {"url": usual_address(str(given.get("provider")), str(given.get("location", "")))}
        return given

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give a price for both input and output, or for neither")
        if self.provider is Provider.VERTEX and not self.project:
            raise ValueError("a model on Vertex AI needs a project")
        if self.default_credentials and not (self.provider is Provider.VERTEX and self.has_usual_address):
            raise ValueError("this server's own credentials are sent only to the usual address of Vertex AI")
        return self

    @property
    def has_usual_address(self) -> bool:
        return self.url == usual_address(self.provider, self.location)

    @property
    def plain_key(self) -> str:
        return self.key.get_secret_value().strip() if self.key else ""

    def cost_of(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 1_000_000
