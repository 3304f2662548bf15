import io

import numpy as np
import pytest
import soundfile

from evalconsole.engine.audio.noise import with_noise
from evalconsole.engine.audio.sound import UnreadableSoundError, clip_of_upload, over_telephone, read_sound
from evalconsole.engine.schema.audio.config import Noise
from tests.support.speech import tone


@pytest.mark.parametrize(
    "options",
    [
        {"rate": 44_100, "channels": 2, "subtype": "PCM_24"},
        {"rate": 8_000, "subtype": "ULAW"},
        {"rate": 11_025, "subtype": "PCM_U8"},
        {"rate": 48_000, "subtype": "FLOAT"},
        {"kind": "FLAC"},
        {"kind": "MP3", "rate": 44_100},
        {"kind": "OGG", "subtype": "OPUS"},
    ],
    ids=str,
)
def test_an_upload_keeps_its_length_and_pitch(options):
    samples, rate = soundfile.read(io.BytesIO(clip_of_upload(tone(2, **options)).wav))
    assert (rate, len(samples) / rate) == (16_000, pytest.approx(2, abs=0.1))
    assert np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples) == pytest.approx(440, abs=2)


def test_a_streamed_file_need_not_state_its_length():
    wav = tone(2)
    assert len(read_sound(wav[:4] + b"\xff" * 4 + wav[8:40] + b"\xff" * 4 + wav[44:], 30)) == 32_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (tone(0), "is empty"),
        (b"name,text\nA,Hello\n", "is not a WAV, MP3, FLAC or Ogg file"),
        (tone(1)[:30], "is damaged"),
        (tone(30.1), "longer than the limit of 30 seconds"),
        (tone(1, volume=0), "only silence"),
        (tone(1, rate=1_000), "sample rate of 1,000 Hz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_upload_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableSoundError, match=cause):
        clip_of_upload(content)


@pytest.mark.parametrize("noise", [one for one in Noise if one is not Noise.NONE])
def test_noise_is_as_loud_as_asked(noise):
    speech = read_sound(tone(2, volume=0.1), 30)
    added = with_noise(speech, noise, 10, np.random.default_rng(1)) - speech
    assert 10 * np.log10(np.mean(speech**2) / np.mean(added**2)) == pytest.approx(10, abs=0.1)


def test_a_telephone_carries_nothing_above_its_band():
    hiss = np.random.default_rng(1).uniform(-0.3, 0.3, 16_000).astype(np.float32)
    power = np.abs(np.fft.rfft(over_telephone(hiss))) ** 2
    assert power[4_500:].sum() < power[500:3_000].sum() / 1_000
