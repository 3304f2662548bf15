"""What is kept of a span: its place in its trace, and what it adds to a conversation."""

from enum import IntEnum

from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.schema.conversation import Step, ToolCall, Turn, UserInput


class Kind(IntEnum):
    """In the order of spans that start at the same instant."""

    OTHER = 0  # it only names the conversation, or gives it attributes
    AGENT = 1
    MODEL = 2
    TOOL = 3


class ToolUse(Model):
    call: ToolCall
    result: Json = None


class Content(Model):
    """All that can be personal data. Redaction goes by these fields' names, and by their order."""

    conversation_id: str = ""
    earlier: list[Turn] = []  # what came before the user's latest input
    inputs: list[UserInput] = []
    uses: list[ToolUse] = []  # a tool's own, or those whose results a model has just been given
    steps: list[Step] = []
    error: str = ""
    attributes: JsonObject = {}


class Span(Model):
    trace: str
    id: str
    parent: str = ""
    start: int  # nanoseconds since 1970
    end: int
    kind: Kind
    conversation: str = ""  # stands for the id that it names, which `content` may have masked
    turns_before: int = 0  # in what it was given
    follows_user: bool = False  # the user's input is the last thing that it was given
    content: Content = Content()
    masked: dict[str, int] | None = None  # its placeholders, with their values' lengths; `None` if it is not masked

    @property
    def order(self) -> tuple[int, Kind, int, str]:
        return self.start, self.kind, -self.end, self.id

    def with_content(self, **changes: object) -> "Span":
        return self.model_copy(update={"content": self.content.model_copy(update=changes)})
