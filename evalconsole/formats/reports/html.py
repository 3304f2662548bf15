"""The release report: one HTML page that needs nothing else: no scripts, no fonts, no account."""

import shutil
from contextlib import ExitStack
from functools import cache
from itertools import zip_longest
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from evalconsole.engine.analysis.release import release_of
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import counted, percent, shorten
from evalconsole.engine.schema.cases import Golden, Simulation
from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.rendering import quotes_of, render
from evalconsole.formats.cx_studio.runs.archive import Runs
from evalconsole.formats.registry import writes
from evalconsole.formats.reports.facts import result_facts, run_facts, thresholds, total
from evalconsole.formats.reports.table import said

_GROUPS = {"fail": "Failed", "error": "Errors", "cancelled": "Cancelled", "pending": "Not finished", "pass": "Passed"}
_GROUPS["quarantined"] = "Quarantined"
_METRICS = {
    "semantic_match": "Semantic match",
    "turn_tool_correctness": "Expected calls made",
    "call_tool_correctness": "Arguments correct",
    "conversation_expectations": "Conversation expectations",
    "user_goal": "User goal",
    "expectations": "Expectations met",
    "goals_achieved": "Goals achieved",
}


@writes("runs", "html", "Release report in HTML, to print or to send to someone with no account")
def write_run_report(runs: Runs, file: BinaryIO, back: str = "") -> None:
    """The verdict, then the results, folded. They wait for their place in temporary files, not in memory.

    `back` is the address of the run's page, if this is shown in the console.
    """
    parts, has_started = _parts(), False
    for run, results in runs:
        if not has_started:
            file.write(_bytes(parts.start(f"{run.name} · {run.setup.agent.name}", back)))
            has_started = True
        with ExitStack() as stack:
            waiting = {status: stack.enter_context(TemporaryFile()) for status in _GROUPS}
            counts = dict.fromkeys(_GROUPS, 0)
            for result in results:
                status = result.status.value if result.status else "pending"
                group = "quarantined" if result.quarantine and status in {"pass", "fail", "error"} else status
                counts[group] += 1
                waiting[group].write(_bytes(_result(run, result, status)))
            file.write(_bytes(_summary(run, sum(counts.values()))))
            for status in filter(counts.__getitem__, _GROUPS):
                file.write(_bytes(parts.group(_GROUPS[status], counts[status])))
                waiting[status].seek(0)
                shutil.copyfileobj(waiting[status], file)
                file.write(_bytes(parts.group_end()))
    file.write(_bytes(("" if has_started else str(parts.start("No runs", back))) + str(parts.end())))


@cache
def _parts() -> Any:
    environment = Environment(
        loader=PackageLoader("evalconsole.formats.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"said": said, "shown": _shown, "json": show, "rendered": render, "quotes": quotes_of}
    environment.filters |= {"counted": counted, "percent": percent, "shortened": shorten}
    return environment.get_template("parts.html").module


def _bytes(html: str) -> bytes:
    return html.replace("\0", "\ufffd").encode(errors="replace")


def _shown(value: Json) -> str:
    return value if isinstance(value, str) else show(value, indent=2)


def _summary(run: RunRecord, listed: int) -> str:
    settings, means = run.setup.settings, run.summary.metrics.model_dump(exclude_none=True)
    metrics = {
        label: f"{means[name]:.2f} of 4" if name == "semantic_match" else percent(means[name])
        for name, label in _METRICS.items()
        if name in means
    }
    if run.summary.hallucinations.checked:
        metrics["Hallucination"] = run.summary.hallucinations.sentence
    rules = thresholds(settings.goldens), thresholds(settings.simulated)
    parts, facts = _parts(), run_facts(run)
    first_screen = parts.overview(run, facts, run.release or release_of(run))
    return f"{first_screen}{parts.summary(run, facts, metrics, *rules, total(run.summary.spending), listed)}"


def _result(run: RunRecord, result: ResultRecord, status: str) -> str:
    case, verdict = result.case, result.verdict
    goals = list(zip(case.steps, result.conversation.steps, strict=False)) if isinstance(case, Simulation) else []
    overall = [check for check in verdict.overall if not (goals and check.kind is Kind.STEP)]
    turns = [(turn, checks or []) for turn, checks in zip_longest(result.conversation.turns, verdict.turns)]
    places = [(f"Turn {at + 1}", turn.inputs if turn else [], checks) for at, (turn, checks) in enumerate(turns)]
    problems = [
        (place, inputs, found)
        for place, inputs, checks in [*places, ("Whole conversation", [], overall)]
        if (found := list(filter(_is_a_problem, checks)))
    ]
    facts = result_facts(run, result)
    has_own_thresholds = isinstance(case, Golden) and bool(case.overrides.model_dump(exclude_none=True))
    return str(_parts().result(run, result, status, facts, has_own_thresholds, goals, problems, turns, overall))


def _is_a_problem(check: Check) -> bool:
    return check.counts and check.outcome in {Outcome.FAIL, Outcome.ERROR}
