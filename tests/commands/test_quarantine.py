from tests.support.agents.library import GOLDENS, librarian
from tests.support.servers import webhook_agent


def test_quarantine_and_excluded_tags_decide_no_exit_status(console):
    run = ("run", "--agent", "library")
    with webhook_agent(librarian) as agent:
        console.add_agent(agent.url)
        console.add_cases(GOLDENS)
        assert console.json(*run, "--exclude-tag", "loans")["counts"] == {"passed": 1, "failed": 0, "error": 0}
        console.serve("--no-worker")
        with console.api() as api:
            [case] = api.get("agents/1/cases/", params={"q": "reserve"}).json()["items"]
            api.post("agents/1/cases/quarantine/", json={"case_ids": [case["id"]], "reason": "Ticket 7"})

        printed = console.cli(*run, "--summary", "summary.md").stdout
        assert "Quarantined, and deciding nothing: 0 passed, 1 failed, 0 errors." in printed
        summary = (console.folder / "summary.md").read_text()
        assert "- `Reserve a book`, 0 of 1 passed: `Ticket 7`" in summary
        assert "Failures and errors" not in summary
        assert console.json(*run, "--min-pass-rate", "100%")["gates"][0]["status"] == "met"
        for gate in ((), ("--min-pass-rate", "1%")):
            assert "nothing is decided" in console.cli(*run, "--exclude-tag", "smoke", *gate, status=3).stdout
