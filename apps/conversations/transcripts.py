"""What is stored of a conversation."""

from operator import not_

from pydantic import Field

from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.connectors.base import ToolFake
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolCall, Turn, UserInput


class Prepared(Model):
    """What a chat that was opened from elsewhere has ready for its next turn."""

    inputs: list[UserInput] = []
    variables: JsonObject | None = None


class Transcript(Model):
    """Only answered turns are kept. Redaction covers all of it."""

    turns: list[Turn] = []
    start: Resource | None = None
    prepared: Prepared = Field(default_factory=Prepared)
    fakes: list[ToolFake] = []  # of the golden that it was opened from
    defaults: JsonObject | None = None  # the values that a chat's version and environment gave it to begin with
    uploaded_as: str = ""  # its id in the file, which may be personal data too
    attributes: JsonObject = Field(default={}, exclude_if=not_)  # the log's other fields, such as a rating
    text_only: bool = Field(default=False, exclude_if=not_)  # its log has no place for tool calls

    @property
    def history(self) -> list[HistoryItem]:
        return [item for turn in self.turns for item in turn.items]

    @property
    def ended(self) -> bool:
        return bool(self.turns) and self.turns[-1].ended

    @property
    def opening_words(self) -> str:
        inputs = [one for turn in self.turns for one in turn.inputs] + self.prepared.inputs
        texts = [one.text for one in inputs if one.text] + [one.event or one.dtmf or "" for one in inputs]
        return next(filter(str.strip, texts), "")

    @property
    def words(self) -> list[str]:
        return [text for item in self.history if (text := _words_of(item))]

    def variables_over(self, starting: JsonObject) -> JsonObject:
        """Those that the next turn is sent."""
        if self.prepared.variables is not None:
            return starting | self.prepared.variables
        return starting | (self.turns[-1].variables_after if self.turns else {})


def is_dropped_image(item: HistoryItem) -> bool:
    return isinstance(item, UserInput) and item.image is not None and not item.image.data


def _words_of(item: HistoryItem) -> str | None:
    if isinstance(item, UserInput):
        return item.text or item.event or item.dtmf
    return item.text if isinstance(item, Message) else item.name if isinstance(item, ToolCall) else None
