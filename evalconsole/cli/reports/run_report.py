"""What `run` has to tell at its end."""

from dataclasses import dataclass, field
from typing import Any

from evalconsole.engine.analysis.gates import Gate, exit_status
from evalconsole.engine.common.wording import counted, printable, shorten

MOST_GROUPS = 10
BLAMES = {"agent": "Agent's fault", "test": "Faulty test", "error": "Error"}


@dataclass
class RunOutput:
    agent_name: str
    document: dict[str, Any]  # what `--json` prints
    text: str
    pause_reason: str
    link: str | None
    gates: list[Gate] = field(default_factory=list)

    @property
    def status(self) -> int:
        return exit_status(self.document["counts"], self.gates)

    def as_json(self) -> dict[str, Any]:
        return self.document | ({"gates": [gate.as_json() for gate in self.gates]} if self.gates else {})

    def as_text(self) -> str:
        lines = [self.text]
        if report := self.document.get("loss_report"):
            lines += ["", *_issue_lines(report)]
        if comparison := self.document.get("comparison"):
            lines += ["", comparison["explanation"]]
            lines += [f"Regressed: {one_line(name, 200)}" for name in comparison["regressed"]]
            lines += [f"Cannot be compared: {one_line(name, 200)}" for name in comparison["uncompared"]]
        if self.gates:
            lines += ["", *(gate.sentence for gate in self.gates)]
        return "\n".join(lines)


def group_size(group: dict[str, Any]) -> str:
    cases = {example["case"] for example in group["examples"]}
    return f"{counted(len(group['examples']), 'result')} of {counted(len(cases), 'test case')}"


def group_advice(group: dict[str, Any]) -> dict[str, str]:
    if advice := group["advice"]:
        return {"Cause": advice["cause"], "Fix": advice["fix"]}
    return {"No advice": group["advice_error"]} if group["advice_error"] else {}


def one_line(text: str, length: int) -> str:
    """An agent's or a model's words must not steer the terminal."""
    return printable(shorten(text, length))


def _issue_lines(report: dict[str, Any]) -> list[str]:
    lines = [f"Issues: {report['summary']}"]
    for number, group in enumerate(report["groups"][:MOST_GROUPS], start=1):
        lines.append(f"{number:2}. {BLAMES[group['blame']]}, {group_size(group)}: {one_line(group['title'], 300)}")
        lines += [f"    {label}: {one_line(text, 1000)}" for label, text in group_advice(group).items()]
    if (more := len(report["groups"]) - MOST_GROUPS) > 0:
        lines.append(f"… and {more:,} more, which --json lists.")
    return lines
