"""Reads the local model's log odds of Yes from its early layers. `benchmarks/judge/probe.py` has fitted it."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from evalconsole.engine.llm.local.session import Floats

PROBE = Path(__file__).with_suffix(".json")  # a weight for each part of a state, then the bias


class Probe(NamedTuple):
    weights: Floats
    bias: float
    version: str


@cache
def probe() -> Probe:
    numbers = json.loads(text := PROBE.read_bytes())
    return Probe(np.array(numbers[:-1], np.float32), numbers[-1], hashlib.sha256(text).hexdigest()[:12])
