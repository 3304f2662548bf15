"""What a run or a chat talks to: the draft, a version or an environment."""

from dataclasses import dataclass

from apps.agents.credentials import OWN_CREDENTIALS, SECRET_FIELDS, agent_with_secrets_of
from apps.agents.model_connections.roles import model_chosen
from apps.agents.models import DRAFT, Agent, Environment, Version
from apps.core.errors import RefusedError
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig
from evalconsole.engine.schema.run_setup import AgentSetup

DRAFT_KEY = "draft"

Choices = list[tuple[str, str | list[tuple[str, str]]]]


@dataclass(frozen=True)
class Target:
    agent: Agent
    version: Version | None = None
    environment: Environment | None = None

    @classmethod
    def of(cls, agent: Agent, key: str) -> "Target":
        """From one of the keys of `target_choices`."""
        kind, _, name = key.partition(":")
        if key == DRAFT_KEY:
            return cls(agent)
        if kind == "version" and (version := agent.versions.filter(name=name).first()):
            return cls(agent, version)
        if kind == "environment" and (environment := agent.environments.filter(name=name).first()):
            return cls(agent, environment.version, environment)
        raise RefusedError(f"“{agent}” has no {kind} named “{name}”.")

    @property
    def version_name(self) -> str:
        return self.version.name if self.version else DRAFT

    @property
    def environment_name(self) -> str:
        return self.environment.name if self.environment else ""

    @property
    def spec(self) -> AgentSpec:
        """A version is frozen, apart from its credentials, which are the draft's present ones."""
        spec = agent_with_secrets_of(self.version.spec, self.agent.draft) if self.version else self.agent.draft
        return _at_address(spec, self.environment or Environment())

    def setup(self) -> AgentSetup:
        spec, environment = self.spec, self.environment or Environment()
        model = None
        if isinstance(spec.connector, HostedConfig):
            model = model_chosen(environment.model or spec.connector.model)
            if model is None:
                raise RefusedError(
                    f"“{self.agent}” runs on a language model, and none is connected. Add one under Models, "
                    "or set EVALCONSOLE_MODEL and EVALCONSOLE_MODEL_URL."
                )
        return AgentSetup.model_validate(
            {
                "agent": spec,
                "agent_model": model,
                "modality": environment.modality,
                "channel": environment.channel,
                "variables": environment.variables,
            }
        )


def target_choices(agent: Agent) -> Choices:
    groups = {
        "environment": list(agent.environments.values_list("name", flat=True)),
        "version": list(agent.versions.values_list("name", flat=True)),
    }
    choices: Choices = [(DRAFT_KEY, DRAFT)]
    for kind, names in groups.items():
        if names:
            choices.append((f"{kind.capitalize()}s", [(f"{kind}:{name}", name) for name in names]))
    return choices


def _at_address(spec: AgentSpec, environment: Environment) -> AgentSpec:
    """A secret goes only to the address that it was saved with, so another address gets none of the agent's."""
    connector = spec.connector
    is_moved = environment.url not in {"", getattr(connector, "url", environment.url)}
    moved: dict[str, object] = {"headers": environment.headers} if environment.headers else {}
    if is_moved:
        moved = dict.fromkeys(SECRET_FIELDS) | {"url": environment.url, "headers": environment.headers}
        moved[OWN_CREDENTIALS] = False
    update = {name: value for name, value in moved.items() if name in type(connector).model_fields}
    return spec.model_copy(update={"connector": connector.model_copy(update=update)})
