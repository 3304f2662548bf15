"""What a run must achieve for `run` to exit with 0."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import click

from evalconsole.cli.base import ERRORS, FAILED, Refusal
from evalconsole.engine.common.wording import counted

MET = 0
VERDICTS = {MET: "Met", FAILED: "Not met", ERRORS: "Undecided"}


@dataclass(frozen=True)
class Gate:
    name: str
    status: int
    reason: str  # holds no user's text

    @property
    def sentence(self) -> str:
        return f"{VERDICTS[self.status]}: {self.reason}"

    def as_json(self) -> dict[str, str]:
        return {"gate": self.name, "status": VERDICTS[self.status].lower().replace(" ", "_"), "reason": self.reason}


def parse_rate(text: str) -> Decimal:
    """A decimal, so that a run which is exactly at the limit meets it."""
    if found := re.fullmatch(r"([0-9]*\.?[0-9]+)(%?)", text.strip()):
        rate = Decimal(found[1]) / (100 if found[2] else 1)
        if 0 < rate <= 1:
            return rate
    raise click.BadParameter(f"“{text}” is not a rate above 0 and up to 1. Write it as 0.9 or as 90%.")


def no_baseline(agent_name: str) -> Refusal:
    return Refusal(
        f"“{agent_name}” has no completed run as its baseline, so nothing was started. "
        "Pin one on its page, or leave out --not-worse-than-baseline."
    )


def pass_rate_gate(run: dict[str, Any], least: Decimal) -> Gate:
    counts = run["counts"]
    total = sum(counts.values())
    reason = f"{counts['passed']:,} of {counted(total, 'result')} passed; at least {(least * 100).normalize():f}% must."
    if total - counts["failed"] < least * total:
        return Gate("min_pass_rate", FAILED, reason)
    if run["state"] != "completed":
        return Gate("min_pass_rate", ERRORS, f"{reason} The run is {run['state']}.")
    if counts["passed"] < least * total:
        return Gate("min_pass_rate", ERRORS, f"{reason} The {counted(counts['error'], 'error')} may have made the gap.")
    return Gate("min_pass_rate", MET, reason)


def baseline_gate(run: dict[str, Any], baseline_id: int, comparison: dict[str, Any] | None) -> Gate:
    """Stricter than the comparison's verdict, which a small suite could not make “worse” even by failing throughout."""
    baseline = f"the baseline, run {baseline_id}"
    if comparison is None:
        status, reason = ERRORS, f"the run could not be compared with {baseline}."
    elif regressed := len(comparison["regressed"]) - len(comparison["within_chance"]):
        status, reason = FAILED, f"{counted(regressed, 'test case')} regressed since {baseline}."
    elif comparison["verdict"] == "worse":
        status, reason = FAILED, f"the pass rate is lower than in {baseline}, beyond chance."
    elif errors := run["counts"]["error"]:
        status, reason = ERRORS, f"{counted(errors, 'error')} may hide a change since {baseline}."
    elif uncompared := len(comparison["uncompared"]):
        status, reason = ERRORS, f"{counted(uncompared, 'test case')} cannot be compared with {baseline}."
    else:
        status, reason = MET, f"the run is not worse than {baseline}."
        if unlucky := len(comparison["within_chance"]):
            reason += f" {counted(unlucky, 'flaky test case')} did not pass this time, which chance explains."
    return Gate("not_worse_than_baseline", status, reason)


def exit_status(counts: dict[str, int], gates: list[Gate]) -> int:
    """Without a gate, every result must pass."""
    statuses = {gate.status for gate in gates} or {counts["failed"] and FAILED, counts["error"] and ERRORS}
    return next((status for status in (FAILED, ERRORS) if status in statuses), MET)
