"""What an agent's conversations are scored by, and how long they are kept."""

from collections.abc import Sequence
from hashlib import blake2b

from pydantic import Field

from apps.accounts.audit import audited
from apps.agents.model_connections.roles import model_chosen
from apps.agents.models import Agent
from apps.cases.models import SharedExpectation
from apps.cases.services import settings_of
from apps.conversations.services import conversations_lock
from apps.core.errors import RefusedError, StaleError
from apps.history.models import HistorySettings
from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.judges import judge_name
from evalconsole.engine.schema.reports.history import Criteria
from evalconsole.engine.schema.run_setup import AgentSetup, ModelConfig

LONGEST_RETENTION = 36_500
_JUDGED_BY = {"rules", "documents", "instructions", "global_instructions", "sub_agents"}


class Choices(Model):
    signs: bool = Field(default=True, description="Look for signs of trouble, such as a tool error.")
    rules: bool = Field(default=True, description="Check the agent's rules.")
    hallucination: bool = True
    handoffs_fail: bool = Field(default=True, description="Or a hand-off to a person is only worth a look.")
    people: list[Name] = Field(
        default=[], max_length=50, description="Further tools and hand-off targets that stand for a person."
    )
    sample_percent: int = Field(default=0, ge=0, le=100, description="Of new conversations, scored as they come.")
    retention_days: int | None = Field(
        default=None, ge=1, le=LONGEST_RETENTION, description="Counted from when a conversation was last stored."
    )


class Basis(Model):
    """All that decides a verdict, apart from the conversation."""

    setup: AgentSetup
    criteria: Criteria
    judge: ModelConfig | None

    @property
    def fingerprint(self) -> str:
        agent = self.setup.agent.model_dump_json(include=_JUDGED_BY)
        parts = [agent, self.criteria.model_dump_json(), judge_name(self.judge), judge_name(None)]
        return blake2b("\n".join(parts).encode(), digest_size=16).hexdigest()


def history_settings_of(agent: Agent) -> HistorySettings:
    return HistorySettings.objects.filter(agent=agent).first() or HistorySettings(agent=agent)


def expectations_of(settings: HistorySettings) -> list[SharedExpectation]:
    return list(settings.expectations.all()) if settings.pk else []


def basis_of(agent: Agent) -> Basis:
    """By the draft, and the judge of the agent's runs."""
    chosen = history_settings_of(agent)
    criteria = Criteria(
        signs=chosen.signs,
        rules=chosen.rules,
        hallucination=chosen.hallucination,
        handoffs_fail=chosen.handoffs_fail,
        people=chosen.people,
        expectations=[one.definition for one in expectations_of(chosen)],
    )
    judge = model_chosen(settings_of(agent).values.models.judge)
    return Basis(setup=AgentSetup(agent=agent.draft), criteria=criteria, judge=judge)


def history_settings_save(
    *, agent: Agent, choices: Choices, expectations: Sequence[SharedExpectation], revision: int
) -> None:
    if not (choices.signs or choices.rules or choices.hallucination or expectations):
        raise RefusedError("Choose at least one thing to score conversations by.")
    kept = f"Conversations are kept for {choices.retention_days:,} days." if choices.retention_days else ""
    with audited("Changed History's settings", agent, note=kept, lock=conversations_lock(agent.pk)):
        settings = history_settings_of(agent)
        if settings.revision != revision:
            raise StaleError("Someone else changed these settings while you were editing them.", settings.revision)
        for name in Choices.model_fields:
            setattr(settings, name, getattr(choices, name))
        settings.revision += 1
        settings.save()
        settings.expectations.set(expectations)
