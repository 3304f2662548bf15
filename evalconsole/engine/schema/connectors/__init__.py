"""The types of connector. Each config class in this package registers itself under its `type`.

A config holds the label and the capabilities, and names the connector, which is imported on first use.
"""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Union

from pydantic import Field

from evalconsole.engine.schema.connectors.base import CONNECTOR_TYPES, BaseConfig

__all__ = ["CONNECTOR_TYPES", "ConnectorConfig"]

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

if TYPE_CHECKING:
    ConnectorConfig = BaseConfig
else:
    ConnectorConfig = Annotated[Union[*CONNECTOR_TYPES.values()], Field(discriminator="type")]
