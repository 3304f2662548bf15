"""Scenarios that the helper's model suggests for an agent."""

from apps.accounts.audit import emit
from apps.agents.model_connections.roles import consult, model_chosen
from apps.agents.models import Agent
from apps.cases.services import settings_of
from apps.core.errors import RefusedError
from evalconsole.engine.analysis.suggestions import suggest_scenarios
from evalconsole.engine.schema.cases import Scenario
from evalconsole.engine.schema.model_config import ModelConfig


def helper_model(agent: Agent) -> ModelConfig | None:
    return model_chosen(settings_of(agent).values.models.helper)


def scenarios_suggested(agent: Agent) -> list[Scenario]:
    emit("Asked for scenario suggestions", agent)
    config = helper_model(agent)
    if config is None:
        raise RefusedError("Suggestions need a language model. Connect one under Models.")
    existing = list(agent.cases.order_by("-pk").values_list("definition", flat=True))
    return consult(config, lambda model: suggest_scenarios(agent.draft, existing, model))
