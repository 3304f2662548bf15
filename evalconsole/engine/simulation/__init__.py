"""Conversations that a simulated user holds: scenarios and simulations."""

from evalconsole.engine.judges.builtin.steps.wording import builtin_cannot_judge
from evalconsole.engine.simulation.base import BUILT_IN_USER

__all__ = ["BUILT_IN_USER", "builtin_cannot_judge"]
