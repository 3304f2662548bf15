from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import Response, approve, call, chat_model, say, webhook_agent


def test_compare_names_regressions_and_gates_only_on_a_clear_change(console):
    def answer(request):
        number = int(echo(request).split()[1])
        if number in down:
            return Response(b"Down", 500)
        return [*(call("delete_account") if number in broken else []), say(echo(request))]

    with webhook_agent(answer) as agent, chat_model(approve) as judge:
        console.environment |= {"EVALCONSOLE_MODEL": "judge", "EVALCONSOLE_MODEL_URL": judge.url}
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(12))
        for broken, down in [((), ()), (range(8), ()), ((3,), (4,))]:  # noqa: B007
            console.cli("run", "--agent", "library", status=None)

    worse = console.json("compare", "1", "2", status=1)
    assert (worse["verdict"], len(worse["regressed"]), worse["fixed"]) == ("worse", 8, [])
    assert console.cli("compare", "2", "1").stdout.startswith("Better.")
    unclear = console.json("compare", "1", "3", status=3)
    assert (unclear["verdict"], unclear["regressed"], unclear["undecided"]) == (
        "no_clear_change",
        ["Case 3"],
        ["Case 4"],
    )
    assert "has no baseline" in console.cli("compare", "baseline", "2", status=2).stderr
