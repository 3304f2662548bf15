"""Logistic regression, and the cascades that are made of it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from evalconsole.engine.judges.builtin.decisions import Ask, Cascade, Features, Linear, Margin

Array = NDArray[np.float64]
Labels = NDArray[np.bool_]

FOLDS = 5
MISSED = 0.02  # the share of a rare kind that one stage may rule out wrongly
_LEAST_ASKED = 60
_MOST_UNSURE = 0.38
_PENALTIES = (1, 4, 16)  # the one that predicts unseen samples best is taken

# The features that speak against a check's holding. All others speak for it.
AGAINST = {
    *("contradicted", "contradicts", "extra contradicts", "conflict", "facts changed"),
    *("any value missing", "values missing", "ids missing", "any name missing"),
    *("contradicted 1", "contradicted 2", "contradicted 3"),
    *("all contradicted", "tokens replaced", "overlap"),
    *("words lost", "words omitted", "words replaced", "length lost"),
    *("request differs", "refusal differs", "refusal added"),
    *("refuses", "any refuses", "asks", "still asks", "only courtesy"),
}


@dataclass
class Sample:
    """One question that the judge put to its weights, with the right answer."""

    features: Features
    ask: Ask
    holds: bool
    group: str  # samples of one group share a fold; the project's own examples have none
    is_for_local_model: bool = False  # it only helps to weigh that against the small models

    @cached_property
    def local_odds(self) -> float:
        return self.ask()


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


def balanced(labels: Labels) -> Array:
    """How much each sample counts, so that both labels count alike."""
    return np.asarray(0.5 / np.where(labels, labels.mean(), 1 - labels.mean()))


def logistic(inputs: Array, labels: Labels, shares: Array, penalty: float) -> Array:
    """The weights, then the bias, by Newton's method."""
    x, y = np.c_[inputs, np.ones(len(inputs))], labels
    ridge, weights = np.diag([penalty] * inputs.shape[1] + [1e-3]), np.zeros(x.shape[1])
    for _ in range(20):
        p = (1 + np.tanh(x @ weights / 2)) / 2
        curvature = (x.T * (shares * p * (1 - p))) @ x + ridge
        step = np.linalg.solve(curvature, x.T @ (shares * (p - y)) + ridge @ weights)
        weights -= step
        if abs(step).max() < 1e-4:
            break
    return weights


def linear(rows: Sequence[Features], labels: Labels, shares: Array, penalty: float = 1) -> Linear:
    """A feature whose weight points the wrong way has only been fitted to noise, and is left out."""
    names = list(rows[0])
    while True:
        inputs = np.array([[row[name] for name in names] for row in rows], float)
        centre, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.1)
        *scaled, bias = logistic((inputs - centre) / spread, labels, shares, penalty)
        strengths = [-weight if name in AGAINST else weight for name, weight in zip(names, scaled, strict=True)]
        if min(strengths, default=1) > 1e-3:
            weights = scaled / spread
            named = dict(zip(names, weights.round(3).tolist(), strict=True))
            return Linear(bias=round(bias - weights @ centre, 3), weights=named)
        del names[np.argmin(strengths)]


def margin(rows: Sequence[tuple[Features, bool]], doubt: tuple[float, float]) -> Margin:
    """`doubt` is narrowed where it would leave too many of these rows undecided."""
    names, labels = list(rows[0][0]), np.array([holds for _, holds in rows])
    inputs = np.array([[features[name] for name in names] for features, _ in rows])
    spread = inputs.std(axis=0)
    *scaled, bias = logistic(inputs / spread, labels, balanced(labels), penalty=1)
    weights = dict(zip(names, (scaled / spread).round(3).tolist(), strict=True))
    fitted = Linear(bias=round(bias, 3), weights=weights)
    if doubt[0] == doubt[1]:
        return Margin(linear=fitted, doubt=doubt)
    odds = np.array([fitted.odds(features) for features, _ in rows])
    narrowed = min(1.0, float(np.quantile(np.maximum(odds / doubt[0], odds / doubt[1]), _MOST_UNSURE)))
    low, high = (round(edge * narrowed, 2) for edge in doubt)
    return Margin(linear=fitted, doubt=(low, high))


def cascade(
    samples: Sequence[Sample], doubt: tuple[float, float], *, rare: bool = False, caution: float = 1
) -> Cascade:
    """The local model's weights are fitted to odds that the small models gave to samples which they had not seen.

    What is `rare` is weighed as often as it occurs, and the small models may only rule it out. To the local model,
    deciding wrongly that something holds costs `caution` times as much as the opposite mistake.
    """
    reserved = [sample for sample in samples if sample.is_for_local_model]
    samples = [sample for sample in samples if not sample.is_for_local_model]
    labels = np.array([sample.holds for sample in samples])
    shares = np.ones(len(labels)) if rare else balanced(labels)

    folds = [fold_of(sample.group or str(index)) for index, sample in enumerate(samples)]

    def small(left_out: int | None, penalty: float) -> Linear:
        kept = [index for index, fold in enumerate(folds) if fold != left_out]
        return linear([samples[index].features for index in kept], labels[kept], shares[kept], penalty)

    @cache
    def unseen(penalty: float) -> Array:
        fitted = [small(left_out, penalty) for left_out in range(FOLDS)]
        return np.array([fitted[fold].odds(sample.features) for sample, fold in zip(samples, folds, strict=True)])

    penalty = min(_PENALTIES, key=lambda one: shares @ np.logaddexp(0, np.where(labels, -1, 1) * unseen(one)))
    odds = unseen(penalty)
    if rare:
        doubt = (round(float(np.quantile(odds[labels], MISSED)), 2), doubt[1])
    if doubt[0] == doubt[1]:
        return Cascade(small=small(None, penalty), doubt=doubt, local=Linear(bias=0, weights={"small models": 1}))
    # The surest samples would only cost time, unless there are few.
    beyond = np.maximum(doubt[0] - odds, odds - doubt[1])
    enough = max((beyond < 0).sum() + (_LEAST_ASKED if rare else 0), _LEAST_ASKED)
    asked = sorted(np.argsort(beyond)[:enough])  # neighbours share their sources, which are then read once
    rows = [{"small models": odds[index], "local model": samples[index].local_odds} for index in asked]
    whole, held, counts = small(None, penalty), labels[asked], shares[asked]
    if reserved:  # together they count as much as the others
        rows += [{"small models": whole.odds(one.features), "local model": one.local_odds} for one in reserved]
        more = np.array([one.holds for one in reserved])
        held, counts = np.r_[held, more], np.r_[counts, balanced(more) * counts.sum() / len(more)]
    return Cascade(small=whole, doubt=doubt, local=linear(rows, held, counts * np.where(held, 1, caution)))
