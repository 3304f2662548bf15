"""Figures over many results."""

from collections.abc import Iterable, Sequence
from math import comb, sqrt
from statistics import NormalDist, fmean, quantiles
from typing import NamedTuple

from evalconsole.engine.schema.reports.records import Counts, Latency, Reliability

CONFIDENCE = 0.95


class Tally(NamedTuple):
    """One case's repeats. Errors say nothing about the agent, so no test for a change counts them."""

    passed: int = 0
    failed: int = 0
    errors: int = 0

    @property
    def decided(self) -> int:
        return self.passed + self.failed

    @property
    def rate(self) -> float:
        return self.passed / self.decided

    @property
    def flaky(self) -> bool:
        return bool(self.passed and self.failed)


def latency_of(seconds: Sequence[float]) -> Latency | None:
    """Percentiles by linear interpolation, so none lies outside what was measured."""
    if not seconds:
        return None
    cuts = quantiles(seconds, n=100, method="inclusive") if len(seconds) > 1 else [seconds[0]] * 99
    return Latency(median=cuts[49], p90=cuts[89], p99=cuts[98], turns=len(seconds))


def pass_rate_of(tallies: Iterable[Tally]) -> float:
    passed, failed, errors = map(sum, zip(*tallies, strict=True))
    return Counts(passed=passed, failed=failed, error=errors).pass_rate or 0


def reliability_of(by_case: Iterable[Sequence[Tally]]) -> Reliability | None:
    """Each case has a tally for each run. Only repeats within a run show flakiness: between runs, things change."""
    by_case = list(by_case)
    cases = [Tally(*map(sum, zip(*runs, strict=True))) for runs in by_case]
    if not any(case.decided for case in cases):
        return None
    rate = pass_rate_of(cases)
    low, high = _wilson(rate, _effective_size(cases, rate))
    repeated = [tally for runs in by_case for tally in runs if tally.decided > 1]
    k = min((tally.decided for tally in repeated), default=None)
    return Reliability(
        pass_rate=rate,
        low=low,
        high=high,
        k=k,
        pass_k=fmean(comb(tally.passed, k) / comb(tally.decided, k) for tally in repeated) if k else None,
        flaky_cases=sum(any(tally.flaky for tally in runs) for runs in by_case),
    )


def _effective_size(cases: list[Tally], rate: float) -> float:
    """Repeats of one case tend to agree, so they are worth between one result and their number."""
    results = sum(map(sum, cases))
    variance = sum((case.passed - rate * sum(case)) ** 2 for case in cases) / results**2
    if not variance:
        return len(cases)
    return min(max(rate * (1 - rate) / variance, len(cases)), results)


def _wilson(rate: float, size: float) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = rate + z**2 / (2 * size)
    margin = z * sqrt(rate * (1 - rate) / size + z**2 / (4 * size**2))
    scale = 1 + z**2 / size
    return min(max((centre - margin) / scale, 0), rate), max(min((centre + margin) / scale, 1), rate)


class Agreement(NamedTuple):
    """How often a judge said the first word and a reviewer the second."""

    pass_pass: int = 0
    pass_fail: int = 0  # false passes
    fail_pass: int = 0
    fail_fail: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def share(self) -> float:
        return (self.pass_pass + self.fail_fail) / self.total

    @property
    def false_pass_rate(self) -> float | None:
        """Of the judge's passes, the share that reviewers failed."""
        passes = self.pass_pass + self.pass_fail
        return self.pass_fail / passes if passes else None

    @property
    def kappa(self) -> float | None:
        """Cohen's: agreement beyond chance. Undefined while both have only ever said the same one thing."""
        judge, team = (self.pass_pass + self.pass_fail) / self.total, (self.pass_pass + self.fail_pass) / self.total
        chance = judge * team + (1 - judge) * (1 - team)
        return (self.share - chance) / (1 - chance) if chance < 1 else None
