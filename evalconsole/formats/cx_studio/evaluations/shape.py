"""The Evaluation resource of CX Agent Studio, as our files hold it.

This is a released format: keys may be added, never renamed or removed. Google's keys are in camelCase. What it has
no field for stands under `evalconsole` keys, in snake_case. Choices are listed in the order of the API's numbers.
"""

from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject, Model, Name
from evalconsole.engine.schema.cases import TurnLimit
from evalconsole.engine.schema.settings import SemanticThreshold, Share


class _Part(Model):
    model_config = ConfigDict(frozen=True)  # so that defaults are shared, not copied for every step


class Extras(_Part):
    """Besides its declared keys, it holds every field of the engine's part that Google's resource has no place for."""

    model_config = ConfigDict(extra="allow")

    @property
    def rest(self) -> dict[str, Any]:
        return self.model_extra or {}


class GoogleModel(_Part):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)

    def to_json(self) -> JsonObject:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _require_one(**choices: object) -> None:
    if sum(choice is not None for choice in choices.values()) != 1:
        raise ValueError(f"this needs exactly one of {', '.join(choices)}")


class TurnThresholds(GoogleModel):
    semantic_similarity_success_threshold: SemanticThreshold | None = None
    overall_tool_invocation_correctness_threshold: Share | None = None


class ExpectationThresholds(GoogleModel):
    tool_invocation_parameter_correctness_threshold: Share | None = None


class ToolMatching(GoogleModel):
    extra_tool_call_behavior: Literal["FAIL", "ALLOW"] | None = None


class GoldenThresholds(GoogleModel):
    turn_level_metrics_thresholds: TurnThresholds = TurnThresholds()
    expectation_level_metrics_thresholds: ExpectationThresholds = ExpectationThresholds()
    tool_matching_settings: ToolMatching = ToolMatching()


class Thresholds(GoogleModel):
    golden_evaluation_metrics_thresholds: GoldenThresholds = GoldenThresholds()
    golden_hallucination_metric_behavior: Literal["DISABLED", "ENABLED"] | None = None
    scenario_hallucination_metric_behavior: Literal["DISABLED", "ENABLED"] | None = None
    evalconsole: Extras = Extras()


class ToolCall(GoogleModel):
    id: str = ""
    tool: Name
    args: JsonObject = {}


class ResponseExtras(_Part):
    unwrap: bool = False  # the result is not an object, so it stands under `output`


class ToolResponse(GoogleModel):
    id: str = ""
    tool: str
    response: JsonObject | None = None
    evalconsole: ResponseExtras = ResponseExtras()


class ExpectedResponse(ToolResponse):
    tool: Name


class ToolResponses(GoogleModel):
    tool_responses: list[ToolResponse] = Field(min_length=1)


class Event(GoogleModel):
    event: str


class Image(GoogleModel):
    mime_type: str
    data: str


class InputExtras(Extras):
    turn_level: bool = False  # variables of the first turn itself, as opposed to those that the case starts with


class SessionInput(GoogleModel):
    text: str | None = None
    event: Event | None = None
    dtmf: str | None = None
    image: Image | None = None
    tool_responses: ToolResponses | None = None
    variables: JsonObject | None = None
    evalconsole: InputExtras = InputExtras()

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        _require_one(
            text=self.text,
            event=self.event,
            dtmf=self.dtmf,
            image=self.image,
            toolResponses=self.tool_responses,
            variables=self.variables,
        )
        return self


class Chunk(GoogleModel):
    text: str


class Message(GoogleModel):
    role: str | None = None
    chunks: list[Chunk] = Field(min_length=1)


class AgentTransfer(GoogleModel):
    target_agent: Name


class ExpectationExtras(Extras):
    pattern: bool = False  # the reply's text is a regular expression
    named_agent: bool = False  # the role `agent` is the speaker's name, not the word for any agent
    always_checked: bool = False
    flow: Name | None = None
    intent: Name | None = None


class Expectation(GoogleModel):
    agent_response: Message | None = None
    tool_call: ToolCall | None = None
    tool_response: ExpectedResponse | None = None
    agent_transfer: AgentTransfer | None = None
    updated_variables: JsonObject | None = None
    no_tool_calls: Literal[True] | None = None
    comparison_type: Literal["EQUALS", "CONTAINS", "SEMANTIC_SIMILARITY"] = "SEMANTIC_SIMILARITY"
    note: str = ""
    skip_evaluation: bool = False
    evalconsole: ExpectationExtras = ExpectationExtras()

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        _require_one(
            agentResponse=self.agent_response,
            toolCall=self.tool_call,
            toolResponse=self.tool_response,
            agentTransfer=self.agent_transfer,
            updatedVariables=self.updated_variables,
            noToolCalls=self.no_tool_calls,
            flow=self.evalconsole.flow,
            intent=self.evalconsole.intent,
        )
        return self


class Step(GoogleModel):
    user_input: SessionInput | None = None
    expectation: Expectation | None = None

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        _require_one(userInput=self.user_input, expectation=self.expectation)
        return self


class Turn(GoogleModel):
    steps: list[Step] = []
    evalconsole: Extras = Extras()


class Criteria(GoogleModel):
    prompt: str = Field(min_length=1)


class JudgedExpectation(GoogleModel):
    display_name: Name
    llm_criteria: Criteria | None = None  # `None`: it refers to a shared one, by name
    evalconsole: Extras = Extras()


class Golden(GoogleModel):
    turns: list[Turn] = Field(min_length=1, max_length=limits.TURNS_PER_CASE)
    evaluation_expectations: list[JudgedExpectation] = []


class UserFact(GoogleModel):
    name: str = ""
    value: str = ""
    evalconsole: Extras = Extras()


class ToolExpectation(GoogleModel):
    expected_tool_call: ToolCall
    mock_tool_response: ToolResponse | None = None


class ScenarioExpectation(GoogleModel):
    """Google's keys mean “must have”, so one with another condition stands whole under `evalconsole`."""

    agent_response: Message | None = None
    tool_expectation: ToolExpectation | None = None
    evalconsole: Extras = Extras()

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        if "type" not in self.evalconsole.rest:
            _require_one(agentResponse=self.agent_response, toolExpectation=self.tool_expectation)
        return self


class Milestone(GoogleModel):
    goal: str = ""
    success_criteria: str = ""
    max_turn_count: TurnLimit | None = None
    protocol: str = ""
    static_utterance: str = ""
    event: Event | None = None
    evalconsole: Extras = Extras()

    @model_validator(mode="after")
    def _says_what_to_send(self) -> Self:
        if not (self.goal or self.static_utterance or self.event) or (self.static_utterance and self.event):
            raise ValueError("this needs a goal, or else either a staticUtterance or an event")
        return self


class Scenario(GoogleModel):
    """With milestones, it is a simulation."""

    task: str = ""
    user_facts: list[UserFact] = []
    variable_overrides: JsonObject = {}
    max_turns: TurnLimit = limits.TURNS_PER_CASE
    user_goal_behavior: Literal["USER_GOAL_SATISFIED", "USER_GOAL_REJECTED", "USER_GOAL_IGNORED"] | None = None
    task_completion_behavior: Literal["TASK_SATISFIED", "TASK_REJECTED"] | None = None  # only read
    rubrics: list[str] = []  # only read
    scenario_expectations: list[ScenarioExpectation] = []
    milestones: list[Milestone] = Field(default=[], max_length=limits.TURNS_PER_CASE)
    evaluation_expectations: list[JudgedExpectation] = []

    @model_validator(mode="after")
    def _has_a_goal(self) -> Self:
        if not (self.task or self.milestones):
            raise ValueError("this needs a task, which says what the user wants, or milestones")
        return self


class Evaluation(GoogleModel):
    name: str = Field(default="", max_length=200)
    display_name: Name
    description: str = ""
    tags: list[Name] = []
    evaluation_datasets: list[Name] = []  # only read
    golden: Golden | None = None
    scenario: Scenario | None = None
    evaluation_metrics_threshold_override: Thresholds = Thresholds()
    evalconsole: Extras = Extras()

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        _require_one(golden=self.golden, scenario=self.scenario)
        return self

    @property
    def judged(self) -> list[JudgedExpectation]:
        return [each for kind in (self.golden, self.scenario) if kind for each in kind.evaluation_expectations]
