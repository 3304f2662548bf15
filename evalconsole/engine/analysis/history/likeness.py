"""Whether users say or want much the same."""

import re
from collections.abc import Iterator

from evalconsole.engine.schema.cases import Case, GoalStep, Golden, Scenario, UtteranceStep
from evalconsole.engine.text.sentences import stems

_ALIKE = 0.75  # the share of their words that both have
_VALUE = re.compile(r"(?<![!-~])[!-~]*?[0-9@][!-~]*")  # a number, an id, an address or a placeholder

Wording = frozenset[str]


def wishes_of(case: Case) -> list[str]:
    """What its user says or sets out to do."""
    if isinstance(case, Golden):
        return [sent.text for turn in case.turns for sent in turn.inputs if sent.text]
    if isinstance(case, Scenario):
        return [case.goal]
    return [
        step.goal if isinstance(step, GoalStep) else step.text
        for step in case.steps
        if isinstance(step, GoalStep | UtteranceStep)
    ]


def without_values(wish: str) -> str:
    """Two wishes are no more alike for both having a booking number."""
    return " ".join(_VALUE.sub(" ", wish).split()) or wish


def wording_of(case: Case) -> Wording:
    return frozenset(stems("\n".join([*wishes_of(case), *_facts(case)])))


def are_alike(one: Wording, other: Wording) -> bool:
    shared = len(one & other)
    return bool(shared) and shared >= _ALIKE * (len(one) + len(other) - shared)


def _facts(case: Case) -> Iterator[str]:
    if isinstance(case, Scenario):
        yield from (fact.value for fact in case.facts)
    elif not isinstance(case, Golden):
        yield from (step.user_information for step in case.steps if isinstance(step, GoalStep))
