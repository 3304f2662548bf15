import pytest

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.analysis.suggestions import suggest_scenarios
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.schema.run_setup import ModelConfig
from tests.engine.harness import golden, tool, turn, with_client
from tests.support.agents.simulated import play, suggestion
from tests.support.servers import chat_model, data_of

EXISTING = [golden(turn("Cancel 48213", tool("cancel_booking")), name="Cancel")]


def suggested(proposals, count=5):
    with chat_model(play(suggestions=proposals)) as server:
        config = ModelConfig(model="scripted", url=server.url)

        def work(http):
            return suggest_scenarios(sample_agent(1), EXISTING, chat_model_for(config, http, Party.CONSOLE), count)

        return with_client(work), data_of(server.bodies[0])


def test_the_model_is_told_what_is_uncovered():
    _, data = suggested([suggestion("Book", "Book a room")])
    assert "book_room" in data["untested_tools"]
    assert "cancel_booking" not in data["untested_tools"]
    assert (data["untested_sub_agents"], data["existing_tests"]) == (
        ["billing"],
        [{"name": "Cancel", "about": "Cancel 48213"}],
    )


def test_suggestions_are_valid_distinct_and_no_more_than_asked_for():
    proposals = [
        suggestion("cancel", "Cancel late", must_call=["cancel_booking", "invented"], facts=["Number: 48213"]),
        suggestion("Blank", " "),
        "not an object",
        suggestion("Again", "cancel late"),
        suggestion("Free\nstay", "Stay for free", should_refuse=True),
        suggestion("Third", "Ask about pets"),
    ]
    (first, second), _ = suggested(proposals, count=2)
    assert (first.name, [one.name for one in first.expectations]) == ("cancel (2)", ["cancel_booking"])
    assert (first.facts[0].name, first.facts[0].value) == ("Number", "48213")
    assert (second.name, second.goal_should_be) == ("Free stay", "refused")


def test_no_usable_suggestion_is_a_fault():
    with pytest.raises(FaultError, match="at least one new scenario"):
        suggested([])
