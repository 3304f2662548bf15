"""Compares what an agent did with what a test case expects."""

from evalconsole.engine.checks.cases.golden import score_golden

__all__ = ["score_golden"]
