"""Test cases that are limited to some environments."""

from apps.agents.models import DRAFT
from apps.agents.targets import Target
from apps.cases.models import TestCase
from apps.core.errors import RefusedError
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.execution.preflight import PreflightMessage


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
