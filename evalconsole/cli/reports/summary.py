"""A run in Markdown, for a pull request. The limits here keep it within the 65,536 characters of a GitHub comment."""

import re
from typing import Any
from urllib.parse import quote

from evalconsole.cli.reports.run_report import BLAMES, MOST_GROUPS, RunOutput, group_advice, group_size, one_line
from evalconsole.engine.analysis.gates import ERRORS, FAILED, MET, ONLY_QUARANTINED
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.records import Counts

MOST_CASES = 20
MOST_NAMES = 10
NAME_LENGTH = 100
TEXT_LENGTH = 250
HEADLINES = {MET: "✅ Passed", FAILED: "❌ Failed", ERRORS: "⚠️ Undecided"}


def summary_markdown(output: RunOutput) -> str:
    run = output.document
    counts = run["counts"]
    title = f"[Run {run['id']}]({quote(output.link, safe=':/%[]')})" if output.link else f"Run {run['id']}"
    where = f" in {_name(run['environment'])}" if run["environment"] else ""
    blocks = [
        f"## {HEADLINES[output.status]}: {_name(output.agent_name)}",
        f"{title} of {_name(run['version'])}{where}: **{Counts(**counts).brief}**.",
    ]
    if run["state"] != "completed":
        blocks.append(
            f"The run is {run['state']}; its unfinished results count as errors. {_code(output.pause_reason)}"
        )
    if any(run["quarantined"].values()):
        blocks.append(f"Quarantined, and deciding nothing: {Counts(**run['quarantined']).brief}.")
        blocks += [] if any(counts.values()) else [ONLY_QUARANTINED]
    if run["skipped_checks"]:
        blocks.append(f"Skipped, since the connector cannot observe them: {counted(run['skipped_checks'], 'check')}.")
    blocks.append("\n".join(f"- {gate.sentence}" for gate in output.gates))
    if comparison := run.get("comparison"):
        blocks += _comparison(comparison)
    if report := run.get("loss_report"):
        blocks += _issues(report)
    return "\n\n".join(filter(None, blocks + _problems(run["results"]) + _quarantined(run))) + "\n"


def _comparison(comparison: dict[str, Any]) -> list[str]:
    labels = {"regressed": "Regressed", "fixed": "Fixed", "edited": "Edited", "added": "New"}
    labels["uncompared"] = "Cannot be compared, and may be worse"
    lines = []
    for key, label in labels.items():
        if names := comparison[key]:
            rest = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
            lines.append(f"- {label}: {', '.join(map(_name, names[:MOST_NAMES]))}{rest}")
    lines += [f"- Warning: {_code(warning)}" for warning in comparison["warnings"]]
    return ["### Against the baseline", comparison["explanation"], "\n".join(lines)]


def _issues(report: dict[str, Any]) -> list[str]:
    lines = []
    for group in report["groups"][:MOST_GROUPS]:
        lines.append(f"- **{BLAMES[group['blame']]}**, {group_size(group)}: {_name(group['title'])}")
        lines += [f"  - {label}: {_code(text)}" for label, text in group_advice(group).items()]
    return ["### Issues", "\n".join(lines), _more(report["groups"], MOST_GROUPS)] if lines else []


def _problems(results: list[dict[str, Any]]) -> list[str]:
    """One entry for each test case and status, so that one case's repeats do not fill the list."""
    reasons: dict[tuple[str, str], list[str]] = {}
    for status, label in (("fail", "Failed"), ("error", "Error")):
        for result in results:
            if result["status"] == status and "quarantine" not in result:
                reasons.setdefault((label, result["case"]), []).append(result["reason"])
    lines = [
        f"- **{label}**{f' {len(texts):,} times' if texts[1:] else ''}: {_name(case)}\n  - {_code(texts[0] or '?')}"
        for (label, case), texts in list(reasons.items())[:MOST_CASES]
    ]
    return ["### Failures and errors", "\n".join(lines), _more(list(reasons), MOST_CASES)] if lines else []


def _quarantined(run: dict[str, Any]) -> list[str]:
    by_case: dict[str, list[dict[str, Any]]] = {}
    for result in run["results"]:
        if "quarantine" in result:
            by_case.setdefault(result["case"], []).append(result)
    lines = [
        f"- {_name(case)}, {sum(one['status'] == 'pass' for one in results):,} of {len(results):,} passed"
        f": {_name(results[0]['quarantine'])}"
        for case, results in list(by_case.items())[:MOST_NAMES]
    ]
    stable = ", ".join(map(_name, run["ready_for_release"][:MOST_NAMES]))
    ready = stable and f"Stable, and ready for release: {stable}"
    return ["### Quarantined", "\n".join(lines), _more(list(by_case), MOST_NAMES), ready] if lines else []


def _more(items: list[Any], shown: int) -> str:
    return f"… and {len(items) - shown:,} more." if len(items) > shown else ""


def _name(text: str) -> str:
    return _code(text, NAME_LENGTH)


def _code(text: str, length: int = TEXT_LENGTH) -> str:
    """A code span, since backslashes would not keep GitHub from linking an address or notifying an @name."""
    line = one_line(text, length).strip()
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    padding = " " if "`" in line else ""
    return line and f"{fence}{padding}{line}{padding}{fence}"
