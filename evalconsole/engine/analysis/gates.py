"""What a run must achieve to pass. A run is given as `evalconsole run --json` prints it, and so is a comparison."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.records import Gates

MET, FAILED, ERRORS = 0, 1, 3  # as exit statuses
VERDICTS = {MET: "Met", FAILED: "Not met", ERRORS: "Undecided"}
ONLY_QUARANTINED = "Only quarantined test cases ran, so nothing is decided."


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


def pass_rate_gate(run: dict[str, Any], least: Decimal) -> Gate:
    counts = run["counts"]
    if not (total := sum(counts.values())):
        return Gate("min_pass_rate", ERRORS, "no result has a say.")
    reason = f"{counts['passed']:,} of {counted(total, 'result')} passed; at least {(least * 100).normalize():f}% must."
    if total - counts["failed"] < least * total:
        return Gate("min_pass_rate", FAILED, reason)
    if run["state"] != "completed":
        return Gate("min_pass_rate", ERRORS, f"{reason} The run is {run['state']}.")
    if counts["passed"] < least * total:
        return Gate("min_pass_rate", ERRORS, f"{reason} The {counted(counts['error'], 'error')} may have made the gap.")
    return Gate("min_pass_rate", MET, reason)


def baseline_gate(run: dict[str, Any], baseline_id: int | None, comparison: dict[str, Any] | None) -> Gate:
    """Stricter than the comparison's verdict, which a small suite could not make “worse” even by failing throughout."""
    baseline = f"the baseline, run {baseline_id}" if baseline_id else "its baseline, which is not here any more"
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


def gates_of(
    run: dict[str, Any], chosen: Gates, baseline_id: int | None, comparison: dict[str, Any] | None
) -> list[Gate]:
    """The rate is read as a decimal, so that a run which is exactly at the limit meets it."""
    gates = [pass_rate_gate(run, Decimal(str(chosen.min_pass_rate)))] if chosen.min_pass_rate else []
    return [*gates, baseline_gate(run, baseline_id, comparison)] if chosen.not_worse_than_baseline else gates


def exit_status(counts: dict[str, int], gates: list[Gate]) -> int:
    """Without a gate, every result must pass. There must be one that is not quarantined."""
    if not any(counts.values()):
        return ERRORS
    statuses = {gate.status for gate in gates} or {counts["failed"] and FAILED, counts["error"] and ERRORS}
    return next((status for status in (FAILED, ERRORS) if status in statuses), MET)
