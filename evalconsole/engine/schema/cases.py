"""Test cases, as editors, files and the database all hold them."""

from hashlib import blake2b
from operator import not_
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject, Model, Name, Texts
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import seconds_of
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import Matcher, parse_matcher
from evalconsole.engine.schema.settings import Overrides
from evalconsole.engine.schema.tables import DataTable, Filled


class BaseExpectation(Model):
    note: str = ""
    context_only: bool = False  # part of the history in stable replay, but never checked


class ExpectedMessage(BaseExpectation):
    type: Literal["message"] = "message"
    text: str
    match: Literal["semantic", "equals", "contains", "pattern"] = "semantic"
    agent: str | None = None  # who speaks: context, not a check
    alternatives: Texts = Field(
        default_factory=list, exclude_if=not_
    )  # other acceptable replies, compared in the same way
    points: Texts = Field(
        default_factory=list, exclude_if=not_
    )  # what the reply must say; `text` is then only an example
    must_not_contain: Texts = Field(default_factory=list, exclude_if=not_)  # in any case
    must_not_match: Texts = Field(default_factory=list, exclude_if=not_)  # patterns

    @property
    def forbids(self) -> bool:
        return bool(self.must_not_contain or self.must_not_match)

    @property
    def acceptable(self) -> list[str]:
        """The texts that the reply is compared with: none, if the expectation only lists what to say or not to say."""
        only_lists = self.points or (not self.text.strip() and self.forbids)
        return [] if only_lists else [self.text, *self.alternatives]


class Call(Model):
    type: Literal["tool_call"] = "tool_call"
    name: Name
    args: JsonObject = {}  # any value, at any depth, may be a matcher (see `matchers`)
    no_other_args: bool = False

    @model_validator(mode="after")
    def _unwrap_a_matcher_around_all_arguments(self) -> Self:
        match parse_matcher(self.args):
            case Matcher("exact", dict() as args):
                self.args, self.no_other_args = args, True
            case Matcher("ignore"):
                self.args = {}
        return self

    @property
    def written_args(self) -> JsonObject:
        """For files that have no place for `no_other_args`."""
        return {"$matchType": "exact", "$matchValue": self.args} if self.no_other_args else self.args


class ExpectedToolCall(Call, BaseExpectation):
    response: Json = None  # context and fake, never a check
    optional: bool = Field(default=False, exclude_if=not_)  # checked only if it is made


class ExpectedToolResponse(BaseExpectation):
    """A response whose call the turn does not expect: context and fake, never a check."""

    type: Literal["tool_response"] = "tool_response"
    name: Name
    response: Json = None


class ExpectedHandoff(BaseExpectation):
    type: Literal["handoff"] = "handoff"
    target: Name


class ExpectedVariables(BaseExpectation):
    type: Literal["variables"] = "variables"
    values: JsonObject
    always_checked: bool = True  # else they are context, and checked only under the setting *Check variables*


class ExpectedNoToolCalls(BaseExpectation):
    type: Literal["no_tool_calls"] = "no_tool_calls"


class ExpectedFlow(BaseExpectation):
    type: Literal["flow"] = "flow"
    name: Name


class ExpectedIntent(BaseExpectation):
    type: Literal["intent"] = "intent"
    name: Name


Expectation = Annotated[
    ExpectedMessage
    | ExpectedToolCall
    | ExpectedToolResponse
    | ExpectedHandoff
    | ExpectedVariables
    | ExpectedNoToolCalls
    | ExpectedFlow
    | ExpectedIntent,
    Field(discriminator="type"),
]


class GoldenTurn(Model):
    variables: JsonObject = {}  # set as the turn begins
    inputs: list[UserInput] = []  # sent one after another; a turn without any only sets variables
    expectations: list[Expectation] = []
    metadata: JsonObject = {}  # from the file that it was imported from; kept for export, never used
    recording: Clip | None = Field(default=None, exclude_if=not_)  # of its first text, played in an audio run

    @property
    def spoken_input(self) -> UserInput | None:
        """The one that a recording stands for."""
        return next((one for one in self.inputs if one.text), None)

    @model_validator(mode="after")
    def _recording_can_be_played(self) -> Self:
        if any(one.audio for one in self.inputs):
            raise ValueError("a turn's audio belongs in its “recording”, not in an input")
        if self.recording is None:
            return self
        if not self.spoken_input:
            raise ValueError("a turn with a recording needs a user message with its words; add one, or remove it")
        try:
            seconds = seconds_of(self.recording.wav)
        except ValueError as error:
            raise ValueError(f"the turn's recording cannot be played: {error}") from None
        if seconds > limits.RECORDING_SECONDS:
            raise ValueError(f"the turn's recording is longer than the limit of {limits.RECORDING_SECONDS} seconds")
        return self


class Resource(Model):
    """A part of the agent that a conversation starts in or must reach."""

    type: Literal["tool", "agent", "playbook", "flow"]
    name: Name


class JudgedExpectation(Model):
    name: Name
    prompt: str = Field(min_length=1)


class Triage(Model):
    """What the team knows about a case's failures."""

    text: str = Field(default="", max_length=5000)
    ticket: str = Field(default="", max_length=2000, pattern=r"^((https?|ftps?)://[^\s\x00]+)?$")
    quarantine: str = Field(default="", max_length=500, exclude_if=not_)  # why it decides nothing; empty if it does


class BaseCase(Model):
    name: Name
    notes: str = ""
    language: str = Field(default="", max_length=35)  # such as `en-GB`; empty when not stated
    tags: list[Name] = []
    environments: list[Name] = []  # the only ones that it runs in; empty for all
    external_id: str = Field(default="", max_length=200)  # its id in the system that it was imported from
    variables: JsonObject = {}
    judged_expectations: list[JudgedExpectation] = []
    placeholders: bool = Field(default=False, exclude_if=not_)  # whether `{{name}}` is filled in, or is just text
    table: DataTable | None = Field(default=None, exclude_if=not_)  # each row is run as a test of its own
    filled: Filled | None = Field(default=None, exclude_if=not_)  # only in a run's copy
    triage: SkipJsonSchema[Triage | None] = Field(default=None, exclude_if=not_)  # only on its way to or from a ZIP

    @property
    def fingerprint(self) -> str:
        """Equal for cases that test the same thing. Without defaults, so that a field added later changes nothing."""
        if self.filled:
            return self.filled.fingerprint
        labels = {"name", "notes", "tags", "environments", "external_id"}
        return blake2b(self.model_dump_json(exclude=labels, exclude_defaults=True).encode(), digest_size=16).hexdigest()


class Golden(BaseCase):
    type: Literal["golden"] = "golden"
    turns: list[GoldenTurn] = Field(min_length=1, max_length=limits.TURNS_PER_CASE)
    start: Resource | None = None
    must_occur: list[Resource] = []
    sequential: bool = False  # whether `must_occur` must do so in the listed order
    overrides: Overrides = Field(default_factory=Overrides)


class Conditional(Model):
    condition: Literal["must_have", "must_not_have", "after_tool_call"] = "must_have"
    after_tool: Name | None = None  # for `after_tool_call`
    note: str = ""


class ScenarioMessage(Conditional):
    type: Literal["message"] = "message"
    text: str = Field(min_length=1)  # some reply contains it


class ScenarioToolCall(Call, Conditional):
    response: Json = None  # if given, a call that matches is intercepted and answered with it


class ScenarioVariable(Model):
    type: Literal["variable"] = "variable"
    name: Name
    value: Json = None  # at the end of the conversation
    note: str = ""


ScenarioExpectation = Annotated[ScenarioMessage | ScenarioToolCall | ScenarioVariable, Field(discriminator="type")]
TurnLimit = Annotated[int, Field(ge=1, le=limits.TURNS_PER_CASE)]


class Fact(Model):
    name: str = ""
    value: str


class Scenario(BaseCase):
    type: Literal["scenario"] = "scenario"
    goal: str = Field(min_length=1)
    facts: list[Fact] = []  # known only to the simulated user
    goal_should_be: Literal["satisfied", "refused", "ignored"] = "satisfied"
    max_turns: TurnLimit = limits.TURNS_PER_CASE
    expectations: list[ScenarioExpectation] = []


class GoalStep(Model):
    type: Literal["goal"] = "goal"
    goal: str = Field(min_length=1)
    success_criteria: str = ""  # without any, the goal itself is judged
    max_turns: TurnLimit = 3
    user_information: str = ""  # known only to the simulated user

    @property
    def label(self) -> str:
        return self.goal


class FixedStep(Model):
    """A turn that is sent exactly as written."""

    goal: str = ""  # only a label, which files from elsewhere give every step
    success_criteria: str = ""  # without any, the step is complete once answered


class UtteranceStep(FixedStep):
    type: Literal["utterance"] = "utterance"
    text: str = Field(min_length=1)

    @property
    def label(self) -> str:
        return self.goal.strip() or self.text


class EventStep(FixedStep):
    type: Literal["event"] = "event"
    event: Name

    @property
    def label(self) -> str:
        return self.goal.strip() or f"Event: {self.event}"


SimulationStep = Annotated[GoalStep | UtteranceStep | EventStep, Field(discriminator="type")]


class Simulation(BaseCase):
    """Its name is judged as the overall goal."""

    type: Literal["simulation"] = "simulation"
    steps: list[SimulationStep] = Field(min_length=1, max_length=limits.TURNS_PER_CASE)
    max_turns: TurnLimit = limits.TURNS_PER_CASE


Case = Annotated[Golden | Scenario | Simulation, Field(discriminator="type")]
