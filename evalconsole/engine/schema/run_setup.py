"""Everything that decides a result, apart from its test case. A run keeps its own copy."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field, SecretStr

from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.schema.agents import AgentSpec, Tool
from evalconsole.engine.schema.audio.config import SpeechServer
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.settings import Settings

__all__ = ["AgentSetup", "ModelConfig", "RunSetup"]


class AgentSetup(Model):
    """An agent in its environment: enough to talk to it."""

    agent: AgentSpec
    agent_model: ModelConfig | None = None  # for a hosted agent
    modality: Literal["text", "audio"] = "text"
    speech: SpeechServer | None = None  # for audio; `None`: local speech
    telephone: bool = False
    channel: str = ""
    variables: JsonObject = {}  # over the agent's defaults, under a case's own


class RunSetup(AgentSetup):
    settings: Settings = Field(default_factory=Settings)
    skip_unobservable: bool = False
    held_back: list[str] = []  # a hosted agent's tools that may change things, so that only fakes answer them
    judge: ModelConfig | None = None  # `None`: the built-in judge
    user_model: ModelConfig | None = None  # `None`: the built-in user


_OWNERS = {"judge": "The judge model", "user_model": "The simulated user's model", "agent_model": "The agent's model"}
_OWNERS["speech"] = "The speech server"


def unreadable_secrets(setup: RunSetup) -> Iterator[str]:
    for field in dict.fromkeys([*_OWNERS, *RunSetup.model_fields]):
        for what in _empty(getattr(setup, field), _OWNERS.get(field, f"The {field.replace('_', ' ')}"), ""):
            yield f"{what} is empty, or could not be decrypted because the console's secret key changed. Set it again."


def _empty(value: object, owner: str, name: str) -> Iterator[str]:
    if isinstance(value, SecretStr):
        if not value.get_secret_value():
            yield f"{owner}'s {name}"
    elif isinstance(value, BaseModel):
        owner = f"The “{value.name}” tool" if isinstance(value, Tool) else owner
        for field, child in value:
            yield from _empty(child, owner, field.replace("_", " "))
    elif isinstance(value, dict):
        for key, child in value.items():
            yield from _empty(child, owner, f"{name.removesuffix('s')} “{key}”")
    elif isinstance(value, list):
        for child in value:
            yield from _empty(child, owner, name)
