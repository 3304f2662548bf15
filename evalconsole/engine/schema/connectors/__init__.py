"""The registry of connector types.

A type's config class is its entry: it holds the label and the capabilities, and names the connector, which is imported
on first use. To add a type, write both and add the config to `AnyConfig`. Nothing here imports `agents` or aiohttp.
"""

from typing import Annotated, get_args

from pydantic import Field

from evalconsole.engine.schema.connectors.base import BaseConfig
from evalconsole.engine.schema.connectors.google import CxAgentStudioConfig, DialogflowCxConfig
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from evalconsole.engine.schema.connectors.native import HostedConfig, SampleConfig, WebhookConfig
from evalconsole.engine.schema.connectors.protocols import AdkConfig, AgUiConfig, OpenAiConfig

AnyConfig = (
    WebhookConfig
    | HostedConfig
    | HttpConfig
    | OpenAiConfig
    | AdkConfig
    | AgUiConfig
    | CxAgentStudioConfig
    | DialogflowCxConfig
    | SampleConfig
)
ConnectorConfig = Annotated[AnyConfig, Field(discriminator="type")]

CONNECTOR_TYPES: dict[str, type[BaseConfig]] = {
    config.model_fields["type"].default: config for config in get_args(AnyConfig)
}
