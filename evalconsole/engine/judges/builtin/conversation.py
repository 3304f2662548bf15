"""What the local model says of a whole conversation: a criterion, the user's goal, or a simulated user's slip."""

from collections.abc import Iterator

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Features
from evalconsole.engine.judges.builtin.reader import Reader, joined, substance
from evalconsole.engine.judges.builtin.runtime.models import Models
from evalconsole.engine.llm.local.granite import LAYERS
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.passages import relevant

_NO_REFUSAL = -4.0  # log odds
_EXCERPT = 600  # characters
_TOOL_CHARACTERS = 160  # reading is nearly all of the cost, and results are most of a transcript


def criterion_scores(models: Models, criterion: str, history: list[HistoryItem], variables: JsonObject) -> Features:
    return _scores(models, prompts.CRITERION, criterion, history, variables)


def outcome_scores(reader: Reader, outcome: str, goal: str, history: list[HistoryItem]) -> Features:
    """The whole conversation is read, and then the agent's last word on its own."""
    replies = [read for item in history if isinstance(item, Message) and (read := reader.read(item.text))]
    scores = _scores(reader.models, prompts.OUTCOME[outcome], goal, history, {})
    if outcome == "refused":
        refusals = (one.odds_of("refusal") for reply in replies for one in reply)
        return scores | {"refusal": max(refusals, default=_NO_REFUSAL)}
    last = next(filter(None, map(substance, reversed(replies))), replies[-1] if replies else reader.read("Nothing."))
    said, goal = " ".join(relevant(goal, [joined(last)], characters=_EXCERPT)), shorten(goal.strip(), _EXCERPT)
    material, inference = [prompts.last_word(goal, said)], reader.infer(said, goal)
    scores |= _asked(reader.models, material, prompts.LAST_WORD)
    return scores | {"entailed": inference.entails, "contradicted": inference.contradicts, "asks": float(last[-1].asks)}


def slip_scores(models: Models, message: str) -> Features:
    return _asked(models, [prompts.quote("Text", message)], prompts.SLIP)


def _scores(
    models: Models, questions: dict[str, str], subject: str, history: list[HistoryItem], variables: JsonObject
) -> Features:
    material = [prompts.quote("Conversation", "\n".join(_lines(history)) or "Nothing was said.")]
    material += [prompts.quote("Variables at the end", shorten(show(variables), 600))] if variables else []
    subject = subject.strip().replace('"', "'")
    return _asked(models, material, {name: text.format(subject) for name, text in questions.items()})


def _asked(models: Models, material: list[str], questions: dict[str, str]) -> Features:
    odds = models.odds_of_each(prompts.INSTRUCTIONS, material, questions.values(), LAYERS)
    return dict(zip(questions, odds, strict=True))


def _lines(history: list[HistoryItem]) -> Iterator[str]:
    """One line for each item, so that a reply cannot pass for another speaker's."""
    for item in history:
        if isinstance(item, UserInput) and item.text:
            yield f"Customer: {' '.join(item.text.split())}"
        elif isinstance(item, Message) and item.text:
            yield f"Agent: {' '.join(visible(item.text).split())}"
        elif isinstance(item, ToolCall):
            yield f"(The agent calls the tool {item.name} {shorten(show(item.args), _TOOL_CHARACTERS // 2)})"
        elif isinstance(item, ToolResult) and len(result := show(item.result)) <= _TOOL_CHARACTERS:
            yield f"(The tool returns {result})"
        elif isinstance(item, Handoff):
            yield f"(The agent transfers the customer to {item.target})"
