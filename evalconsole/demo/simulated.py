"""The sample simulations, which need no language model, and the sample scenarios, which do."""

from importlib.resources import files
from typing import Any

import yaml

from evalconsole.engine.schema.cases import Scenario, Simulation


def sample_simulations() -> list[Simulation]:
    return [Simulation.model_validate(case) for case in _cases("simulations")]


def sample_scenarios() -> list[Scenario]:
    return [Scenario.model_validate(case) for case in _cases("scenarios")]


def _cases(kind: str) -> Any:
    return yaml.safe_load(files("evalconsole.demo").joinpath("simulated.yaml").read_bytes())[kind]
