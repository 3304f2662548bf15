"""Tags and filters that show runs, results and checks."""

from functools import lru_cache
from itertools import accumulate
from typing import Any

from django import template
from django.utils.html import format_html

from apps.core.templatetags.console import NOTHING, icon
from apps.runs.models import Result, Run, RunState, State
from apps.runs.views.badges import ADDITIONS, RUN_STATES, STATES, Badge
from apps.runs.views.calls import speech_rows
from apps.runs.views.check_rows import CheckRow
from evalconsole.engine.analysis.accepting.golden import is_wrong_wording
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.conversation import EndReason
from evalconsole.engine.schema.matchers import parse_matcher
from evalconsole.engine.schema.reports.records import Counts
from evalconsole.engine.schema.verdicts import Check

register = template.Library()
register.filter(speech_rows)

ENDINGS = {
    EndReason.COMPLETED: "Every step was done",
    EndReason.AGENT_ENDED: "The agent ended the session",
    EndReason.USER_ENDED: "The user was done",
    EndReason.TURN_LIMIT: "The turn limit was reached",
    EndReason.STEP_INCOMPLETE: "A step ran out of turns",
    EndReason.FAULT: "An error",
}


def _badge(look: Badge, label: str) -> str:
    return format_html('<span class="state tone-{}">{}{}</span>', look.tone, icon(look.icon), label)


def _label(state: int, skipped: int) -> str:
    label = STATES[State(state)].label
    return f"{label}, {counted(skipped, 'check')} skipped" if skipped and state == State.PASS else label


@register.simple_tag
def state_badge(state: int, skipped: int = 0) -> str:
    return _badge(STATES[State(state)], _label(state, skipped))


@register.simple_tag
def additions_badge(result: Result) -> str:
    return _badge(ADDITIONS, ADDITIONS.label) if result.passed_with_additions else ""


@register.simple_tag
def run_badge(run: Run) -> str:
    look = RUN_STATES[RunState(run.state)]
    return _badge(look, look.label)


@register.simple_tag
def status_icon(result: Result, current: Result | None = None) -> str:
    attributes, content = _icon_link(result.state, result.skipped_checks, result.run_id, result == current)
    return format_html('<a {} href="{}">{}</a>', attributes, link_to_cause(result), content)


@lru_cache  # a list has hundreds, of a few runs
def _icon_link(state: int, skipped: int, run_id: int, is_current: bool) -> tuple[str, str]:
    look = STATES[State(state)]
    attributes = format_html(
        'class="status-icon tone-{0}{1}" title="{2}" aria-label="{2}" aria-current="{3}"',
        look.tone,
        " hollow" if skipped and state == State.PASS else "",
        f"{_label(state, skipped)} in run {run_id}",
        "true" if is_current else "false",
    )
    return attributes, icon(look.icon)


@register.filter
def link_to_cause(result: Result, query: str = "") -> str:
    query = "&".join(filter(None, [query, f"turn={result.reason_turn}" if result.reason_turn else ""]))
    return result.get_absolute_url() + (f"?{query}" if query else "")


@register.filter
def hallucination_cell(result: Result | None) -> str:
    if not result or not result.decided:
        return NOTHING
    turns = result.hallucinations
    tag = "strong" if turns.found else "span"
    return format_html('<{0} class="text-nowrap" title="{1}">{2}</{0}>', tag, turns.sentence, turns.brief)


@register.filter
def metric(result: Result | None, name: str) -> float | None:
    value: float | None = getattr(result, name) if result else None
    return value


@register.filter
def ending_words(ending: EndReason) -> str:
    return ENDINGS[ending]


@register.filter
def expected_value(value: Json) -> str:
    matcher = parse_matcher(value)
    if matcher is None:
        return show(value)
    wording = {"contains": "contains ", "regexp": "matches ", "semantic": "means "}
    return "anything" if matcher.type == "ignore" else wording.get(matcher.type, "") + show(matcher.value)


@register.inclusion_tag("runs/tally.html")
def tally(counts: Counts, as_progress: bool = False) -> dict[str, Any]:
    widths = {
        "pass": counts.passed,
        "fail": counts.failed,
        "error": counts.error,
        "idle": counts.cancelled + counts.quarantined,
    }
    starts = accumulate(widths.values(), initial=0)
    return {
        "as_progress": as_progress,
        "counts": counts,
        "total": counts.total or 1,
        "parts": zip(widths, starts, widths.values(), strict=False),
    }


@register.inclusion_tag("runs/checks.html")
def checks_table(checks: list[Check], scale: str) -> dict[str, Any]:
    rows = [CheckRow(check, scale, checks) for check in checks]
    return {"rows": rows, "two_sided": any(row.sides for row in rows)}


@register.filter
def has_wrong_wording(checks: list[Check]) -> bool:
    return any(map(is_wrong_wording, checks))
