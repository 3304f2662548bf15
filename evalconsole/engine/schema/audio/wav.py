"""WAV files as the console itself writes them: one channel of 16 bits. `sound` reads every other kind."""

import io
import wave

RATE = 16_000
TELEPHONE_RATE = 8_000
SAMPLE_BYTES = 2


def wav_around(pcm: bytes, rate: int = RATE) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, SAMPLE_BYTES, rate, 0, "NONE", ""))
        writer.writeframes(pcm)
    return file.getvalue()


def pcm_and_rate(wav: bytes) -> tuple[bytes, int]:
    """Raises `ValueError` for anything but a whole file of that kind."""
    try:
        with wave.open(io.BytesIO(wav)) as reader:
            channels, width, rate, frames, *_ = reader.getparams()
            pcm = reader.readframes(frames)
    except (wave.Error, EOFError, RuntimeError):
        raise ValueError("it is not a WAV file, or is damaged") from None
    if (channels, width) != (1, SAMPLE_BYTES) or rate not in {RATE, TELEPHONE_RATE}:
        raise ValueError("it must have one channel of 16 bits, at 16 or 8 kHz")
    if not pcm or len(pcm) < frames * SAMPLE_BYTES:
        raise ValueError("it is empty, or cut short")
    return pcm, rate


def seconds_of(wav: bytes) -> float:
    pcm, rate = pcm_and_rate(wav)
    return len(pcm) / SAMPLE_BYTES / rate
