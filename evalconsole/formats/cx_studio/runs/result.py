"""A result as an EvaluationResult. This is a released format."""

from itertools import zip_longest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.schema.cases import Golden, Scenario, Simulation
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.reports.records import ResultRecord
from evalconsole.engine.schema.verdicts import Check, Kind, Status
from evalconsole.formats.cx_studio.evaluations.file import read_own_evaluation
from evalconsole.formats.cx_studio.evaluations.parts import rest_of
from evalconsole.formats.cx_studio.evaluations.scenario import fact_of, milestone_of
from evalconsole.formats.cx_studio.evaluations.writer import evaluation_of
from evalconsole.formats.cx_studio.runs.check import check_record, check_resource
from evalconsole.formats.cx_studio.slots import OURS, Slot, Tree, find, join, put, split
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.validation import validate
from evalconsole.formats.parsing.yaml_loading import KeyPath

_VERDICTS = {"pass": "PASS", "fail": "FAIL"}
_ENDS = {"error": "ERROR", "cancelled": "CANCELLED"}
_PERSONA = (
    Slot("conversation.persona.name", "persona.displayName"),
    Slot("conversation.persona.personality", "persona.personality"),
    Slot("conversation.persona.context", "persona.description"),
)
_SLOTS = (
    Slot("id", "name"),
    Slot("status", "evaluationStatus", _VERDICTS),
    Slot("status", "executionState", _ENDS),
    *_PERSONA,
)
_ERROR_TYPES: dict[Party | None, str] = {
    Party.JUDGE: "METRIC_CALCULATION_FAILURE",
    Party.SIMULATED_USER: "USER_SIMULATION_FAILURE",
}
_ONCE_A_TURN = {Kind.TOOLS: "overallToolInvocationResult", Kind.HALLUCINATION: "hallucinationResult"}
_LISTED = {Kind.JUDGED: "evaluationExpectationResults", Kind.EXPECTATION: "expectationOutcomes"}
_USER_GOAL = "userGoalSatisfactionResult"
_OTHER_CHECKS = f"{OURS}.conversation_checks"


_STEP = (
    Slot("status", "status", {"complete": "COMPLETED", "incomplete": "IN_PROGRESS", "not_attempted": "NOT_STARTED"}),
    Slot("justification", "justification"),
)
_HALLUCINATION = "hallucinationResult"


def result_resource(result: ResultRecord, run_id: int) -> Tree:
    verdict, conversation, is_golden = result.verdict, result.conversation, isinstance(result.case, Golden)
    turns = [_turn_resource(*pair) for pair in zip_longest(conversation.turns, verdict.turns)]
    content: Tree = {"turnReplayResults": turns} if is_golden else scenario_result(result, turns)
    others = []
    for position, check in enumerate(verdict.overall):
        if key := _LISTED.get(check.kind):
            content.setdefault(key, []).append(_placed(check, None, position))
        elif check.kind is Kind.USER_GOAL and _USER_GOAL not in content:
            content[_USER_GOAL] = _placed(check, None, position)
        else:
            others.append(check_resource(check, None))
    if others:
        put(content, _OTHER_CHECKS, others)
    ours = result.model_dump(mode="json", exclude={"id", "status", "case", "conversation", "verdict", "recording"})
    if result.status is Status.FAIL and verdict.reason:
        ours["reason"] = verdict.reason
    placed = ["turns"] if is_golden else ["turns", "steps"]
    ours["conversation"] = {"ending": conversation.ending.value, **rest_of(conversation, *placed)}
    if rest := rest_of(verdict, "turns", "overall"):
        ours["verdict"] = rest
    persona, ours = split(ours, _PERSONA)
    if ours["conversation"].get("persona") == {}:
        del ours["conversation"]["persona"]
    return {
        "name": str(result.id),
        "displayName": result.case.name,
        "evaluationRun": str(run_id),
        **_state(result),
        **persona,
        "goldenResult" if is_golden else "scenarioResult": content,
        OURS: {**ours, "evaluation": evaluation_of(result.case).to_json()},
    }


def _state(result: ResultRecord) -> Tree:
    if result.status is None:
        return {"executionState": "QUEUED"}
    if result.status in _VERDICTS:
        return {"executionState": "COMPLETED", "evaluationStatus": _VERDICTS[result.status]}
    state: Tree = {"executionState": _ENDS[result.status]}
    if result.status is Status.ERROR and (cause := result.verdict.cause):
        error_type = _ERROR_TYPES.get(cause[1].party, "RUNTIME_FAILURE")
        state["errorInfo"] = {"errorType": error_type, "errorMessage": result.verdict.reason}
    return state


def _turn_resource(turn: Turn | None, checks: list[Check] | None) -> Tree:
    resource: Tree = {}
    if turn is not None:
        transcript = turn.model_dump(mode="json", exclude_defaults=True)
        if turn.steps:
            pairs = zip(turn.steps, transcript["steps"], strict=True)
            transcript["steps"] = [{"type": step.type, **dumped} for step, dumped in pairs]
        put(resource, f"{OURS}.transcript", transcript)
        if turn.latency is not None:
            resource["turnLatency"] = f"{turn.latency:.3f}s"
    if checks is not None:
        reply = turn.reply if turn else None
        resource["expectationOutcome"] = []
        for position, check in enumerate(checks):
            if (key := _ONCE_A_TURN.get(check.kind)) and key not in resource:
                resource[key] = _placed(check, reply, position)
            else:
                resource["expectationOutcome"].append(check_resource(check, reply))
    return resource


def _placed(check: Check, reply: str | None, position: int) -> Tree:
    """A check that stands apart from the others remembers its place among them."""
    resource = check_resource(check, reply)
    resource[OURS]["position"] = position
    return resource


def read_result(resource: Tree, document: Document, at: KeyPath = ()) -> ResultRecord:
    record = join(resource, _SLOTS)
    record.pop("reason", None)
    record["case"] = read_own_evaluation(record.pop("evaluation"), document, (*at, OURS, "evaluation"))
    if isinstance(record["case"], Golden):
        content, place = resource["goldenResult"], (*at, "goldenResult", "turnReplayResults")
        written_turns = content["turnReplayResults"]
    else:
        content, place = resource["scenarioResult"], (*at, "scenarioResult", OURS, "turns")
        record["conversation"]["steps"], written_turns = steps_and_turns(content)
    turns, checks = [], []
    for position, replayed in enumerate(written_turns):
        reply = None
        if (transcript := find(replayed, f"{OURS}.transcript")) is not None:
            turns.append(validate(Turn, transcript, document, (*place, position, OURS, "transcript")))
            reply = turns[-1].reply
        if "expectationOutcome" in replayed:
            apart = [replayed[key] for key in _ONCE_A_TURN.values() if key in replayed]
            checks.append(_in_order(replayed["expectationOutcome"], apart, reply))
    apart = [check for key in _LISTED.values() for check in content.get(key, [])]
    apart += [content[_USER_GOAL]] if _USER_GOAL in content else []
    record["conversation"]["turns"] = turns
    overall = _in_order(find(content, _OTHER_CHECKS) or [], apart, None)
    record["verdict"] = {**record.get("verdict", {}), "turns": checks, "overall": overall}
    return validate(ResultRecord, record, document, at)


def _in_order(listed: list[Tree], apart: list[Tree], reply: str | None) -> list[Tree]:
    for resource in sorted(apart, key=lambda resource: resource[OURS]["position"]):
        listed.insert(resource[OURS].pop("position"), resource)
    return [check_record(resource, reply) for resource in listed]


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
