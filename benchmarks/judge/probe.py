"""Fit the probe that reads the local model's answer from its early layers.

    python -m benchmarks.judge.probe DATA --cache FILE [--write]

It learns what the whole model answers to the prompts that benchmarks.judge.fit asks, and sees no label. Run it before
that, after a change of the model or its prompts. It takes over an hour on two cores.
"""

import argparse
import asyncio
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.judge.fit import DOUBT, fit_cascade, recorded
from benchmarks.judge.regression import FOLDS, Array, fold_of
from evalconsole.engine.judges.builtin.runtime.models import Models
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.llm.local.files import prepare
from evalconsole.engine.llm.local.granite import EARLY_LAYERS, GRANITE, LAYERS
from evalconsole.engine.llm.local.model import LocalModel, Prompt
from evalconsole.engine.llm.local.probe import PROBE

_PENALTY = 300


async def prompts_of(data: Path, options: Options) -> list[Prompt]:
    """Which samples the local model is asked about does not depend on its answers."""
    asked: dict[Prompt, int] = {}

    def note(
        _: Models, instructions: str, material: Sequence[str], questions: Iterable[str], layers: int = EARLY_LAYERS
    ) -> list[float]:
        prompts = [Prompt.of(instructions, material, question) for question in questions]
        asked.update(dict.fromkeys(prompts, layers))
        return [0] * len(prompts)

    with patch.object(Models, "odds_of_each", note):
        samples, *_ = await recorded(data, options)
        for question in DOUBT:
            if not question.startswith("prose"):  # the longest, which would double the time
                fit_cascade(question, samples[question])
    return [prompt for prompt, layers in asked.items() if layers == EARLY_LAYERS]


def ridge(states: Array, odds: Array) -> Array:
    """The weights, then the bias."""
    centred = states - states.mean(axis=0)
    penalty = _PENALTY * states.std(axis=0).mean() ** 2 * np.eye(states.shape[1])
    weights = np.linalg.solve(centred.T @ centred + penalty, centred.T @ (odds - odds.mean()))
    return np.append(weights, odds.mean() - states.mean(axis=0) @ weights)


def unseen(prompts: list[Prompt], states: Array, odds: Array) -> Array:
    """What a probe says of each prompt that was fitted without its material."""
    folds = np.array([fold_of("".join(prompt.context[1:]) or prompt.question) for prompt in prompts])
    probes = np.array([ridge(states[folds != fold], odds[folds != fold]) for fold in range(FOLDS)])[folds]
    return np.asarray((states * probes[:, :-1]).sum(axis=1) + probes[:, -1])


def write(probe: Array) -> None:
    PROBE.write_text(json.dumps([float(f"{one:.4g}") for one in probe], separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--rows", type=int, help="only so many prompts, for a trial")
    either.add_argument("--write", action="store_true")
    given = parser.parse_args()
    prompts = asyncio.run(prompts_of(given.data, Options(cache=given.cache)))[: given.rows]
    prepare([GRANITE], None, lambda *_: None)
    model = LocalModel()
    states = np.array([model.states([prompt], EARLY_LAYERS)[0] for prompt in prompts], float)
    odds = np.array([model.odds([prompt], LAYERS)[0] for prompt in prompts])
    read = unseen(prompts, states, odds)
    print(f"{len(prompts):,} prompts, held out: correlation {np.corrcoef(read, odds)[0, 1]:.3f} with the whole model,")
    print(f"{abs(read - odds).mean():.2f} apart on average, in log odds that spread by {odds.std():.1f}.")
    if given.write:
        write(ridge(states, odds))


if __name__ == "__main__":
    main()
