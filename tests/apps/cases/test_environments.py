"""Test cases that are limited to some environments."""

import pytest

from apps.agents.models import Environment
from apps.agents.services import environment_save
from apps.core.errors import RefusedError
from apps.runs.choices import RunChoices
from apps.runs.services.planning import run_plan
from tests.apps.factories import add_cases, queue_run
from tests.engine.harness import golden, turn


@pytest.fixture
def branded(agent):
    environment_save(environment=Environment(agent=agent, name="Brand A"))
    limits = {"Anywhere": [], "Only A": ["Brand A"], "Only the draft": ["Draft"], "Stranded": ["Brand Z"]}
    add_cases(agent, *(golden(turn("Hi", "Hello"), name=name, environments=only) for name, only in limits.items()))
    return agent


@pytest.mark.parametrize(("target", "own"), [("draft", "Only the draft"), ("environment:Brand A", "Only A")])
def test_a_run_has_only_the_cases_of_its_environment(branded, target, own):
    run = queue_run(branded, target=target)
    assert {result.case.name for result in run.results.all()} == {"Anywhere", own}


def test_the_plan_names_what_it_leaves_out_and_what_can_run_nowhere(branded):
    *_, stranded, left_out = run_plan(agent=branded, cases=branded.cases.all(), choices=RunChoices()).notices
    assert (stranded.level, "“Stranded”" in stranded.message, "Only A" in stranded.message) == ("warning", True, False)
    assert "2 test cases (“Only A” and “Stranded”)" in left_out.message


def test_a_run_with_nothing_left_is_refused(branded):
    with pytest.raises(RefusedError, match="runs in “Draft”: they are limited to “Brand A”"):
        run_plan(agent=branded, cases=branded.cases.filter(name="Only A"), choices=RunChoices())
