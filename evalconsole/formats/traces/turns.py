"""The spans of one conversation to its turns. The same spans give the same turns, in whatever order they came."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.schema.conversation import Message, Step, ToolCall, ToolResult, Turn, UserInput
from evalconsole.formats.logs.record import LoggedConversation
from evalconsole.formats.traces.spans import Kind, Span, ToolUse

_SECOND = 1_000_000_000


@dataclass
class _Use:
    """One call of a tool. The model's answer, the tool's span and the model's next input can each tell of it."""

    call: ToolCall
    results: dict[Kind, Json] = field(default_factory=dict)
    error: str = ""

    @property
    def result(self) -> Json:
        return {"error": self.error} if self.error else self.results.get(Kind.MODEL, self.results.get(Kind.TOOL))


@dataclass
class _Building:
    opener: Span
    inputs: list[UserInput]
    spans: list[Span] = field(default_factory=list)
    steps: list[Step | _Use] = field(default_factory=list)
    error: str = ""

    def add(self, span: Span) -> None:
        self.spans.append(span)
        for use in span.content.uses:
            self._note(use, span)
        if span.kind is Kind.MODEL:
            self.error = span.content.error  # a retry that succeeds leaves none
            self._extend(span.content.steps, span)

    def finish(self) -> Turn:
        self._add_final_answer()
        steps: list[Step] = []
        for step in self.steps:
            if not isinstance(step, _Use):
                steps.append(step)
            else:
                steps += [step.call, *([ToolResult(id=step.call.id, result=step.result)] if step.results else [])]
        fault = Fault(party=Party.CONNECTION, message=self.error) if self.error else None
        latency = (max(span.end for span in self.spans) - self.opener.start) / _SECOND
        return Turn(inputs=self.inputs, steps=steps, latency=latency, fault=fault)

    def _extend(self, steps: Sequence[Step], span: Span) -> None:
        for step in steps:
            if not isinstance(step, ToolResult):
                self.steps.append(_Use(step) if isinstance(step, ToolCall) else step)
            else:  # of a tool that the model's provider ran
                self._note(ToolUse(call=ToolCall(id=step.id, name=""), result=step.result), span)

    def _add_final_answer(self) -> None:
        """What an agent's own span says that it answered is what the user got, whatever its models wrote."""
        answer = self.opener.content.steps if self.opener.kind is Kind.AGENT else []
        if messages := [step for step in answer if isinstance(step, Message)]:
            self.steps = [step for step in self.steps if not isinstance(step, Message)]
            if self.steps:
                self.steps += messages
            else:
                self._extend(answer, self.opener)
            self.error = self.opener.content.error

    def _note(self, told: ToolUse, span: Span) -> None:
        source = Kind.TOOL if span.kind is Kind.TOOL else Kind.MODEL
        uses = [step for step in self.steps if isinstance(step, _Use) and told.call.name in {"", step.call.name}]
        waiting = [use for use in uses if source not in use.results]
        # ADK gives one call different ids in different spans, and different calls the same.
        found = max(
            waiting, key=lambda use: (use.call.args == told.call.args, use.call.id == told.call.id), default=None
        )
        if found is None:
            if not told.call.name or (source is Kind.MODEL and any(use.call.args == told.call.args for use in uses)):
                return  # a retry is given the same results again
            self.steps.append(found := _Use(told.call))
        found.results[source] = told.result
        if source is Kind.TOOL:
            found.error = span.content.error


def conversation_of(spans: Sequence[Span]) -> LoggedConversation | None:
    """`None` until a span tells what the user said."""
    spans = sorted(spans, key=lambda span: span.order)
    building = _turns(spans)
    if not building:
        return None
    first = building[0].opener
    for span in spans:
        if span.kind is Kind.AGENT and span.content.error:
            _note_failure(span, building)
    turns = [*first.content.earlier, *(one.finish() for one in building)]
    attributes: JsonObject = {name: value for span in spans for name, value in span.content.attributes.items()}
    given_id = next((span.content.conversation_id for span in spans if span.conversation), first.trace)
    started = datetime.fromtimestamp(first.start / _SECOND, UTC)
    return LoggedConversation(0, given_id, [*_with_own_ids(turns)], started, attributes)


def without_repeats(spans: Sequence[Span], context: int = 0) -> list[Span]:
    """In order. Only the first to speak keeps all that came before it; the others keep `context` turns of that."""
    spans = sorted(spans, key=lambda span: span.order)
    first = next((span for span in spans if span.content.inputs), None)
    return [
        span if span is first else span.with_content(earlier=span.content.earlier[-context:] if context else [])
        for span in spans
    ]


def _turns(spans: Sequence[Span]) -> list[_Building]:
    turns: list[_Building] = []
    for span in spans:
        # A user who does not wait for an answer starts a trace while the last one goes on.
        own = next((turn for turn in reversed(turns) if turn.spans[-1].trace == span.trace), None)
        turn = own or (turns[-1] if turns else None)
        if span.content.inputs and (turn is None or _begins_a_turn(span, turn)):
            turns.append(turn := _Building(span, _new_inputs(span, turn)))
        elif turn is None or (span.kind <= Kind.AGENT and not span.content.inputs):
            continue
        elif own is None and span.kind is Kind.TOOL and not _is_awaited(span, turn):
            continue  # its own turn has yet to arrive
        turn.add(span)
    return turns


def _note_failure(span: Span, turns: list[_Building]) -> None:
    """Of a whole agent. One that failed before it recorded a word still gets its turn, so that the failure shows."""
    if own := [turn for turn in turns if turn.opener.trace == span.trace and turn.opener.start <= span.end]:
        if not isinstance(next(reversed(own[-1].steps), None), Message):
            own[-1].error = own[-1].error or span.content.error
        return
    place = sum(turn.opener.order < span.order for turn in turns)
    turns.insert(place, failed := _Building(span, [], [span], error=span.content.error))
    for following in turns[place + 1 : place + 2]:  # which was given the unanswered words too
        failed.inputs, following.inputs = following.inputs[:-1], following.inputs[-1:]


def _begins_a_turn(span: Span, turn: _Building) -> bool:
    opener = turn.opener
    if opener.kind is Kind.AGENT and span.trace == opener.trace and span.start < opener.end:
        return False
    if span.content.inputs != opener.content.inputs:
        return True
    return span.follows_user and (span.trace != opener.trace or span.turns_before > opener.turns_before)


def _is_awaited(span: Span, turn: _Building) -> bool:
    names = {use.call.name for use in span.content.uses}
    return any(isinstance(step, _Use) and not step.results and step.call.name in names for step in turn.steps)


def _new_inputs(span: Span, last: _Building | None) -> list[UserInput]:
    """What got no answer is given to the model again, along with what the user said next."""
    inputs, unanswered = span.content.inputs, last.opener.content.inputs if last and not last.steps else []
    return inputs[len(unanswered) :] or inputs if inputs[: len(unanswered)] == unanswered else inputs


def _with_own_ids(turns: Sequence[Turn]) -> Iterator[Turn]:
    """Ids may be missing or repeated, so calls are numbered. A result without its call's id answers the oldest."""
    number = 0
    for turn in turns:
        steps: list[Step] = []
        waiting: list[tuple[str, str]] = []
        for step in turn.steps:
            if isinstance(step, ToolCall):
                number += 1
                waiting.append((step.id, f"call{number}"))
                step = step.model_copy(update={"id": f"call{number}"})
            elif isinstance(step, ToolResult) and waiting:
                index = next((index for index, (given, _) in enumerate(waiting) if given == step.id), 0)
                step = step.model_copy(update={"id": waiting.pop(index)[1]})
            steps.append(step)
        yield turn.model_copy(update={"steps": steps})
