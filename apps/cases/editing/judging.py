"""Warnings of what the built-in judge will not decide."""

from collections.abc import Iterator

from django.conf import settings

from apps.cases.editing.editor import Known
from apps.cases.editing.remarks import Remark, warning
from evalconsole.engine.judges import builtin_cannot_judge
from evalconsole.engine.schema.cases import BaseCase, Simulation


def on_judged(case: BaseCase, known: Known) -> Iterator[Remark]:
    if known.built_in_judge and not settings.LOCAL_MODEL and case.judged_expectations:
        message = "The local model is switched off, so judged expectations will be errors until a language model"
        yield warning(f"{message} is connected.", ("judged_expectations",))


def on_criteria(simulation: Simulation, known: Known) -> Iterator[Remark]:
    for index, step in enumerate(simulation.steps if known.built_in_judge else []):
        if why := builtin_cannot_judge(step.success_criteria):
            yield warning(why, ("steps", index, "success_criteria"))
