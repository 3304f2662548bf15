"""The parts of a `scenarioResult` that a `goldenResult` does not have. This is a released format."""

from evalconsole.engine.schema.cases import Scenario, Simulation
from evalconsole.engine.schema.records import ResultRecord
from evalconsole.engine.schema.verdicts import Status
from evalconsole.formats.cx_studio.evaluations.scenario import fact_of, milestone_of
from evalconsole.formats.cx_studio.slots import OURS, Slot, Tree, join, split

_STEP = (
    Slot("status", "status", {"complete": "COMPLETED", "incomplete": "IN_PROGRESS", "not_attempted": "NOT_STARTED"}),
    Slot("justification", "justification"),
)
_HALLUCINATION = "hallucinationResult"


def scenario_result(result: ResultRecord, turns: list[Tree]) -> Tree:
    case = result.case
    content: Tree = {"task": case.goal if isinstance(case, Scenario) else case.name}
    if isinstance(case, Scenario) and case.facts:
        content["userFacts"] = [fact_of(fact).to_json() for fact in case.facts]
    if result.status in {Status.PASS, Status.FAIL}:
        content["taskCompleted"] = result.status is Status.PASS
    steps = case.steps if isinstance(case, Simulation) else []
    for position, outcome in enumerate(result.conversation.steps):
        resource, ours = split(outcome.model_dump(mode="json", exclude_defaults=True), _STEP)
        milestone = {"milestone": milestone_of(steps[position]).to_json()} if position < len(steps) else {}
        content.setdefault("milestoneResults", []).append(
            {**milestone, "status": "IN_PROGRESS", **resource, OURS: ours}
        )
    for number, turn in enumerate(turns, start=1):
        if check := turn.pop(_HALLUCINATION, None):
            check[OURS]["turn"] = number
            content.setdefault(_HALLUCINATION, []).append(check)
    return {**content, OURS: {"turns": turns}}


def steps_and_turns(content: Tree) -> tuple[list[Tree], list[Tree]]:
    turns = content[OURS]["turns"]
    for check in content.get(_HALLUCINATION, []):
        turns[check[OURS].pop("turn") - 1][_HALLUCINATION] = check
    return [join(step, _STEP) for step in content.get("milestoneResults", [])], turns
