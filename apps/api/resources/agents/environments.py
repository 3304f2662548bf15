from typing import Literal, Self

from pydantic import Field, SecretStr, TypeAdapter, field_validator, model_validator

from apps.agents.models import Agent, Environment, Headers
from apps.agents.services import environment_delete, environment_save
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.shapes import Id, Label, Page, Paging, Revision, Shown, Text, page_of
from evalconsole.engine.common.base import MASK, JsonObject, Name
from evalconsole.engine.schema.agents import Url


class NewEnvironment(Shown):
    name: Name
    version_id: Id | None = Field(default=None, description="Null: the draft.")
    modality: Literal["text", "audio"] = "text"
    channel: Label = ""
    model: Label = Field(default="", description="A hosted agent's model connection, in place of the version's.")
    url: Text = Field(default="", description="A remote agent's address, in place of the version's.")
    headers: Headers = Field(default={}, description="Sent to `url`. Their values are masked in replies.")
    variables: JsonObject = {}

    @field_validator("url")
    @classmethod
    def _is_empty_or_an_address(cls, url: str) -> str:
        return url and TypeAdapter(Url).validate_python(url)

    @model_validator(mode="after")
    def _headers_have_an_address(self) -> Self:
        if self.headers and not self.url:
            raise ValueError("headers need the `url` that they are sent to, which may be the agent's own")
        return self


class EnvironmentChange(NewEnvironment):
    revision: Revision


class EnvironmentRow(EnvironmentChange):
    id: int
    agent_id: int


@operation("GET", "agents/{agent_id}/environments/", tool=True)
def list_environments(agent: Agent, query: Paging) -> Page[EnvironmentRow]:
    """The agent's variants: each is a version with its own address or model, channel and variables."""
    return page_of(agent.environments.all(), query, EnvironmentRow.model_validate)


@operation("POST", "agents/{agent_id}/environments/", status=201)
def create_environment(agent: Agent, body: NewEnvironment) -> EnvironmentRow:
    return _saved(Environment(agent=agent), body)


@operation("GET", "environments/{environment_id}/")
def get_environment(environment: Environment) -> EnvironmentRow:
    return EnvironmentRow.model_validate(environment)


@operation("PUT", "environments/{environment_id}/")
def replace_environment(environment: Environment, body: EnvironmentChange) -> EnvironmentRow:
    """A masked header keeps its value while the address stays the same."""
    return _saved(environment, body)


@operation("DELETE", "environments/{environment_id}/")
def delete_environment(environment: Environment) -> None:
    environment_delete(environment=environment)


def _saved(environment: Environment, given: NewEnvironment) -> EnvironmentRow:
    kept = environment.headers if given.url == environment.url else {}
    headers = {name: _unmasked(name, value, kept) for name, value in given.headers.items()}
    for name, value in (dict(given) | {"headers": headers}).items():
        setattr(environment, name, value)
    environment_save(environment=environment)
    return get_environment(environment)


def _unmasked(name: str, value: SecretStr, kept: Headers) -> SecretStr:
    if value.get_secret_value() != MASK:
        return value
    if name not in kept:
        raise invalid([(("headers", name), "No value is stored for this header at this address. Give it again.")])
    return kept[name]
