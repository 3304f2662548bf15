"""From a stored conversation to a golden, with replacements for what was masked."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from apps.agents.targets import Target
from apps.conversations.models import StoredConversation
from apps.conversations.transcripts import is_dropped_image
from apps.core.errors import RefusedError
from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.redaction import PLACEHOLDER, Masks, as_number, mentions, restore
from evalconsole.engine.redaction.places import Place
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import Conversation, Image, Turn

_AROUND = 60  # characters on each side of a placeholder


@dataclass(frozen=True)
class Masked:
    placeholder: str
    kind: str
    is_number: bool
    contexts: list[tuple[str, str]]  # where, in words, and the text around it


def masked_values(row: StoredConversation) -> list[Masked]:
    turns = row.transcript.turns if row.redacted else []
    found = []
    for placeholder, mention in mentions(Conversation(turns=turns)).items():
        contexts: dict[tuple[str, str], str] = {}  # a variable is listed once, though every turn repeats it
        for place, text in mention.places:
            number = int(place.path[1])
            contexts.setdefault((_part(turns[number], place), _excerpt(text, placeholder)), f"Turn {number + 1}")
        listed = [(f"{turn}, {part}", text) for (part, text), turn in contexts.items()]
        found.append(Masked(placeholder, mention.kind, mention.is_number, listed))
    return found


def replacement_problem(value: Masked, text: str) -> str:
    """Empty if `text` can stand in for the value."""
    if not text.strip():
        return "Enter a value to use in its place."
    if PLACEHOLDER.search(text):
        return "Enter a value, not a placeholder."
    if value.is_number and as_number(text) is None:
        return "Enter a number: this value is one in a tool’s data or a variable."
    return ""


def dropped_images(row: StoredConversation) -> list[tuple[int, int]]:
    """Each as the index of its turn and of its input."""
    turns = enumerate(row.transcript.turns)
    return [(at, index) for at, turn in turns for index, one in enumerate(turn.inputs) if is_dropped_image(one)]


def golden_of(
    row: StoredConversation, *, name: str, replacements: dict[str, str], images: dict[tuple[int, int], Image]
) -> Golden:
    """`replacements` has a value for each of `masked_values`, and `images` one for each of `dropped_images`."""
    if row.turn_count > limits.TURNS_PER_CASE:
        raise RefusedError(f"This conversation has {row.turn_count} turns; a golden holds {limits.TURNS_PER_CASE}.")
    transcript = restore(row.transcript, Masks(values=replacements))
    for (at, index), image in images.items():
        transcript.turns[at].inputs[index].image = image
    defaults = row.agent.draft.defaults
    with suppress(RefusedError):  # an uploaded conversation has no target, and a chat's may be gone
        target = Target.of(row.agent, row.target_key)
        defaults = target.spec.defaults | (target.environment.variables if target.environment else {})
    golden = golden_recorded(transcript.turns, name=name, defaults=transcript.defaults or defaults)
    golden.start = transcript.start
    if transcript.text_only:
        golden.overrides.unexpected_calls_fail = False
    return golden


def golden_recorded(turns: list[Turn], *, name: str, defaults: JsonObject) -> Golden:
    try:
        golden = golden_from(Conversation(turns=turns), name=name, defaults=defaults)
    except ValidationError:
        raise RefusedError(
            "A tool or hand-off here has a name that a golden cannot hold: empty, or too long."
        ) from None
    except ValueError as error:
        raise RefusedError(str(error)) from None
    for turn in golden.turns:
        for expectation in turn.expectations:
            # A replay cannot make the agent speak unasked, so a greeting is context rather than a check.
            expectation.context_only = not turn.inputs
    return golden


def _part(turn: Turn, place: Place) -> str:
    section = place.path[2]
    if section == "inputs":
        return "user"
    if section in {"variables", "variable_changes"}:
        return f"variable {place.label}"
    if section == "steps" and place.path[4] in {"args", "result"}:
        step_id = getattr(turn.steps[int(place.path[3])], "id", None)
        tool = next((call.name for call in turn.tool_calls if call.id == step_id), "a tool")
        return f"{'call' if place.path[4] == 'args' else 'response'} of {tool}, {place.label or 'a key'}"
    return "agent"


def _excerpt(text: str, placeholder: str) -> str:
    start = text.index(placeholder)
    left, right = max(start - _AROUND, 0), start + len(placeholder) + _AROUND
    return f"{'…' if left else ''}{text[left:right]}{'…' if right < len(text) else ''}"
