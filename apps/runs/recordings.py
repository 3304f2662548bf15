"""The recordings of calls: a file for each result, in a folder of its run's in Django's storage."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import IO, Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from apps.agents.models import Agent
from apps.cases.services import settings_of
from apps.conversations.services import redaction_of
from apps.runs.models import Result, Run
from evalconsole.engine.audio.call_recording import record_call
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.reports.records import ResultRecord


def keeps_recordings(agent: Agent) -> bool:
    """Nothing can be masked in a recording, so redacting chats allows none."""
    return settings_of(agent).values.audio.keep_recordings and not redaction_of(agent).chats


def recording_keep(*, run_id: int, conversation: Conversation) -> None:
    """Sets `conversation.recording_id`, if the run and the agent's present settings both allow a recording."""
    run = Run.objects.select_related("agent").filter(pk=run_id).first()
    is_allowed = run and run.setup.settings.audio.keep_recordings and keeps_recordings(run.agent)
    if is_allowed and (wav := record_call(conversation)):
        conversation.recording_id = uuid4().hex  # so that a worker which has lost its lease overwrites nothing
        default_storage.save(_path(run_id, conversation.recording_id), ContentFile(wav))


def recordings_restore(*, run_id: int, results: Iterable[ResultRecord]) -> None:
    for result in results:
        if result.recording and (recording_id := result.conversation.recording_id):
            default_storage.save(_path(run_id, recording_id), ContentFile(result.recording.wav))


def recordings_inherit(*, run: Run) -> None:
    """A run that was only judged again gets its own copies, before the run that has them is deleted."""
    for result in run.results.defer(None) if run.is_audio else ():
        if result.outline and (path := recording_path(result)) and not path.startswith(f"{_folder(run.pk)}/"):
            with default_storage.open(path) as file:
                default_storage.save(_path(run.pk, str(result.outline.recording_id)), file)


def recording_discard(*, run_id: int, recording_id: str) -> None:
    default_storage.delete(_path(run_id, recording_id))


def recording_path(result: Result) -> str | None:
    """A result that was only judged again plays its source's, for as long as that run exists."""
    if not (result.outline and (recording_id := result.outline.recording_id)):
        return None
    held: Result | None = result
    while held and not default_storage.exists(_path(held.run_id, recording_id)):
        held = held.source
    return _path(held.run_id, recording_id) if held else None


def open_recording(result: Result) -> IO[bytes] | None:
    path = recording_path(result)
    return default_storage.open(path) if path else None


def recordings_delete(*, run_id: int) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(_folder(run_id))[1]:
            default_storage.delete(f"{_folder(run_id)}/{name}")
        default_storage.delete(_folder(run_id))


def on_run_deleted(instance: Run, **_: Any) -> None:
    """A signal's receiver, since a run also goes with its agent."""
    transaction.on_commit(partial(recordings_delete, run_id=instance.pk))


def _folder(run_id: int) -> str:
    return f"recordings/{run_id}"


def _path(run_id: int, recording_id: str) -> str:
    return f"{_folder(run_id)}/{recording_id}.wav"
