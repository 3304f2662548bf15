"""The built-in judge: exact comparison of values, entailment models and a local language model. It needs no key."""

from evalconsole.engine.judges.builtin.judge import BuiltinJudge

__all__ = ["BuiltinJudge"]
