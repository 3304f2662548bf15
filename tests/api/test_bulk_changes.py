"""Accepting differences, replacing and undoing, through real runs."""

import pytest

from apps.cases.bulk import changes
from evalconsole.engine.schema.cases import Golden
from tests.apps.factories import add_cases, finished_run, make_agent
from tests.apps.shopping import reported
from tests.support.servers import call, say, webhook_agent

CASES = 5


def golden(number):
    expected = [
        {"type": "tool_call", "name": "book", "args": {"room": number, "city": "Oslo", "rate": "old"}},
        {"type": "message", "match": "equals", "text": f"Hello from Acme. Room {number} costs $50."},
    ]
    return Golden(name=f"Case {number}", turns=[{"inputs": [{"text": f"{number}"}], "expectations": expected}])


def steps(number, tool="book", greeting="Hello from Acme.", fee=50, **args):
    args = {"room": number, "city": "Oslo", "rate": "old"} | args
    booked = call(tool, {name: value for name, value in args.items() if value is not None}, {"fee": fee})
    return [*booked, say(f"{greeting} Room {number} costs ${fee}.")]


@pytest.fixture
def hotel(monkeypatch, default_model):
    """`everywhere` changes what it does in all cases, and `only[number]` in one."""
    monkeypatch.setattr(changes, "IN_MEMORY", 2)

    def answer(request):
        number = int(request["input"]["text"])
        return steps(number, **agent.everywhere | agent.only.get(number, {}))

    with webhook_agent(answer) as server:
        agent = make_agent(server.url)
        agent.everywhere, agent.only = {}, {}
        add_cases(agent, *map(golden, range(CASES)))
        yield agent


def red(agent):
    return sorted(finished_run(agent).results.exclude(state=50).values_list("run_case__name", flat=True))


def definitions(agent):
    return [case.definition for case in agent.cases.order_by("pk")]


def replace(api, agent, status=None, **body):
    return api.post(f"agents/{agent.pk}/cases/replace/", body, status)


def edit(api, agent, number, old, new):
    return replace(api, agent, find=old, replace=new, case_ids=[agent.cases.get(name=f"Case {number}").pk])


@pytest.mark.parametrize(
    ("intended", "regression", "count"),
    [
        ({"greeting": "Welcome to Nova!"}, {"fee": 60}, CASES),
        ({"greeting": "Welcome to Nova!"}, {"room": 99}, CASES),
        ({"rate": "new"}, {"rate": "free"}, CASES - 1),
        ({"rate": "new"}, {"city": "Bergen"}, CASES),
        ({"rate": None}, {"room": 99}, CASES),
        ({"city": None, "town": "Oslo"}, {"town": "Bergen"}, CASES - 1),
        ({"tool": "reserve"}, {"room": 99}, CASES - 1),
    ],
)
def test_only_the_chosen_difference_is_accepted(api, hotel, intended, regression, count):
    hotel.everywhere, hotel.only = intended, {3: regression}
    run = finished_run(hotel, repeats=2)
    common, rare = api.get(f"runs/{run.pk}/differences/")["items"]
    assert (common["cases"], rare["cases"], rare["example"]) == (count, 1, "Case 3")

    change = api.post(f"runs/{run.pk}/differences/accept/", {"ids": [common["id"]]})
    assert (change["case_count"], red(hotel)) == (count, ["Case 3"])
    assert api.listed(f"runs/{run.pk}/differences/", "id") == [rare["id"]]
    assert (
        "not there any more" in api.post(f"runs/{run.pk}/differences/accept/", {"ids": [common["id"]]}, 422)["message"]
    )
    api.post(f"runs/{run.pk}/differences/accept/", {"ids": [rare["id"]]})
    assert red(hotel) == []


def test_an_issues_difference_is_also_accepted_where_another_issue_hides_it(api, hotel):
    hotel.everywhere, hotel.only = {"greeting": "Welcome!"}, {3: {"room": 99}}
    run = reported(finished_run(hotel, find_issues=True))
    largest, other = api.get(f"runs/{run.pk}/issues/")["items"]
    [difference] = api.get(f"runs/{run.pk}/differences/", issue=largest["title"])["items"]
    assert (largest["cases"], difference["cases"], difference["after"]) == (CASES - 1, CASES, "Welcome!")
    assert api.listed(f"runs/{run.pk}/differences/", "after", issue=other["title"]) == ["room: 99"]


def test_a_case_whose_user_says_something_else_by_now_is_left_out(api, hotel):
    hotel.everywhere = {"greeting": "Welcome!"}
    run = finished_run(hotel)
    replace(api, hotel, find="2", replace="7", where=["users"])
    listed = api.get(f"runs/{run.pk}/differences/")
    assert (listed["items"][0]["cases"], "“Case 2”" in listed["notes"][0]) == (CASES - 1, True)


def test_a_preview_stores_nothing_and_its_token_holds_only_for_what_it_showed(api, hotel):
    body = {"find": "Acme", "replace": "Nova"}
    preview = api.post(f"agents/{hotel.pk}/cases/replace/preview/", body)
    assert (preview["case_count"], preview["items"][0]["after"]) == (CASES, "Hello from Nova. Room 0 costs $50.")
    assert "no longer" in replace(api, hotel, 422, find="Acme", replace="Other", token=preview["token"])["message"]
    assert definitions(hotel) == [*map(golden, range(CASES))]
    edit(api, hotel, 4, "$50", "$55")
    replace(api, hotel, 422, **body, token=preview["token"])
    token = api.post(f"agents/{hotel.pk}/cases/replace/preview/", body)["token"]
    assert replace(api, hotel, **body, token=token)["case_count"] == CASES


def test_a_change_that_spoils_the_last_case_changes_none(api, hotel):
    last = golden(CASES)
    last.turns[0].expectations[1].text = "Hello from Acme."
    add_cases(hotel, last)
    before = definitions(hotel)
    assert f"“Case {CASES}”" in replace(api, hotel, 422, find="Hello from Acme.")["message"]
    assert (definitions(hotel), api.listed(f"agents/{hotel.pk}/bulk-changes/", "id")) == (before, [])
    assert not hotel.cases.filter(revision__gt=1).exists()


def test_a_rename_onto_a_name_in_use_is_refused(api, hotel):
    def rename(new, status=None):
        body = {"renames": [{"kind": "argument", "tool": "book", "old": "city", "new": new}]}
        return api.post(f"agents/{hotel.pk}/cases/rename/", body, status)

    assert "both “city” and “room”" in rename("room", 422)["message"]
    hotel.everywhere = {"city": None, "town": "Oslo"}
    assert (rename("town")["case_count"], red(hotel)) == (CASES, [])


def test_undoing_keeps_later_edits_and_can_itself_be_undone(api, hotel):
    change = replace(api, hotel, find="Acme", replace="Nova")
    edit(api, hotel, 1, "Oslo", "Bergen")
    api.post(f"agents/{hotel.pk}/cases/tag/", {"case_ids": [hotel.cases.first().pk], "add": ["smoke"]})
    hotel.cases.get(name="Case 4").delete()
    changed = definitions(hotel)

    assert api.post(f"bulk-changes/{change['id']}/undo/", {}) == {"count": CASES - 1}
    wanted = [*map(golden, range(CASES - 1))]
    wanted[0].tags, wanted[1].turns[0].expectations[0].args["city"] = ["smoke"], "Bergen"
    assert definitions(hotel) == wanted
    assert "undone already" in api.post(f"bulk-changes/{change['id']}/undo/", {}, 422)["message"]
    api.post(f"bulk-changes/{api.listed(f'agents/{hotel.pk}/bulk-changes/', 'id')[0]}/undo/", {})
    assert definitions(hotel) == changed


def test_an_edit_in_the_way_stops_the_undo_unless_it_is_to_be_kept(api, hotel):
    change = replace(api, hotel, find="Acme", replace="Nova")
    edit(api, hotel, 4, "Nova", "Nova Ltd")
    changed = definitions(hotel)
    assert "“Case 4”" in api.post(f"bulk-changes/{change['id']}/undo/", {}, 422)["message"]
    assert definitions(hotel) == changed
    api.post(f"bulk-changes/{change['id']}/undo/", {"keep_edited": True})
    assert definitions(hotel) == [*map(golden, range(CASES - 1)), changed[-1]]


def test_a_golden_with_a_data_table_keeps_its_placeholders_throughout(api, hotel):
    def case(greeting, variable, *rooms):
        expected = {
            "type": "message",
            "match": "equals",
            "text": f"{greeting} Room {{{{n}}}} costs ${{{{{variable}}}}}.",
        }
        turn = {"inputs": [{"text": "{{n}}"}], "expectations": [golden("{{n}}").turns[0].expectations[0], expected]}
        turn["expectations"][0].args.pop("room")
        table = {"columns": ["n"], "rows": [[room] for room in rooms]}
        return Golden(name="Table", turns=[turn], variables={variable: 50}, table=table, placeholders=True)

    hotel.cases.all().delete()
    add_cases(hotel, case("Hello from Acme.", "fee", "1", "2", "3"))
    hotel.everywhere, hotel.only = {"greeting": "Welcome!"}, {2: {"fee": 60}, 3: {"greeting": "Welcome, {{guest}}!"}}
    run = finished_run(hotel)
    [difference] = api.listed(f"runs/{run.pk}/differences/", "id")
    api.post(f"runs/{run.pk}/differences/accept/", {"ids": [difference]})
    assert red(hotel) == ["Table [2]", "Table [3]"]

    api.post(f"agents/{hotel.pk}/cases/rename/", {"renames": [{"kind": "variable", "old": "fee", "new": "price"}]})
    replace(api, hotel, find="3", replace="4")
    assert definitions(hotel) == [case("Welcome!", "price", "1", "2", "4")]
    assert "no column" in replace(api, hotel, 422, find="Welcome", replace="{{nobody}}")["message"]


def test_braces_in_an_accepted_reply_stay_text(api, hotel):
    hotel.everywhere = {"greeting": "Hello on {{today}}."}
    run = finished_run(hotel)
    api.post(f"runs/{run.pk}/differences/accept/", {"ids": api.listed(f"runs/{run.pk}/differences/", "id")})
    assert red(hotel) == []


def test_a_greeting_is_shown_once_although_what_follows_it_is_worded_anew_each_time(api, hotel):
    fillers = ["", "Sure thing.", "Right. One moment.", "Certainly!", "Good choice."]
    hotel.only = {number: {"greeting": f"Welcome to Nova! I am Max. {one}"} for number, one in enumerate(fillers)}
    run = finished_run(hotel)
    greeting, *others = api.get(f"runs/{run.pk}/differences/")["items"]
    assert (greeting["before"], greeting["after"]) == ("Hello from Acme.", "Welcome to Nova! I am Max.")
    assert [row["cases"] for row in (greeting, *others)] == [CASES, 1, 1, 1, 1]
    api.post(f"runs/{run.pk}/differences/accept/", {"ids": [greeting["id"]]})
    assert red(hotel) == ["Case 1", "Case 2", "Case 3", "Case 4"]
