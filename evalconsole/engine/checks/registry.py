"""The metrics of a turn. Each registers itself, in any module of this package."""

import pkgutil
from collections.abc import Awaitable, Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from evalconsole.engine.checks.context import Scoring, together
from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.cases import Expectation, GoldenTurn
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.verdicts import Check


class Answer(NamedTuple):
    turn: Turn
    evidence: Evidence  # what the agent had been given
    planned: GoldenTurn = GoldenTurn()  # empty unless the case is a golden
    checked: list[Expectation] = []  # those of its expectations that are checks, and can be observed


Metric = Callable[[Any, Answer], Awaitable[list[Check]]]
M = TypeVar("M", bound=Metric)

_registered: list[tuple[int, type[Scoring], Metric]] = []


def metric(scope: type[Scoring] = Scoring, rank: int = 100) -> Callable[[M], M]:
    """`scope` is what it is called with: `Context` limits it to goldens. The lowest `rank` gives a result's reason."""

    def register(function: M) -> M:
        _registered.append((rank, scope, function))
        return function

    return register


@cache
def _metrics() -> list[tuple[int, type[Scoring], Metric]]:
    for module in pkgutil.iter_modules(import_module(__package__).__path__, f"{__package__}."):
        import_module(module.name)
    return sorted(_registered, key=lambda one: one[0])


async def check_turn(scoring: Scoring, answer: Answer) -> list[Check]:
    found = await together(check(scoring, answer) for _, scope, check in _metrics() if isinstance(scoring, scope))
    return [check for checks in found for check in checks]
