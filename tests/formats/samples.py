import io
import zipfile
from datetime import UTC, datetime

from openpyxl import Workbook

from evalconsole.engine.schema.agents import AgentSpec, WebhookConfig
from evalconsole.engine.schema.cases import (
    ExpectedMessage,
    ExpectedToolCall,
    Fact,
    GoalStep,
    Golden,
    GoldenTurn,
    JudgedExpectation,
    Scenario,
    ScenarioToolCall,
    Simulation,
    UtteranceStep,
)
from evalconsole.engine.schema.conversation import (
    Conversation,
    Message,
    StepOutcome,
    ToolCall,
    ToolResult,
    Turn,
    UserInput,
)
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.reports.records import Counts, Latency, ResultRecord, RunRecord, RunSummary
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from evalconsole.engine.schema.verdicts import Check, Verdict
from evalconsole.formats.importing import read_cases

HEADER = "display_name,turn_index,action_type,text_content,tool_name,tool_call_args_json,tool_response_json"


def read_csv(*lines, header=HEADER):
    return read_cases("\n".join([header, *lines]).encode(), "cases.csv")


def places(problems):
    return [(problem.line, problem.column) for problem in problems]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def written(write, items, *options):
    file = io.BytesIO()
    write(items, file, *options)
    return file.getvalue()


def golden(name="Cancel an order", text="Cancel order 7", **fields):
    expectations = [
        ExpectedToolCall(name="cancel", args={"order": 7}, response={"done": True}),
        ExpectedMessage(text="It is cancelled."),
    ]
    return Golden(name=name, turns=[GoldenTurn(inputs=[UserInput(text=text)], expectations=expectations)], **fields)


def scenario():
    return Scenario(
        name="Late parcel",
        goal="Find out where the parcel is",
        facts=[Fact(name="order", value="7")],
        expectations=[ScenarioToolCall(name="track", args={"order": 7}, response={"at": "depot"})],
        judged_expectations=[JudgedExpectation(name="Polite", prompt="The agent stays polite.")],
    )


def simulation():
    steps = [UtteranceStep(text="Hello"), GoalStep(goal="Move the delivery", success_criteria="A new day is agreed")]
    return Simulation(name="Move a delivery", steps=steps, tags=["delivery"])


def run(**fields):
    connector = WebhookConfig(url="https://agent.example/", headers={"Key": "s3cret-a"}, signing_secret="s3cret-b")
    judge = ModelConfig(model="judge-1", url="https://models.example/v1", key="s3cret-c")
    latency = Latency(median=0.25, p90=0.5, p99=0.75, turns=4)
    values = {
        "id": 3,
        "name": "Nightly",
        "state": "completed",
        "version": "v2",
        "started_by": "qa@example.com",
        "created_at": datetime(2026, 3, 4, 5, 6, tzinfo=UTC),
        "repeats": 1,
        "judge": "judge-1",
        "setup": RunSetup(agent=AgentSpec(name="shop", connector=connector), judge=judge),
        "summary": RunSummary(counts=Counts(passed=2, failed=1, error=1), latency=latency),
    }
    return RunRecord(**values | fields)


def result(number=1, reply="I have refunded it.", text="Cancel order 7", **fields):
    steps = [ToolCall(id="a", name="refund", args={"order": 7}), ToolResult(id="a", result="ok"), Message(text=reply)]
    checks = [
        Check(kind="tool_call", outcome="fail", reason="Not called.", subject="cancel", expected={"order": 7}, score=0),
        Check(kind="tools", outcome="fail", reason="0 of 1 made.", score=0, threshold=1),
        Check(kind="unexpected_call", outcome="fail", reason="Not expected.", subject="refund", actual={"order": 7}),
        Check(
            kind="semantic_match",
            outcome="fail",
            reason="Another action.",
            expected="It is cancelled.",
            actual=reply,
            score=1,
            threshold=3,
            judge="judge-1",
        ),
        Check(kind="hallucination", outcome="pass", reason="The tool confirms it.", actual=reply, judge="judge-1"),
    ]
    values = {
        "id": number,
        "case": golden(f"Case {number}", text),
        "case_revision": 2,
        "repeat": 1,
        "status": "fail",
        "conversation": Conversation(turns=[Turn(inputs=[UserInput(text=text)], steps=steps, latency=0.25)]),
        "verdict": Verdict(turns=[checks]),
    }
    return ResultRecord(**values | fields)


def result_of_each_kind():
    turns = [Turn(inputs=[UserInput(text="Hello")], steps=[Message(text="It is at the depot.")], latency=0.5)]
    grounded = [[Check(kind="hallucination", outcome="pass", reason="Nothing is made up.")]]
    goal = Check(kind="user_goal", outcome="pass", reason="The user was told.", score=1, judge="judge-1")
    tracked = Check(kind="expectation", outcome="pass", reason="Called in turn 1.", subject="track", score=1)
    polite = Check(kind="judged", outcome="pass", reason="It was.", subject="Polite", score=1)
    steps = [
        StepOutcome(status="complete", justification="It was answered.", turns=[1]),
        StepOutcome(status="incomplete", justification="No day was offered.", judge="judge-1"),
    ]
    moved = Check(kind="step", outcome="fail", reason="No day was offered.", subject="Move the delivery", score=0)
    persona = Persona(name="Hurried", personality="Writes briefly.")
    return [
        result(1),
        result(
            2,
            case=scenario(),
            status="pass",
            conversation=Conversation(turns=turns, ending="user_ended", simulated_user="user-1", persona=persona),
            verdict=Verdict(turns=grounded, overall=[goal, tracked, polite]),
        ),
        result(
            3,
            case=simulation(),
            conversation=Conversation(turns=turns, ending="step_incomplete", steps=steps),
            verdict=Verdict(turns=grounded, overall=[moved]),
        ),
    ]


def read(content, name="cases.yaml", **options):
    return read_cases(content if isinstance(content, bytes) else content.encode(), name, **options)


def cases_in(content, name="cases.yaml", **options):
    reading = read(content, name, **options)
    assert reading.errors == []
    return reading.cases


def said(case):
    return [sent.text for turn in case.turns for sent in turn.inputs]


def workbook(**sheets):
    """A cell can be a pair of its value and its number format."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for line, row in enumerate(rows, start=1):
            for column, cell in enumerate(row, start=1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(line, column, value).number_format = number_format
    book.save(file)
    return file.getvalue()
