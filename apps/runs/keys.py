"""A run stores no model's key. It gets the present ones each time that it is taken up."""

from typing import Any

from pydantic import SecretStr

from apps.agents.credentials import agent_with_secrets_of, with_secrets_of
from apps.agents.model_connections.roles import model_from_environment
from apps.agents.models import ModelConnection
from apps.agents.speech import speech_server
from apps.agents.targets import Target
from apps.core.errors import RefusedError
from apps.runs.models import Run
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.run_setup import RunSetup

KEY_HOLDERS = ("judge", "agent_model", "user_model", "speech")


def without_keys(setup: RunSetup) -> RunSetup:
    """An empty key stays, to say that there was one."""
    keyed = {role: held for role in KEY_HOLDERS if (held := getattr(setup, role)) and held.key}
    return setup.model_copy(update={role: one.model_copy(update={"key": SecretStr("")}) for role, one in keyed.items()})


def with_keys(run: Run, *, every_role: bool = False) -> RunSetup:
    only_judges = not every_role and (run.is_imported or run.judged_from_id)
    keyed = {}
    for role in KEY_HOLDERS[:1] if only_judges else KEY_HOLDERS:
        if held := getattr(run.setup, role):
            keyed[role] = with_secrets_of(held, _present(role, held))
            if held.key is not None and keyed[role] is held:
                what = "speech server" if role == "speech" else f"model “{held.connection or held.model}”"
                raise RefusedError(
                    f"The {what} of this run has been deleted or has moved, or this process lacks its variables, so "
                    "there is no key for it. Set it up again and resume, or start a new run."
                )
    return run.setup.model_copy(update=keyed)


def agent_as_rotated(run: Run) -> AgentSpec:
    """With the present credentials of the run's own environment. Those of no other will do."""
    environment = run.agent.environments.filter(name=run.environment_name).first()
    if run.environment_name and not environment:
        return run.setup.agent
    return agent_with_secrets_of(run.setup.agent, Target(run.agent, environment=environment).spec)


def _present(role: str, held: Any) -> Any:
    if role == "speech":
        return speech_server()
    if held.connection:
        return ModelConnection.objects.filter(name=held.connection).values_list("config", flat=True).first()
    return model_from_environment()
