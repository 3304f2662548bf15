"""Setting up the sample agent, its hosted twin, their test cases, the first runs and a history."""

import asyncio

from django.utils import timezone

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.services import AGENTS_LOCK, agent_create, draft_save, version_create
from apps.cases.models import CaseType
from apps.cases.services import cases_create
from apps.conversations.services import conversations_import
from apps.core.database import writing
from apps.history.configuring import Choices, history_settings_save
from apps.history.scoring import conversations_score
from apps.runs.choices import RunChoices
from apps.runs.services.planning import run_plan
from apps.runs.services.runs import run_start
from evalconsole.demo.agent import NAME, VERSION_NAMES, sample_agent
from evalconsole.demo.cases import sample_goldens, sample_scenarios, sample_simulations, sample_tables
from evalconsole.demo.history import sample_log
from evalconsole.demo.twin import sample_twin
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.cases import Case
from evalconsole.formats.logs.reading import read_conversation

REPEATS = 2


def demo_create(*, user: User) -> None:
    """Does nothing if the sample agent exists. The runs and scores are only queued: a worker really makes them."""
    existing = Agent.objects.filter(name=NAME)
    if existing.exists():
        return
    goldens, twin = asyncio.run(sample_goldens()), sample_twin()
    log = asyncio.run(sample_log(timezone.now()))
    with writing(lock=AGENTS_LOCK):
        if existing.exists():
            return
        agents = [agent_create(spec=sample_agent(1))]
        if not Agent.objects.filter(name=twin.name).exists():
            agents.append(agent_create(spec=twin))
        for agent in agents:
            cases_create(
                agent=agent, definitions=goldens, user=user, origin=f"Recorded from version {VERSION_NAMES[1]}"
            )
            written: list[Case] = [*sample_tables(), *sample_simulations(), *sample_scenarios()]
            cases_create(agent=agent, definitions=written, user=user, origin="Part of the demo")
        _run_each_release(agents[0], user)
        _add_history(agents[0], log, user)


def _add_history(agent: Agent, log: list[JsonObject], user: User) -> None:
    choices = Choices(hallucination=False)  # a doubtful claim would download the local model unasked
    history_settings_save(agent=agent, choices=choices, expectations=[], revision=0)
    conversations_import(agent=agent, conversations=map(read_conversation, log), user=user)
    conversations_score(agent=agent, conversations=agent.conversations.all())


def _run_each_release(agent: Agent, user: User) -> None:
    cases = agent.cases.filter(type=CaseType.GOLDEN)  # the others would download the local model unasked
    for release, name in VERSION_NAMES.items():
        draft_save(agent=agent, spec=sample_agent(release))
        version_create(agent=agent, name=name, user=user)
        choices = RunChoices(target=f"version:{name}", name=f"Release check {name}", repeats=REPEATS)
        run = run_start(plan=run_plan(agent=agent, cases=cases, choices=choices), user=user)
        agent.runs.filter(pk=run.pk).update(is_baseline=release == 1)
