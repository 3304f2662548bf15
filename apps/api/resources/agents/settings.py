from apps.agents.model_connections.roles import model_chosen
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.shapes import Revision, Shown
from apps.cases.services import settings_of, settings_save
from apps.core.database import storable
from evalconsole.engine.schema.settings import Settings


class RevisedSettings(Shown):
    revision: Revision
    values: Settings


@operation("GET", "agents/{agent_id}/settings/")
def get_settings(agent: Agent) -> RevisedSettings:
    """How the agent's test cases are run and scored."""
    return RevisedSettings.model_validate(settings_of(agent))


@operation("PUT", "agents/{agent_id}/settings/")
def replace_settings(agent: Agent, body: RevisedSettings) -> RevisedSettings:
    """What is left out takes its default."""
    present = settings_of(agent).values.models
    for role, choice in body.values.models:
        if choice and choice != getattr(present, role):
            model_chosen(storable(choice))  # refuses a name that no connection has
    settings_save(agent=agent, values=body.values, revision=body.revision)
    return get_settings(agent)
