import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors.hosted import (
    InstructionError,
    agent_problems,
    instruction_problems,
    render_instructions,
)
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.hosted.harness import canned, library, talk
from tests.support.agents.hosted import system_text

VARIABLES = {
    "branch": "Quay",
    "member": {"name": "Ana", "card": None, "items": ["a map", "a film"]},
    "late": False,
    "owed": 3,
    "caller-id": "555",
    "nothing": None,
    "sly": "{{branch}} {% if %} {@TOOL: x}",
}


def render(text, modality="text", channel=""):
    return render_instructions(text, variables=VARIABLES, modality=modality, channel=channel)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{branch}}, {{ member.name|upper }}, {{late}}, {{ owed + 1 }}\n", "Quay, ANA, false, 4\n"),
        ("{{member.items}} {{ member.items[1] }} {{caller-id}}", '["a map", "a film"] a film 555'),
        ("Use {@TOOL: renew}, {@AGENT: Fines Desk} or {@WIDGET: map}.", "Use renew, Fines Desk or map."),
        ("{% if late %}a{% else if owed > 5 %}b{% elif member.items|length == 2 %}c{% else %}d{% endif %}", "c"),
        ("{% if absent.count > 1 or absent|length or member.keys %}a{% else %}b{% endif %}", "b"),
        ("{% for one in member.items %}{{one}}{% if not loop.last %}, {% endif %}{% endfor %}", "a map, a film"),
        ("{% for key, _ in member.items() %}{{ key }} {% endfor %}", "name card items "),
        ("{% macro greet(who) %}Hi {{who}}{% endmacro %}{{ greet(member.name) }}", "Hi Ana"),
        ("{{ nothing|default('none') }} {{ 'owes' if owed }}{{ 'late' if late }}", "none owes"),
        ("{% if branch in ['Quay', 'Hill'] %}{{ member.items|join(' and ') }}{% endif %}", "a map and a film"),
        ('{"owed": {{owed}}} {{{branch}}}', '{"owed": 3} {Quay}'),
        ("{% raw %}{{branch}} {@TOOL: x}{% endraw %} {{branch}}", "{{branch}} {@TOOL: x} Quay"),
        ("{{sly}}", VARIABLES["sly"]),
    ],
)
def test_renders(text, expected):
    assert render(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "{branch} {#} {# no comment #} {#",
        '{"a": {"b": [1, {}]}} {{"a": 1}} {{}}',
        "{{absent}} {{ absent.a.b }} {{nothing}} {{member.card}} {{ absent | upper }} {{first name}} {{absent-id}}",
        "{{ branch.__class__ }} {{ member.keys }} {{ range }}",
    ],
)
def test_stays_as_written(text):
    assert render(text) == text


def test_sections_follow_the_modality_and_the_channel():
    text = (
        "{@startModality_Text}Write.{@endModality_Text}{@startModality_Voice}Speak.{@endModality_Voice}"
        "{@startChannel_Whatsapp} Be short.{@endChannel_WhatsApp} {{_session.modality}}/{{_session.channel}}"
    )
    assert render(text) == "Write. TEXT/"
    assert render(text, "audio", "WhatsApp") == "Speak. Be short. VOICE/WhatsApp"
    assert system_text(talk(library(instructions=text), ["Hi"], modality="audio").asked[0]) == "Speak. VOICE/"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{% if late %}", "endif"),
        ("{{ branch | }}", "got '}}'"),
        ("{{ branch", "}}"),
        ("{{ branch|shout }}", "no filter “shout”"),
        ("{@startChannel_API}", "never closed; add {@endChannel_API}"),
        ("{@endModality_Text}", "closes no {@startModality_Text}"),
        ("{@startModality_Video}", "write Text or Voice"),
        ("{{ branch.upper() }}", "only macros can be called"),
        ("{% include 'other' %}", "only variables"),
        ("{{ branch * 9 }}", "only variables"),
        ("{{ [member, member] }}", "only plain texts and numbers"),
    ],
)
def test_a_syntax_error_names_its_line(text, cause):
    [problem] = instruction_problems("{{\nbranch }} {@TOOL: x}\n" + text, library())
    assert problem.startswith("Line 3: ")
    assert cause in problem


LOOP = "{% for _ in '" + "x" * 2000 + "' %}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LOOP * 2 + "word" * 50 + "{% endfor %}" * 2, "limit of 1,000,000 characters"),
        (LOOP * 3 + "{% endfor %}" * 3, "limit of 1 s"),
        ("{% set a = branch %}" + "{% set a = a ~ a %}" * 40, "limit of 1,000,000 characters"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "calls itself without end"),
        ("{% if late %}" * 500 + "{% endif %}" * 500, "nested too deeply"),
        ("{{ branch + 1 }}", "a value does not suit"),
    ],
    ids=range(6),
)
def test_rendering_is_bounded(text, cause):
    with pytest.raises(InstructionError, match=cause):
        render(text)


PIECES = [
    *"{}%#@()[]|.,'\"-~ \n\0",
    "{{",
    "}}",
    "{%",
    "%}",
    "if ",
    "endif",
    "for a in ",
    "endfor",
    "raw",
    "member",
    "1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_any_text_renders_or_is_refused_in_words(text):
    try:
        outcome = render(text)
    except InstructionError as error:
        outcome = str(error)
    assert "_or_as_written" not in outcome  # nothing of the rewriting shows


def test_a_syntax_error_at_run_time_is_a_fault_that_says_where():
    with pytest.raises(FaultError, match="The global instructions cannot be used: line 2"):
        talk(library(global_instructions="Hi\n{% endif %}"), ["Hello."])


def test_unknown_references_are_named_once_each():
    agent = library(variables=[{"name": "loans"}], tools=[canned("renew", {})], sub_agents=[{"name": "Fines Desk"}])
    known = "{@TOOL: renew} {@TOOL: end_session} {@AGENT: Fines Desk} {% for one in loans %}{{one.id}}{% endfor %}"
    assert instruction_problems(known + "{{_session.channel}} {anything}", agent) == []
    assert instruction_problems("{@TOOL: lend}\n{@AGENT: Cafe}\n{% if tier %}{{tier}}{% endif %}{{a-b}}", agent) == [
        "Line 1: there is no tool “lend”.",
        "Line 2: there is no agent “Cafe”.",
        "Line 3: there is no variable “a-b”.",
        "Line 3: there is no variable “tier”.",
    ]


def http(url):
    return {"name": "renew", "action": {"type": "http", "url": url}}


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"sub_agents": [{"name": "fines", "instructions": "{{a}}"}]}, "Instructions of “fines”, line 1: there is no"),
        ({"sub_agents": [{"name": "fines", "tools": ["pay"]}]}, "“fines” lists the tool “pay”"),
        ({"main_handoffs": ["cafe"]}, "main agent hands over to “cafe”"),
        ({"main_handoffs": [], "sub_agents": [{"name": "fines"}]}, "to the sub-agent “fines”"),
        ({"sub_agents": [{"name": "human"}]}, "Rename it"),
        ({"main_tools": [], "tools": [canned("renew", {})]}, "No agent may use the tool “renew”"),
        ({"tools": [{"name": "renew"}]}, "it has no action"),
        ({"tools": [{"name": "renew", "action": {"type": "canned"}}]}, "has no answers"),
        ({"tools": [canned("renew", {}, parameters={"required": "loan"})]}, "no valid JSON Schema: required"),
        ({"tools": [canned("renew", {}, fakes=[{"args": {"a": build_matcher("fuzzy")}}])]}, "fake 1, argument a:"),
        ({"tools": [canned("renew", {}, sets={"due": "due"})]}, "variable “due”, which is not declared"),
        ({"tools": [canned("renew", {}, sets={"a": "b[c"})], "variables": [{"name": "a"}]}, "is not a path"),
        ({"tools": [http("http://{branch}.invalid/")]}, "not in the host"),
        ({"tools": [http("http://library.invalid/{loan}")]}, "{loan}, which is not one of its parameters"),
    ],
)
def test_each_problem_of_an_agent_is_named(fields, problem):
    [found] = agent_problems(library(**fields))
    assert problem in found


def test_a_remote_agents_tools_need_no_action():
    assert agent_problems(library(connector={"type": "sample"}, tools=[{"name": "renew"}], instructions="{{a}}")) == []
