"""What all the checks of one result share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from evalconsole.engine.checks.stated import NEEDS, REPORTS
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.connectors.base import Capability
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.settings import GoldenSettings
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome

Value = TypeVar("Value")


@dataclass(frozen=True)
class Scoring:
    capabilities: frozenset[Capability]
    skip_unobservable: bool
    judge: Judge
    language: str
    hallucination_counts: bool
    agent: AgentSpec

    def observes(self, expectation_type: str) -> bool:
        return expectation_type not in NEEDS or NEEDS[expectation_type] in self.capabilities

    def unobservable(self, check: Check, expectation_type: str) -> Check:
        cause = f"This agent's connector does not report {REPORTS[NEEDS[expectation_type]]}"
        if self.skip_unobservable:
            return check.model_copy(update={"outcome": Outcome.SKIPPED, "reason": f"{cause}, so this was skipped."})
        return errored(check, Fault(party=Party.CONNECTION, message=f"{cause}, so this could not be checked."))


@dataclass(frozen=True)
class Context(Scoring):
    golden: Golden
    settings: GoldenSettings  # with the case's overrides


def pending(kind: Kind, **fields: Any) -> Check:
    """A check before it is decided. It is an error until then, so that nothing can pass by default."""
    return Check(kind=kind, outcome=Outcome.ERROR, reason="", **fields)


def decided(check: Check, passed: bool, reason: str) -> Check:
    return check.model_copy(update={"outcome": Outcome.PASS if passed else Outcome.FAIL, "reason": reason})


def unscored(check: Check, reason: str) -> Check:
    return check.model_copy(update={"outcome": Outcome.UNSCORED, "reason": reason})


def errored(check: Check, fault: Fault) -> Check:
    return check.model_copy(update={"outcome": Outcome.ERROR, "reason": fault.message, "party": fault.party})


async def together(work: Iterable[Awaitable[Value]]) -> list[Value]:
    """Like `asyncio.gather`, but the first exception also stops the rest."""
    tasks = [asyncio.ensure_future(one) for one in work]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


async def read_through(size: int, compare: Callable[[], Value]) -> Value:
    """Reading long Markdown would stall the event loop, and with it other conversations' latency."""
    return compare() if size <= 5000 else await asyncio.to_thread(compare)
