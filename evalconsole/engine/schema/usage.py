"""Tokens and cost, by the role that a model played."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from evalconsole.engine.common.base import Model

Role = Literal["agent", "user", "judge", "helper"]


class Spent(Model):
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None  # in the currency of the model's prices; `None` where it has none

    def __add__(self, other: "Spent") -> "Spent":
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Spent(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=sum(costs) if costs else None,
        )


Spending = dict[Role, Spent]

_spending: ContextVar[Spending | None] = ContextVar("spending", default=None)


@contextmanager
def metering(spending: Spending) -> Iterator[None]:
    """Add to `spending` every model call of this block, and of the tasks that it starts."""
    token = _spending.set(spending)
    try:
        yield
    finally:
        _spending.reset(token)


def record(role: Role, spent: Spent) -> None:
    if (spending := _spending.get()) is not None:
        spending[role] = spending.get(role, Spent()) + spent
