"""How does the word error rate of local speech rise with background noise?

    python benchmarks/audio_noise.py [--sentences N] [--noise KIND]...

The usual user's voice speaks what the sample goldens' users say, and Whisper hears it under each condition.
"""

import argparse
import asyncio
import time

import numpy as np

from evalconsole.demo.cases import sample_goldens
from evalconsole.engine.audio.alignment import word_errors
from evalconsole.engine.audio.line import Line
from evalconsole.engine.audio.noise import with_noise
from evalconsole.engine.audio.sound import Samples, over_telephone
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.config import Noise, NoiseLevel, Voice

DECIBELS = [*(level.decibels for level in NoiseLevel), -3]  # the last is louder than a persona can ask for


async def error_rate(line: Line, texts: list[str], sounds: list[Samples]) -> str:
    heard = await asyncio.gather(*map(line.hear, sounds))
    counts = [word_errors(text, one.value) for text, one in zip(texts, heard, strict=True)]
    return f"{sum(errors for errors, _ in counts) / sum(words for _, words in counts):.1%}"


async def main(sentences: int, noises: list[Noise]) -> None:
    said = (one.text for golden in await sample_goldens() for turn in golden.turns for one in turn.inputs)
    texts = list(dict.fromkeys(filter(None, said)))[:sentences]
    async with Outbound(()) as http:
        line = Line(None, http)
        clean = await asyncio.gather(*(line.from_user(text, Voice()) for text in texts))
        print(f"{len(texts)} sentences, {sum(word_errors(text, text)[1] for text in texts)} words")
        print(f"No noise: {await error_rate(line, texts, clean)}")
        began = time.process_time()
        print(f"Telephone, no noise: {await error_rate(line, texts, list(map(over_telephone, clean)))}")
        print(f"CPU seconds to hear a sentence: {(time.process_time() - began) / len(texts):.1f}\n")
        print(f"| Speech over noise | {' | '.join(f'{level} dB' for level in DECIBELS)} |")
        for noise in noises:
            rates = []
            for level in DECIBELS:
                random = np.random.default_rng(0)  # the same noise at each level
                rates.append(await error_rate(line, texts, [with_noise(one, noise, level, random) for one in clean]))
            print(f"| {noise.label} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    kinds: list[Noise] = [noise for noise in Noise if noise is not Noise.NONE]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sentences", type=int, default=30)
    parser.add_argument("--noise", type=Noise, choices=kinds, action="append")
    options = parser.parse_args()
    asyncio.run(main(options.sentences, options.noise or kinds))
