from evalconsole.engine.analysis.references import declare, undeclared
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.harness import golden, handoff, reply, setup_for, tool, turn, variables

AGENT = setup_for(agent={"tools": [{"name": "known"}], "variables": [{"name": "tier"}]}).agent
CASES = [
    golden(
        turn("a", tool("known"), tool("end_session"), handoff("human"), handoff("fines"), reply("Hi", agent="speaker")),
        turn(
            "b",
            tool("find", {"title": build_matcher("contains", "Dune"), "at": build_matcher("ignore"), "n": 1, "id": 1}),
        ),
        variables={"tier": "gold", "fee": 1, "member": True, "blank": None, "": 1},
        start={"type": "playbook", "name": "desk"},
    ),
    golden(
        turn("c", tool("find", {"n": 1.5, "id": "A"}), variables({"loans": []}), variables={"fee": 2.5}),
        must_occur=[
            {"type": "tool", "name": "pay"},
            {"type": "agent", "name": "loans"},
            {"type": "flow", "name": "Main"},
        ],
    ),
]


def test_types_are_inferred_from_the_values_used():
    found = undeclared(iter(CASES), AGENT)
    assert {one.name: one.type for one in found.variables} == {
        "fee": "number",
        "member": "boolean",
        "blank": "string",
        "loans": "array",
    }
    assert found.tools[0].parameters["properties"] == {
        "title": {"type": "string"},
        "at": {},
        "n": {"type": "number"},
        "id": {},
    }


def test_built_ins_speakers_and_flows_are_left_out():
    found = undeclared(CASES, AGENT)
    assert [one.name for one in found.tools] == ["find", "pay"]
    assert [one.name for one in found.sub_agents] == ["desk", "fines", "loans"]


def test_declaring_leaves_nothing_undeclared_and_can_be_repeated():
    found = undeclared(CASES, AGENT)
    declared = declare(AGENT, found)
    assert found
    assert not undeclared(CASES, declared)
    assert declare(declared, found) == declared
    assert len(AGENT.tools) == 1
