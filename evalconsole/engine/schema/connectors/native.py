"""Agents that the console runs, or that speak its own contract."""

from typing import Literal

from evalconsole.engine.common.base import Name, Secret
from evalconsole.engine.schema.capabilities import EVERY_INPUT, EVERY_STEP, Capability
from evalconsole.engine.schema.connectors.base import BaseConfig, Url

_DECLARABLE = frozenset({Capability.HISTORY, Capability.TOOL_FAKES, Capability.TOOL_INTERCEPTS, Capability.START_AGENT})


class HostedConfig(BaseConfig):
    """The console runs the instructions and the tool loop on a language model."""

    label = "Hosted"
    implementation = "evalconsole.engine.connectors.hosted.connector:HostedConnector"

    type: Literal["hosted"] = "hosted"
    model: Name | None = None  # a model connection's name; `None`: the install's default

    @property
    def capabilities(self) -> frozenset[Capability]:
        return EVERY_INPUT | EVERY_STEP | _DECLARABLE


class WebhookConfig(BaseConfig):
    label = "Webhook"
    implementation = "evalconsole.engine.connectors.native.webhook:WebhookConnector"
    ways_out = {one: f"add “{one}” to what its connection supports, if the agent honours it" for one in _DECLARABLE}

    type: Literal["webhook"] = "webhook"
    url: Url
    supports: list[Literal["history", "tool_fakes", "tool_intercepts", "start_agent", "audio"]] = []
    headers: dict[str, Secret] = {}
    signing_secret: Secret | None = None

    @property
    def capabilities(self) -> frozenset[Capability]:
        return EVERY_INPUT | EVERY_STEP | {Capability(name) for name in self.supports}


class SampleConfig(BaseConfig):
    """The sample hotel agent, which runs inside the console."""

    label = "Sample agent"
    implementation = "evalconsole.demo.connector:SampleConnector"

    type: Literal["sample"] = "sample"
    release: Literal[1, 2] = 1

    @property
    def capabilities(self) -> frozenset[Capability]:
        return EVERY_INPUT | EVERY_STEP | _DECLARABLE
