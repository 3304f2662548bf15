"""What a result's page shows and plays of an audio run."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from apps.core.web.ranges import ranged_response
from apps.runs.models import Result, ResultTurn
from apps.runs.recordings import open_recording, recording_path
from evalconsole.engine.audio.alignment import mishearings
from evalconsole.engine.audio.call_recording import excerpt
from evalconsole.engine.audio.heard import first_audio, word_error_rate
from evalconsole.engine.schema.audio.spoken import Spoken
from evalconsole.engine.schema.capabilities import Capability

Pieces = list[tuple[str, bool]]  # a text, with whether each part of it was misheard


@dataclass(frozen=True)
class Call:
    url: str  # empty without a recording, and while the page still renews itself
    word_error_rate: float | None
    users_rate: float | None
    agents_rate: float | None
    first_audio: float | None
    through_gateway: bool  # the agent takes only text


@dataclass(frozen=True)
class SpeechRow:
    spoken: Spoken
    url: str
    said: Pieces
    heard: Pieces
    word_error_rate: float | None


def call_of(result: Result) -> Call | None:
    conversation = result.conversation
    if not (speech := conversation.speech):
        return None
    return Call(
        url=reverse("result-recording", args=[result.pk]) if result.finished_at and recording_path(result) else "",
        word_error_rate=word_error_rate(speech),
        users_rate=word_error_rate(one for one in speech if one.speaker == "user"),
        agents_rate=word_error_rate(one for one in speech if one.speaker == "agent"),
        first_audio=first_audio(conversation.turns),
        through_gateway=Capability.AUDIO not in result.run.setup.agent.connector.capabilities,
    )


def speech_rows(row: ResultTurn) -> list[SpeechRow]:
    rows = []
    for part, spoken in enumerate(row.turn.speech if row.turn else [], start=1):
        misheard = mishearings(spoken.said, spoken.heard or "") if spoken.is_comparable else ()
        rows.append(
            SpeechRow(
                spoken=spoken,
                url=reverse("turn-recording", args=[row.result_id, row.number, part]),
                said=_pieces(spoken.said, (one.said for one in misheard)),
                heard=_pieces(spoken.heard or "", (one.heard for one in misheard)),
                word_error_rate=word_error_rate([spoken]),
            )
        )
    return rows


def _pieces(text: str, marked: Iterable[slice]) -> Pieces:
    pieces, reached = [], 0
    for span in marked:
        pieces += [(text[reached : span.start], False), (text[span], True)]
        reached = span.stop
    return [piece for piece in [*pieces, (text[reached:], False)] if piece[0]]


@require_safe
def call_recording(request: HttpRequest, result_id: int) -> HttpResponseBase:
    if file := open_recording(get_object_or_404(Result, pk=result_id)):
        return ranged_response(request, file, "audio/wav")
    raise Http404


@require_safe
def turn_recording(request: HttpRequest, result_id: int, number: int, part: int) -> HttpResponseBase:
    """`part` counts, from 1, what either side said in the turn."""
    row = get_object_or_404(ResultTurn, result=result_id, number=number)
    if not (row.turn and 1 <= part <= len(row.turn.speech) and (file := open_recording(row.result))):
        raise Http404
    with file:
        return ranged_response(request, io.BytesIO(excerpt(file, row.turn.speech[part - 1])), "audio/wav")
