"""A person's recording for a golden's turn. It is part of the case, so revisions and exports have it."""

from apps.accounts.models import User
from apps.cases.models import TestCase
from apps.cases.services import case_save
from apps.core.errors import RefusedError
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.cases import Golden


def turn_recording_save(*, case: TestCase, number: int, clip: Clip | None, revision: int, user: User) -> None:
    """`number` counts from 1. Without a `clip`, the turn's text is synthesised again."""
    golden = case.definition.model_copy(deep=True)
    if not isinstance(golden, Golden):
        raise RefusedError(f"“{case}” is a {case.type}. Only a golden's turns can have recordings.")
    if not 1 <= number <= len(golden.turns):
        raise RefusedError(f"“{case}” has no turn {number}.")
    turn = golden.turns[number - 1]
    if clip and not turn.spoken_input:
        raise RefusedError(f"Turn {number} has no user message. Give it one with the recording's words first.")
    turn.recording = clip
    origin = f"Recording of turn {number} {'uploaded' if clip else 'removed'}"
    case_save(case=case, definition=golden, revision=revision, user=user, origin=origin)
