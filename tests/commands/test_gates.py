"""Gates, the loss report and the Markdown summary of `run`."""

import shlex
from decimal import Decimal
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from markdown_it import MarkdownIt

from evalconsole.cli import main
from evalconsole.cli.reports.run_report import RunOutput
from evalconsole.cli.reports.summary import summary_markdown
from evalconsole.engine.analysis.gates import baseline_gate, exit_status, pass_rate_gate
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import Response, call, webhook_agent


def counted(passed, failed, error, state="completed"):
    return {"state": state, "counts": {"passed": passed, "failed": failed, "error": error}}


@pytest.mark.parametrize(
    ("run", "least", "status"),
    [
        (counted(7, 93, 0), "0.07", 0),  # as floats, 0.07 * 100 is more than 7
        (counted(9, 0, 1), "0.9", 0),
        (counted(8, 2, 0), "0.9", 1),
        (counted(8, 1, 1), "0.9", 3),
        (counted(1, 0, 9), "0.9", 3),
        (counted(0, 2, 8), "0.9", 1),
        (counted(9, 0, 1, "cancelled"), "0.9", 3),
    ],
)
def test_an_error_never_counts_towards_the_pass_rate(run, least, status):
    assert pass_rate_gate(run, Decimal(least)).status == status


@pytest.mark.parametrize(
    ("run", "comparison", "status"),
    [
        (counted(1, 2, 0), {"verdict": "no_clear_change", "regressed": []}, 0),
        (counted(0, 3, 1), {"verdict": "no_clear_change", "regressed": ["A"]}, 1),
        (counted(60, 40, 0), {"verdict": "worse", "regressed": []}, 1),
        (counted(9, 0, 1), {"verdict": "better", "regressed": []}, 3),
        (counted(3, 0, 0), None, 3),
    ],
)
def test_the_baseline_gate_is_met_only_by_a_whole_comparison(run, comparison, status):
    comparison = comparison and {"within_chance": [], "uncompared": []} | comparison
    assert baseline_gate(run, 1, comparison).status == status


def test_a_gate_that_is_not_met_outweighs_one_that_is_undecided():
    run = counted(5, 4, 1)
    assert exit_status(run["counts"], [baseline_gate(run, 1, None), pass_rate_gate(run, Decimal("0.9"))]) == 1


@pytest.mark.parametrize("rate", ["90", "0", "-1", "101%", "nan", "1e-9", "", "ninety"])
def test_a_rate_that_cannot_be_meant_is_refused(rate):
    refused = CliRunner().invoke(main, ["run", "--agent", "library", "--min-pass-rate", rate])
    assert (refused.exit_code, "as 0.9 or as 90%" in refused.stderr) == (2, True)


def test_the_example_workflow_uses_options_that_exist():
    workflow = yaml.safe_load((Path(__file__).parents[2] / "docs/examples/github-actions.yml").read_text("utf-8"))
    [line] = [step["run"] for step in workflow["jobs"]["evaluate"]["steps"] if "evalconsole run" in step.get("run", "")]
    assert main.commands["run"].make_context("run", shlex.split(line)[2:]).params["min_pass_rate"] == 0.9


def outcome_full_of(text, count):
    names = [f"{text}{number}" for number in range(count)]
    group = {"blame": "agent", "title": text, "examples": [{"case": text}], "advice": {"cause": text, "fix": text}}
    lists = dict.fromkeys(["regressed", "fixed", "edited", "added", "uncompared"], names)
    document = counted(0, count, 0, "paused") | {
        "id": 1,
        "version": text,
        "environment": text,
        "skipped_checks": 0,
        "results": [{"case": name, "status": "fail", "reason": text} for name in names]
        + [{"case": f"Flaky {name}", "status": "fail", "reason": text, "quarantine": text} for name in names],
        "quarantined": counted(0, count, 0)["counts"],
        "ready_for_release": [],
        "comparison": lists | {"warnings": [text] * 2, "explanation": "Worse."},
        "loss_report": {"summary": "", "groups": [group] * count},
    }
    return RunOutput(text, document, "", text, "https://evals.example/runs/1/")


@pytest.mark.parametrize(
    "text",
    ["EVIL @team #1 https://x.example", "`EVIL`` <img src=x> ``", "a\n\n# EVIL\r[b](c) | \\", "\x1b[2JEVIL\u202e"],
)
def test_users_text_stays_text_in_the_summary(text):
    markdown = summary_markdown(outcome_full_of(text, 2))
    tokens = [child for token in MarkdownIt().parse(markdown) for child in token.children or [token]]
    assert {token.type for token in tokens if "EVIL" in token.content} == {"code_inline"}
    assert [token.attrs["href"] for token in tokens if token.type == "link_open"] == ["https://evals.example/runs/1/"]
    assert markdown.replace("\n", "").isprintable()


def test_the_summary_fits_a_comment_however_large_the_run():
    markdown = summary_markdown(outcome_full_of("`" * 5000, 3000))
    assert len(markdown) < 65_536
    assert "… and 2,980 more." in markdown


@pytest.mark.parametrize("place", ["here", "at a server"])
def test_gates_issues_and_summary(console, place):
    def answer(request):
        return changed.get(request["input"]["text"]) or echo(request)

    def run(*options, status):
        return console.cli("run", "--agent", "library", *there, *options, status=status)

    changed, there = {"Say 0": call("shrug")}, []
    if place == "at a server":
        console.serve()
        there = ["--url", console.url, "--token", console.cli("token").stdout.strip()]
    with webhook_agent(answer) as agent:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(3))
        assert "no completed run as its baseline" in run("--not-worse-than-baseline", status=2).stderr
        assert not agent.requests

        first = run("--min-pass-rate", "60%", "--find-issues", status=0).stdout
        assert "1. Agent's fault, 1 result of 1 test case:" in first
        assert "Met: 2 of 3 results passed; at least 60% must." in first

        console.execute("UPDATE runs_run SET is_baseline = true")
        changed["Say 1"] = call("shrug")
        options = ["--not-worse-than-baseline", "--min-pass-rate", "0.3", "--find-issues", "--summary", "run.md"]
        worse = console.json("run", "--agent", "library", *there, *options, status=1)
        assert [gate["status"] for gate in worse["gates"]] == ["met", "not_met"]
        assert (worse["comparison"]["regressed"], len(worse["loss_report"]["groups"][0]["examples"])) == (["Case 1"], 2)
        summary = (console.folder / "run.md").read_text()
        assert summary.startswith("## ❌ Failed: `library`")
        assert "- Regressed: `Case 1`" in summary
        assert (f"({console.url}/agents/1/runs/2/)" if there else "Run 2 of") in summary

        changed = {"Say 1": Response(status=401)}
        paused = run("--not-worse-than-baseline", status=3)
        assert "Undecided: the run could not be compared" in paused.stdout
        changed.clear()
        assert "There is nothing to mend" in run("--resume", "--find-issues", status=0).stdout
