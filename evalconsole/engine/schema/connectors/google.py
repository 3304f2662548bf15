"""Agents that run in Google Cloud."""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, model_validator

from evalconsole.engine.common.base import Secret
from evalconsole.engine.schema.capabilities import EVERY_INPUT, EVERY_STEP, Capability
from evalconsole.engine.schema.connectors.base import BaseConfig, Url

ID = r"[A-Za-z0-9][A-Za-z0-9_-]*"
_PARENT = r"projects/[a-z0-9][a-z0-9.:-]*/locations/([a-z0-9-]+)"
_GIVE_THE_TOOL_FAKES = "give the tool fakes of its own if it is a client function"


def _shaped(pattern: str, mistake: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(mistake)
        return text.strip()

    return AfterValidator(check)


def _resource(collection: str, noun: str) -> AfterValidator:
    shape = f"projects/PROJECT/locations/LOCATION/{collection}/ID"
    return _shaped(f"{_PARENT}/{collection}/{ID}", f"give the {noun}'s resource name, as {shape}")


def _part(collection: str, noun: str) -> AfterValidator:
    pattern = f"({_PARENT}/[a-z]+/{ID}/{collection}/)?{ID}"
    return _shaped(pattern, f"give the {noun}'s id or resource name, not its display name")


def id_of(resource: str) -> str:
    return resource.rpartition("/")[2]


class GoogleConfig(BaseConfig):
    resource_field: ClassVar[str]  # holds the resource name of the app or agent
    part_field: ClassVar[str]  # holds its deployment or environment
    api_version: ClassVar[str]

    url: Url  # left empty, it is Google's address for the resource's location
    key: Secret | None = None  # the JSON of a service account's key, or an access token
    default_credentials: bool = False  # those of the machine that the console runs on, in place of `key`
    headers: dict[str, Secret] = {}

    @staticmethod
    @abstractmethod
    def address_in(location: str) -> str: ...

    @classmethod
    def usual_address(cls, resource: str) -> str:
        found = re.match(_PARENT, resource.strip())
        return cls.address_in(found[1] if found else "global")

    @model_validator(mode="before")
    @classmethod
    def _with_usual_address(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.get("url"):
            return given | {"url": cls.usual_address(str(given.get(cls.resource_field, "")))}
        return given

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.default_credentials and not self.has_usual_address:
            raise ValueError(f"this server's own credentials are sent only to {self.usual_address(self.resource)}")
        part = getattr(self, self.part_field) or ""
        if "/" in part and part.split("/")[2:6] != self.resource.split("/")[2:]:  # a project has an id and a number
            raise ValueError(f"the {self.part_field} belongs to another {self.resource_field}")
        return self

    @property
    def resource(self) -> str:
        return str(getattr(self, self.resource_field))

    @property
    def part(self) -> str | None:
        """The resource name of the deployment or environment; `None` for the draft."""
        part = getattr(self, self.part_field)
        return f"{self.resource}/{self.part_field}s/{id_of(part)}" if part else None

    @property
    def has_usual_address(self) -> bool:
        return self.url == self.usual_address(self.resource)


class CxAgentStudioConfig(GoogleConfig):
    label = "CX Agent Studio"
    implementation = "evalconsole.engine.connectors.cx_agent_studio:CxAgentStudioConnector"
    resource_field, part_field, api_version = "app", "deployment", "v1"
    ways_out = {
        Capability.TOOL_FAKES: "swap them for the app's own: turn them off, and switch on the connector's “app_fakes”",
        Capability.TOOL_INTERCEPTS: _GIVE_THE_TOOL_FAKES,
    }

    type: Literal["cx-agent-studio"] = "cx-agent-studio"
    app: Annotated[str, _resource("apps", "app")]
    deployment: Annotated[str, _part("deployments", "deployment")] | None = None
    app_fakes: bool = False

    @staticmethod
    def address_in(location: str) -> str:
        return (
            f"https://ces.{location}.rep.googleapis.com" if location in {"us", "eu"} else "https://ces.googleapis.com"
        )

    @property
    def capabilities(self) -> frozenset[Capability]:
        return EVERY_INPUT | EVERY_STEP | {Capability.HISTORY, Capability.START_AGENT, Capability.AUDIO}


class DialogflowCxConfig(GoogleConfig):
    label = "Dialogflow CX"
    implementation = "evalconsole.engine.connectors.dialogflow_cx:DialogflowCxConnector"
    resource_field, part_field, api_version = "agent", "environment", "v3beta1"
    ways_out = {Capability.TOOL_INTERCEPTS: _GIVE_THE_TOOL_FAKES}

    type: Literal["dialogflow-cx"] = "dialogflow-cx"
    agent: Annotated[str, _resource("agents", "agent")]
    environment: Annotated[str, _part("environments", "environment")] | None = None
    language: Annotated[str, _shaped(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", "give a code such as en or de-CH")] = "en"
    disable_webhooks: bool = False
    allow_webhook_failures: bool = False  # otherwise a turn in which one fails is an error of the connection

    @staticmethod
    def address_in(location: str) -> str:
        return f"https://{'' if location == 'global' else f'{location}-'}dialogflow.googleapis.com"

    @property
    def capabilities(self) -> frozenset[Capability]:
        its_own = {Capability.START_AGENT, Capability.FLOWS, Capability.INTENTS, Capability.AUDIO}
        return (EVERY_INPUT - {Capability.IMAGE_INPUT}) | EVERY_STEP | its_own
