"""What a run would do, and whether it can be done, before anything is stored."""

import random
from collections import Counter
from dataclasses import dataclass
from math import ceil
from zoneinfo import ZoneInfo

from django.conf import settings as site
from django.db.models import QuerySet
from django.utils import timezone

from apps.agents.model_connections.roles import model_chosen
from apps.agents.models import DRAFT, Agent
from apps.agents.speech import speech_server
from apps.agents.targets import Target
from apps.cases.models import CaseType, TestCase
from apps.cases.personas import personas_named, personas_to_draw
from apps.cases.services import settings_of
from apps.core.errors import RefusedError
from apps.runs.choices import RunChoices
from apps.runs.models import Run, RunState, State
from apps.runs.recordings import keeps_recordings
from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.execution.audio_preflight import audio_notices
from evalconsole.engine.execution.preflight import PreflightMessage, preflight, with_tools_held_back
from evalconsole.engine.execution.simulation.users import needs_a_model
from evalconsole.engine.schema.agents import McpAction
from evalconsole.engine.schema.capabilities import Capability
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay
from evalconsole.engine.text.placeholders import filled

SIMULATED_REPEATS = 5
SECONDS_TO_PLAY, SECONDS_TO_JUDGE = 25, 15  # one conversation, for the local model; see docs/benchmarks.md


@dataclass(frozen=True, kw_only=True)
class RunPlan:
    target: Target
    choices: RunChoices
    cases: list[TestCase]
    copies: dict[int, list[Case]]  # by case: one for each row of its table, with the placeholders filled in
    setup: RunSetup
    notices: list[PreflightMessage]
    baseline: Run | None = None  # for its gate, taken now so that pinning another one meanwhile changes nothing
    personas: list[Persona]  # those that were chosen, or else those to draw from; none if nobody would play them

    def personas_for(self, case: TestCase) -> list[Persona | None]:
        """One entry for each of the case's results."""
        if self._is_crossed(case):
            return [persona for persona in self.personas for _ in range(self._repeats(case))]
        if case.type == CaseType.GOLDEN or not self.setup.user_model:
            return [None] * self._repeats(case)
        return [*random.Random(f"{self.choices.seed} {case.name}").choices(self.personas, k=self._repeats(case))]

    def results_for(self, case: TestCase) -> int:
        return self._repeats(case) * (len(self.personas) if self._is_crossed(case) else 1)

    def _is_crossed(self, case: TestCase) -> bool:
        """In audio, a chosen persona lends its voice even to a golden or the built-in user."""
        can_have_one = case.type != CaseType.GOLDEN or self.setup.modality == "audio"
        return can_have_one and bool(self.choices.personas and self.personas)

    def _repeats(self, case: TestCase) -> int:
        """The local model is slow, and says the same each time."""
        once = case.type == CaseType.GOLDEN or (case.type == CaseType.SCENARIO and not self.setup.user_model)
        return self.choices.repeats or (1 if once else SIMULATED_REPEATS)

    def about_the_local_model(self) -> list[PreflightMessage]:
        played = judged = 0
        for case in self.cases if site.LOCAL_MODEL else []:
            definition, results = case.definition, self.results_for(case) * len(self.copies[case.pk])
            persona = self.personas[0] if self._is_crossed(case) else None
            if not self.setup.user_model and not isinstance(definition, Golden) and needs_a_model(definition, persona):
                played += results
            elif not self.setup.judge and (case.type == CaseType.SCENARIO or definition.judged_expectations):
                judged += results
        if not played + judged:
            return []
        roles = " and ".join(
            role for role, count in (("play the user", played), ("judge", not self.setup.judge)) if count
        )
        minutes = ceil((played * SECONDS_TO_PLAY + judged * SECONDS_TO_JUDGE) / 60)
        message = (
            f"The local model will {roles} in {counted(played + judged, 'conversation')}. Allow about "
            f"{counted(minutes, 'minute')} on two cores, and 5 GB of download the first time. "
            "A hosted model is faster and better."
        )
        return [PreflightMessage(level="info", message=message, needs_model=True)]

    @property
    def result_count(self) -> int:
        return sum(self.results_for(case) * len(self.copies[case.pk]) for case in self.cases)

    @property
    def refusals(self) -> list[PreflightMessage]:
        levels = {"refusal"} if self.setup.skip_unobservable else {"refusal", "unobservable"}
        return [notice for notice in self.notices if notice.level in levels]


def run_plan(*, agent: Agent, cases: QuerySet[TestCase], choices: RunChoices, target: Target | None = None) -> RunPlan:
    """A `target` takes the place of the one that the choices name."""
    loaded = list(cases.order_by("pk"))
    if not loaded:
        raise RefusedError("No test case is selected.")
    target = target or Target.of(agent, choices.target)
    loaded, left_out = cases_for(target, loaded)
    setup = _setup(target, choices, simulated=any(case.type != CaseType.GOLDEN for case in loaded))
    personas = personas_named(agent, choices.personas) if choices.personas else personas_to_draw(agent)
    if not (setup.user_model or (choices.personas and (site.LOCAL_MODEL or setup.modality == "audio"))):
        personas = []
    languages = {case.definition.language for case in loaded}
    copies = _copies(loaded, setup)
    plan = RunPlan(
        copies=copies,
        target=target,
        choices=choices,
        cases=loaded,
        setup=setup,
        notices=[
            *preflight((one for some in copies.values() for one in some), setup, local_model=site.LOCAL_MODEL),
            *audio_notices(setup, personas, languages),
            *left_out,
            *_about_quarantine(loaded),
        ],
        baseline=baseline_for_gate(agent) if choices.not_worse_than_baseline else None,
        personas=personas,
    )
    plan.notices.extend(plan.about_the_local_model())
    if (count := plan.result_count) > limits.RESULTS_PER_RUN:
        raise RefusedError(f"That makes {count:,} results; a run holds {limits.RESULTS_PER_RUN:,} at most.")
    return plan


def _copies(cases: list[TestCase], setup: RunSetup) -> dict[int, list[Case]]:
    """The date is taken once, so that a run that passes midnight still has one."""
    today, copies = timezone.localdate(timezone=ZoneInfo(setup.agent.time_zone)), {}
    if (
        count := sum(len(case.definition.table.rows) for case in cases if case.definition.table)
    ) > limits.RESULTS_PER_RUN:
        raise RefusedError(f"The data tables have {count:,} rows; a run holds {limits.RESULTS_PER_RUN:,} at most.")
    for case in cases:
        try:
            copies[case.pk] = filled(case.definition, setup.agent, setup.variables, today)
        except ValueError as error:
            raise RefusedError(f"“{case}” cannot be run. {error}") from None
    [(name, times)] = Counter(one.name for some in copies.values() for one in some).most_common(1)
    if times > 1:
        raise RefusedError(f"A row of a data table and a test case are both named “{name}”. Rename one of them.")
    return copies


def baseline_for_gate(agent: Agent) -> Run:
    if baseline := agent.runs.filter(is_baseline=True, state=RunState.COMPLETED).only("agent", "name").first():
        return baseline
    raise RefusedError(
        f"“{agent}” has no completed run as its baseline, so nothing was started. "
        "Pin one on its page, or leave out that gate (--not-worse-than-baseline)."
    )


def _about_quarantine(cases: list[TestCase]) -> list[PreflightMessage]:
    quarantined = [case for case in cases if case.quarantine]
    if len(quarantined) == len(cases):
        return [PreflightMessage(level="warning", message="Only quarantined test cases run, so this run cannot pass.")]
    message = f"Quarantined, so run but deciding nothing: {_named(quarantined)}."
    return [PreflightMessage(level="info", message=message)] if quarantined else []


def _setup(target: Target, choices: RunChoices, *, simulated: bool) -> RunSetup:
    settings = settings_of(target.agent).values.model_copy(deep=True)
    settings.goldens.replay = choices.replay or default_replay(target)
    if choices.tool_fakes is not None:
        settings.goldens.tool_fakes = settings.simulated.tool_fakes = choices.tool_fakes
    surroundings = target.setup()
    surroundings.agent = surroundings.agent.tested_as(target.agent.draft)
    surroundings.variables |= choices.variables
    if choices.modality:
        surroundings.modality = "text" if choices.modality == "text" else "audio"
    if surroundings.modality == "audio":
        surroundings.speech, surroundings.telephone = speech_server(), choices.modality == "telephone"
        settings.audio.keep_recordings = keeps_recordings(target.agent)
    setup = RunSetup(
        **dict(surroundings),
        settings=settings,
        skip_unobservable=choices.skip_unobservable,
        judge=model_chosen(settings.models.judge),
        user_model=model_chosen(settings.models.simulated_user) if simulated else None,
    )
    if choices.tool_fakes is not None or (settings.goldens.tool_fakes and settings.simulated.tool_fakes):
        return setup
    if any(tool.may_change_things and isinstance(tool.action, McpAction) for tool in setup.agent.tools):
        from apps.agents.remote.calling import with_read_only_hints  # slow to load

        setup.agent = with_read_only_hints(setup.agent)
    return with_tools_held_back(setup)


def default_replay(target: Target) -> Replay:
    """The setting, unless the connector cannot do that."""
    can_be_stable = Capability.HISTORY in target.spec.connector.capabilities
    return settings_of(target.agent).values.goldens.replay if can_be_stable else Replay.NAIVE


def cases_for(target: Target, cases: list[TestCase]) -> tuple[list[TestCase], list[PreflightMessage]]:
    """Those that run in the target's environment, and a word on the others."""
    here = target.environment_name or DRAFT
    elsewhere = [case for case in cases if here not in (case.definition.environments or [here])]
    if not elsewhere:
        return cases, []
    if len(elsewhere) == len(cases):
        wanted = list(dict.fromkeys(name for case in cases for name in case.definition.environments))
        raise RefusedError(f"None of these test cases runs in “{here}”: they are limited to {listed(wanted, most=5)}.")
    notices = [
        PreflightMessage(level="info", message=f"Left out, as limited to other environments: {_named(elsewhere)}.")
    ]
    existing = {DRAFT, *target.agent.environments.values_list("name", flat=True)}
    if stranded := [case for case in elsewhere if existing.isdisjoint(case.definition.environments)]:
        message = f"No run can include {_named(stranded)}: the agent has none of the environments named there."
        notices.insert(0, PreflightMessage(level="warning", message=message))
    left_out = {case.pk for case in elsewhere}
    return [case for case in cases if case.pk not in left_out], notices


def _named(cases: list[TestCase]) -> str:
    return f"{counted(len(cases), 'test case')} ({listed([case.name for case in cases], most=3)})"


def repetition_of(run: Run, *, only_failed: bool) -> tuple[QuerySet[TestCase], RunChoices]:
    """The cases and choices that run it again, with the same random personas."""
    results = run.results.filter(state=State.FAIL) if only_failed else run.results.all()
    if only_failed and not results.exists():
        raise RefusedError(f"Nothing failed in {run}.")
    cases = run.agent.cases.filter(pk__in=results.values("case"))
    if not cases.exists():
        raise RefusedError("Those test cases have been deleted.")
    renewed = {"name": "", "build_label": "", "replay": run.setup.settings.goldens.replay}
    return cases, run.choices.model_copy(update=renewed)
