"""What users and agents say and do. The shapes are those of the webhook contract."""

from enum import StrEnum
from operator import not_
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.common.faults import Fault
from evalconsole.engine.schema.audio.spoken import AudioReply, Clip, Spoken
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.raw import RawExchange

END_SESSION = "end_session"  # a tool that every agent has
HUMAN = "human"  # a hand-off target that every agent has

InputKind = Literal["text", "event", "dtmf", "image", "tool_result"]
INPUT_KINDS: tuple[InputKind, ...] = ("text", "event", "dtmf", "image", "tool_result")
PartKind = Literal["tool", "agent", "flow", "intent"]  # a playbook is an agent


class Image(Model):
    mime_type: str
    data: str  # base64


class ClientToolResult(Model):
    """The answer to a tool that the agent's caller executes."""

    name: str
    result: Json = None


class UserInput(Model):
    type: Literal["user"] = "user"
    text: str | None = None
    event: str | None = None
    dtmf: str | None = None
    image: Image | None = None
    tool_result: ClientToolResult | None = None
    audio: SkipJsonSchema[Clip | None] = Field(default=None, exclude=True)  # the text as sound, on its way to the agent

    @model_validator(mode="after")
    def _holds_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in INPUT_KINDS) != 1:
            raise ValueError(f"an input holds exactly one of {', '.join(INPUT_KINDS)}")
        return self

    @property
    def kind(self) -> InputKind:
        return next(kind for kind in INPUT_KINDS if getattr(self, kind) is not None)


class Message(Model):
    type: Literal["message"] = "message"
    text: str
    agent: str | None = None


class ToolCall(Model):
    type: Literal["tool_call"] = "tool_call"
    id: str = ""
    name: str
    args: JsonObject = {}


class ToolResult(Model):
    type: Literal["tool_result"] = "tool_result"
    id: str = ""
    result: Json = None
    faked: bool = False


class Handoff(Model):
    type: Literal["handoff"] = "handoff"
    target: str


Step = Annotated[Message | ToolCall | ToolResult | Handoff, Field(discriminator="type")]
HistoryItem = Annotated[UserInput | Message | ToolCall | ToolResult | Handoff, Field(discriminator="type")]


class Visit(Model):
    """A flow or a playbook took part in a turn, which it can do without a word or a hand-off."""

    type: PartKind
    name: str
    after_steps: int


class Turn(Model):
    """One turn as it happened: what was sent, and what the agent did or why it could not be reached."""

    inputs: list[UserInput] = []
    variables: JsonObject = {}  # all of them, as sent
    steps: list[Step] = []
    variable_changes: JsonObject = {}
    flow: str | None = None
    intent: str | None = None
    visits: list[Visit] = []
    display_names: dict[str, str] = {}  # "kind/id" -> the name under which that part appears in this turn
    ended: bool = False
    latency: float | None = None  # seconds
    fault: Fault | None = None
    session: str | None = None  # opaque; `SessionStart.resume` continues the conversation that it names
    speech: list[Spoken] = Field(default_factory=list, exclude_if=not_)  # in an audio run
    first_audio: float | None = Field(default=None, exclude_if=not_)  # seconds from the end of the user's speech
    audio_reply: SkipJsonSchema[AudioReply | None] = Field(default=None, exclude=True, repr=False)
    said_steps: SkipJsonSchema[list[Step]] = Field(
        default_factory=list, exclude=True, repr=False
    )  # if `steps` are as heard
    raw: list[RawExchange] = Field(
        default_factory=list, exclude=True, repr=False
    )  # in no dump, so in no golden or export

    @property
    def messages(self) -> list[Message]:
        return [step for step in self.steps if isinstance(step, Message) and step.text.strip()]

    @property
    def asked(self) -> str:
        return "\n".join(user_input.text for user_input in self.inputs if user_input.text)

    @property
    def reply(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def tool_calls(self) -> list[ToolCall]:
        return [step for step in self.steps if isinstance(step, ToolCall)]

    @property
    def handoffs(self) -> list[Handoff]:
        return [step for step in self.steps if isinstance(step, Handoff)]

    @property
    def variables_after(self) -> JsonObject:
        return self.variables | self.variable_changes

    @property
    def items(self) -> list[HistoryItem]:
        return [*self.inputs, *self.steps]

    def extend(self, more: "Turn") -> None:
        """Adds what the agent went on to do."""
        self.visits += [
            one.model_copy(update={"after_steps": one.after_steps + len(self.steps)}) for one in more.visits
        ]
        self.steps += more.steps
        self.speech += more.speech
        self.first_audio = self.first_audio or more.first_audio
        self.audio_reply = self.audio_reply + more.audio_reply if self.audio_reply else more.audio_reply
        self.variable_changes |= more.variable_changes
        self.display_names |= more.display_names
        self.flow, self.intent = more.flow or self.flow, more.intent or self.intent
        self.ended = self.ended or more.ended

    def result_of(self, call: ToolCall) -> ToolResult | None:
        return next((step for step in self.steps if isinstance(step, ToolResult) and step.id == call.id), None)


class EndReason(StrEnum):
    COMPLETED = "completed"
    AGENT_ENDED = "agent_ended"
    USER_ENDED = "user_ended"
    TURN_LIMIT = "turn_limit"
    STEP_INCOMPLETE = "step_incomplete"
    FAULT = "fault"


class StepOutcome(Model):
    """How one step of a simulation went. Steps are judged as the conversation goes on, since they steer it."""

    status: Literal["complete", "incomplete", "error", "not_attempted"]
    justification: str  # for a step that was never attempted, it quotes the one that blocked it
    turns: list[int] = []  # the numbers of the turns spent on it, from 1
    judge: str | None = None


class Conversation(Model):
    turns: list[Turn] = []
    ending: EndReason = EndReason.COMPLETED
    steps: list[StepOutcome] = []  # one for each step of a simulation
    simulated_user: str | None = None  # the model that played the user, or the built-in user's name
    persona: Persona | None = None
    fault: Fault | None = None  # of the simulated user, a step's judge or the session; an unanswered turn has its own
    recording_id: str | None = Field(default=None, pattern=r"^[0-9a-f]{32}$", exclude_if=not_)  # if one was kept

    @property
    def speech(self) -> list[Spoken]:
        return [spoken for turn in self.turns for spoken in turn.speech]

    @property
    def history(self) -> list[HistoryItem]:
        return [item for turn in self.turns for item in turn.items]
