"""Which columns of a team's own table mean what, and what has to be asked about its rows."""

from typing import Literal, get_args

from pydantic import Field

from evalconsole.engine.common.base import Model

Role = Literal[
    "name", "turn", "user_text", "expected_reply", "match", "intent", "tool", "arguments", "tags", "speaker", "text"
]
ROLES: tuple[Role, ...] = get_args(Role)


class Answers(Model):
    """How to read rows that can be read in several ways. They hold for one file, so they are never remembered."""

    user_speaker: str | None = Field(default=None, description="Who the user is, in a table with a speaker column.")
    blank_rows: Literal["part", "skip"] | None = Field(
        default=None, description="Whether an empty row ends a dialogue, or means nothing."
    )
    blank_ids: Literal["continue", "separate"] | None = Field(
        default=None, description="Whether a row without a name is a turn of the test case above, or one of its own."
    )
    extra_answers: Literal["alternative", "required", "skip"] | None = Field(
        default=None, description="What a further answer with no question is to the question above."
    )


class ColumnMapping(Answers):
    """Each role's column, by its heading, letter or number."""

    name: str | None = None  # without one, a test case is named after its first user text
    turn: str | None = None
    user_text: str | None = None  # required, unless there are `speaker` and `text`
    expected_reply: str | None = None
    alternatives: list[str] = []  # further columns of acceptable replies
    match: str | None = None
    intent: str | None = None
    tool: str | None = None
    arguments: str | None = None
    tags: str | None = None
    speaker: str | None = None
    text: str | None = None
    no_header: bool = False
    skip: bool = False  # the table holds no test cases, and is left out

    @property
    def has_input(self) -> bool:
        return bool(self.user_text or (self.speaker and self.text))

    @property
    def columns(self) -> list[tuple[Role, str]]:
        chosen = [(role, heading) for role in ROLES if (heading := getattr(self, role))]
        return [*chosen, *(("expected_reply", heading) for heading in self.alternatives)]

    @property
    def problems(self) -> dict[Role, str]:
        """What is wrong with these roles together, by the one to change."""
        problems: dict[Role, str] = {}
        if not self.speaker and not self.user_text:
            role: Role = "speaker" if self.text else "user_text"
            wanted = "who says each text" if self.text else "what the user says"
            problems[role] = f"No column is chosen for {wanted}. Choose one."
        if self.speaker and not (self.text or self.user_text):
            problems["text"] = "No column is chosen for what each speaker says. Choose one."
        elif self.user_text and self.text:
            problems["speaker"] = "Choose either a speaker and a text, or a user text."
        if self.arguments and not (self.tool or self.intent):
            problems["tool"] = "A column is chosen for the arguments, but none for the tool or intent. Choose one."
        if self.alternatives and not self.expected_reply:
            problems["expected_reply"] = "Other acceptable replies need an expected reply. Choose its column."
        if self.user_text and self.user_text in {self.expected_reply, *self.alternatives}:
            problems["expected_reply"] = "The user text and the expected reply are the same column. Choose another."
        return problems

    def without_answers(self) -> "ColumnMapping":
        return self.model_copy(update=dict.fromkeys(Answers.model_fields))


class TurnSketch(Model):
    said: list[str]
    replies: list[list[str]]  # all are required, each in any of its wordings


class CaseSketch(Model):
    name: str
    turn_count: int
    turns: list[TurnSketch]  # the first few


class Option(Model):
    value: str
    meaning: str
    case_count: int
    cases: list[CaseSketch]  # the first few from where the options differ


class Question(Model):
    key: str  # a field of `Answers`
    row: int
    text: str
    options: list[Option]
    likeliest: str


class TableSample(Model):
    """The start of a table in no known layout."""

    file: str
    sheet: str  # empty unless the file is a workbook
    headings: list[str]  # distinct, and none is empty
    letters: list[str] = []  # of their columns; none for JSON, which always has its keys
    rows: list[list[str]]  # as wide as the headings; long cells are shortened
    guess: ColumnMapping
    fallback: ColumnMapping = Field(default_factory=ColumnMapping)  # by the cells, for where headings say nothing
    fingerprint: str  # the same for the same headings, whatever their order, case and spacing
    questions: list[Question] = []  # that are open with the chosen columns or, if none were, with the guessed ones
