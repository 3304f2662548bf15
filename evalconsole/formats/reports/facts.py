"""How a run and its results were made, in the words that every table and report uses."""

from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.engine.schema.settings import GoldenSettings, SimulatedSettings
from evalconsole.engine.schema.usage import Spending, Spent
from evalconsole.engine.schema.verdicts import Status

RUN_FACTS = ("run_id", "agent", "version", "environment", "build", "started_by", "started_at", "run_judge", "skips")
RESULT_FACTS = (
    *("case_type", "case_revision", "persona", "simulated_user", "ending", "review"),
    *("thresholds", "replay", "tool_fakes", "quarantine"),
)


def run_facts(run: RunRecord) -> dict[str, str]:
    skipped = f"{run.summary.skipped_checks:,} skipped"
    values = (
        *(str(run.id), run.setup.agent.name, run.version, run.environment or "Default", run.build_label),
        *(run.started_by, run.created_at.isoformat(timespec="seconds"), run.judge),
        f"allowed, {skipped}" if run.setup.skip_unobservable else skipped,
    )
    return dict(zip(RUN_FACTS, values, strict=True))


def result_facts(run: RunRecord, result: ResultRecord) -> dict[str, str]:
    case, conversation, settings = result.case, result.conversation, run.setup.settings
    in_force = settings.goldens.overridden_by(case.overrides) if isinstance(case, Golden) else settings.simulated
    was_held = conversation.turns or (result.status is Status.PASS and not result.review)
    values = (
        *(case.type, str(result.case_revision), conversation.persona.name if conversation.persona else ""),
        *(conversation.simulated_user or "", conversation.ending.value if was_held else "", _review(result)),
        thresholds(in_force),
        in_force.replay.value if isinstance(in_force, GoldenSettings) else "",
        "on" if in_force.tool_fakes else "off",
        result.quarantine,
    )
    return dict(zip(RESULT_FACTS, values, strict=True))


def thresholds(settings: GoldenSettings | SimulatedSettings) -> str:
    def counts(what: str, does: bool) -> str:
        return f"{what} {'counted' if does else 'not counted'}"

    hallucination = counts("hallucination", settings.hallucination_counts)
    if isinstance(settings, SimulatedSettings):
        goal = counts("user goal", settings.goal_counts)
        return "; ".join([goal, counts("expectations", settings.expectations_count), hallucination])
    parts = [
        f"semantic match ≥ {settings.semantic_match}",
        f"calls made ≥ {settings.turn_tool_correctness:g}",
        f"arguments ≥ {settings.call_tool_correctness:g}",
        f"unexpected calls {'fail' if settings.unexpected_calls_fail else 'allowed'}",
    ]
    return "; ".join([*parts, hallucination, counts("variables", settings.check_variables)])


def total(spending: Spending) -> Spent:
    return sum(spending.values(), Spent())


def _review(result: ResultRecord) -> str:
    if (review := result.review) is None:
        return ""
    verdicts = f"{review.status} by {review.author} (the checks gave {result.verdict.status.value})"
    return f"{verdicts}: {review.comment}" if review.comment else verdicts
