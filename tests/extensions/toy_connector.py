from contextlib import asynccontextmanager
from typing import Literal

from pydantic import Field

from evalconsole.engine.common.base import Secret
from evalconsole.engine.schema.connectors.base import BaseConfig
from evalconsole.engine.schema.conversation import Message, Turn


class ParrotConfig(BaseConfig):
    """It repeats what it is told."""

    label = "Parrot"
    implementation = f"{__name__}:Parrot"

    type: Literal["parrot"] = "parrot"
    times: int = Field(default=1, description="How often it says it.")
    voice: Literal["plain", "loud"] = "plain"
    key: Secret | None = None

    @property
    def capabilities(self):
        return frozenset()


class Parrot:
    def __init__(self, setup, http):
        self._config = setup.agent.connector

    @asynccontextmanager
    async def session(self, start):
        yield self

    async def send(self, user_input, variables, fakes=None, *, intercepts=()):
        text = " ".join([user_input.text] * self._config.times)
        return Turn(inputs=[user_input], steps=[Message(text=text.upper() if self._config.voice == "loud" else text)])
