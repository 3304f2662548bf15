"""Test cases on offer: scenarios that a model suggests for an agent, and the probes."""

import asyncio

from apps.accounts.audit import emit
from apps.accounts.models import User
from apps.agents.model_connections.roles import consult, judge_options, model_chosen
from apps.agents.models import Agent
from apps.cases.models import TestCase
from apps.cases.services import cases_create, settings_of
from apps.core.errors import RefusedError
from evalconsole.engine.analysis.probes import probes_for
from evalconsole.engine.analysis.suggestions import suggest_locally, suggest_scenarios
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.judges import local_writer
from evalconsole.engine.schema.cases import Golden, Scenario
from evalconsole.engine.schema.model_config import ModelConfig


def helper_model(agent: Agent) -> ModelConfig | None:
    return model_chosen(settings_of(agent).values.models.helper)


def scenarios_suggested(agent: Agent) -> list[Scenario]:
    emit("Asked for scenario suggestions", agent)
    config = helper_model(agent)
    existing = list(agent.cases.order_by("-pk").values_list("definition", flat=True))
    if config:
        return consult(config, lambda model: suggest_scenarios(agent.draft, existing, model))
    if not (writer := local_writer(judge_options())):
        raise RefusedError("Suggestions need a language model. Connect one under Models.")
    try:
        return asyncio.run(suggest_locally(agent.draft, existing, writer))
    except (FaultError, BlockedError) as error:
        raise RefusedError(str(error)) from error


def probes_missing(agent: Agent) -> list[Golden]:
    probes = probes_for(agent.draft)
    present = set(agent.cases.filter(name__in=[probe.name for probe in probes]).values_list("name", flat=True))
    return [probe for probe in probes if probe.name not in present]


def probes_add(*, agent: Agent, user: User) -> list[TestCase]:
    if not (probes := probes_missing(agent)):
        raise RefusedError("This agent has every probe already.")
    return cases_create(agent=agent, definitions=probes, user=user, origin="Added as a probe")
