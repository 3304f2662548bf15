"""A person's recording, from a file or a microphone."""

from evalconsole.engine.audio.sound import UnreadableSoundError, is_silent, read_sound, wav_of
from evalconsole.engine.common import limits
from evalconsole.engine.schema.audio.spoken import Clip


def clip_of_upload(content: bytes) -> Clip:
    """Raises `UnreadableSoundError`."""
    if len(content) > limits.UPLOAD_BYTES:
        raise UnreadableSoundError(f"is larger than the limit of {limits.UPLOAD_BYTES // limits.MEGABYTE} MB")
    samples = read_sound(content, limits.RECORDING_SECONDS)
    if is_silent(samples):
        raise UnreadableSoundError("holds only silence")
    return Clip.of(wav_of(samples))
