"""Turns the models' scores into decisions, with the weights that `benchmarks/judge/fit.py` has fitted."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.verdicts import Stage

Features = dict[str, float]
Ask = Callable[[], float]  # the local model's log odds

WEIGHTS = Path(__file__).with_name("weights.json")


class Decision(NamedTuple):
    holds: bool
    stage: Stage


class Costly(NamedTuple):
    """A feature that takes a model's time, so it is measured only while it could change the decision."""

    measure: Callable[[], float]
    limit: float  # of its value, on both sides of 0


LazyFeatures = Mapping[str, float | Costly]


class Linear(Model):
    bias: float
    weights: Features

    def odds(self, features: Features) -> float:
        return self.bias + sum(weight * features[name] for name, weight in self.weights.items())


class Cascade(Model):
    """The small models decide where their log odds lie outside `doubt`. Inside, the local model's odds are added."""

    small: Linear
    doubt: tuple[float, float]
    local: Linear

    def decide(self, features: LazyFeatures, ask: Ask, *, in_doubt: bool = False) -> Decision:
        weighed = [(weight, features[name]) for name, weight in self.small.weights.items()]
        odds = self.small.bias + sum(weight * one for weight, one in weighed if not isinstance(one, Costly))
        unmeasured = [(weight, one) for weight, one in weighed if isinstance(one, Costly)]
        while True:
            play = sum(abs(weight) * one.limit for weight, one in unmeasured)
            if not in_doubt and not self.doubt[0] - play < odds < self.doubt[1] + play:
                return Decision(odds >= self.doubt[1], Stage.ENTAILMENT)
            if not unmeasured:
                break
            weight, costly = unmeasured.pop(0)
            odds += weight * costly.measure()
        return Decision(self.local.odds({"small models": odds, "local model": ask()}) > 0, Stage.LOCAL_MODEL)


class Margin(Model):
    """For one model alone. Inside `doubt`, nothing is decided."""

    linear: Linear
    doubt: tuple[float, float]

    def decide(self, features: Features) -> bool | None:
        odds = self.linear.odds(features)
        return None if self.doubt[0] < odds < self.doubt[1] else odds >= self.doubt[1]


class Weights(Model):
    kinds: dict[str, list[float]]  # of sentence: a weight for each part of its vector, then the bias
    unlike: dict[str, float]  # the log odds below which a sentence is surely not of a harmful kind
    cascades: dict[str, Cascade]
    margins: dict[str, Margin] = {}

    def decide(self, question: str, features: LazyFeatures, ask: Ask, *, in_doubt: bool = False) -> Decision:
        return self.cascades[question].decide(features, ask, in_doubt=in_doubt)


@cache
def fitted() -> Weights:
    return Weights.model_validate(json.loads(WEIGHTS.read_text()))
