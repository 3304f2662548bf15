import io

from apps.accounts.models import User
from apps.agents.speech import uploaded_clip, voice_preview
from apps.api.errors import ApiError
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseRow
from apps.api.shapes import Download, Multipart, Revision, Upload
from apps.cases.models import TestCase
from apps.cases.turn_recordings import turn_recording_save
from apps.runs.models import Result
from apps.runs.recordings import open_recording
from evalconsole.engine.common import limits
from evalconsole.engine.schema.audio.config import Voice


class NewRecording(Multipart):
    revision: Revision
    file: Upload


@operation("GET", "results/{result_id}/recording/")
def download_recording(result: Result) -> Download:
    """The whole call as WAV. Each item of a turn's `speech` has its `start` and its `seconds` in it."""
    if file := open_recording(result):
        return Download(file, f"result-{result.pk}.wav")
    raise ApiError("not_found", f"No recording is kept of result {result.pk}.")


@operation("POST", "cases/{case_id}/turns/{number}/recording/")
def upload_turn_recording(case: TestCase, number: int, body: NewRecording, user: User) -> CaseRow:
    """A WAV, MP3, FLAC or Ogg file for a golden's turn. To remove it, replace the test case without it."""
    clip = uploaded_clip(body.file.read(limits.UPLOAD_BYTES + 1))
    turn_recording_save(case=case, number=number, clip=clip, revision=body.revision, user=user)
    return CaseRow.model_validate(case)


@operation("POST", "voices/preview/")
def preview_voice(body: Voice) -> Download:
    """A sentence in this voice, with its noise, as WAV."""
    return Download(io.BytesIO(voice_preview(body).wav), "preview.wav")
