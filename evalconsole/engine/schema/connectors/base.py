"""What the config of every type of connector says of it."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, StringConstraints

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.capabilities import Capability


def _web_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in {"http", "https"} or not parts.hostname or parts.port == 0:
        raise ValueError("an address starts with http:// or https:// and names a host")
    if parts.username or parts.password:
        raise ValueError("an address cannot hold a user name or password; send them in a header")
    return url.strip()


Url = Annotated[str, AfterValidator(_web_address)]

# What the agent is told in place of an event, where its protocol has none. `{{event}}` stands for the event's name.
EventText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
SET_EVENT_TEXT = "set the connector's “event_text” to a message that the agent takes as an event"


CONNECTOR_TYPES: dict[str, type["BaseConfig"]] = {}


class BaseConfig(Model):
    label: ClassVar[str]
    implementation: ClassVar[str]  # "module:Class", imported on first use and built from (setup, http)
    ways_out: ClassVar[Mapping[Capability, str]] = {}  # how to gain a capability; each goes after "or"

    type: str  # a `Literal`, in each class that is a type of connector

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if not cls.model_fields["type"].is_required():
            CONNECTOR_TYPES[cls.model_fields["type"].default] = cls

    @property
    @abstractmethod
    def capabilities(self) -> frozenset[Capability]: ...

    def sends_variable(self, name: str) -> bool:
        return Capability.VARIABLE_INPUT in self.capabilities

    def or_else(self, lacking: Capability) -> str:
        """The end of a sentence that has named one way out already."""
        return f", or {self.ways_out[lacking]}." if lacking in self.ways_out else "."


def those_with(conditions: Mapping[Capability, object]) -> frozenset[Capability]:
    return frozenset(capability for capability, holds in conditions.items() if holds)
