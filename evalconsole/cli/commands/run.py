"""`run`."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evalconsole.cli.base import Refusal, agent_named, agent_option, choices_from, json_option
from evalconsole.cli.commands.url_option import here_or_at_url
from evalconsole.cli.reports.gates import parse_rate
from evalconsole.cli.reports.output import show_notice
from evalconsole.cli.reports.reporter import Reporter, add_loss_report
from evalconsole.cli.reports.run_report import RunOutput

if TYPE_CHECKING:
    from apps.agents.models import Agent
    from apps.runs.models import Run

OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@agent_option
@click.option("--tag", "tags", multiple=True, help="Only the test cases with this tag, or with any of several.")
@click.option("--repeats", type=int, help="How often to run each test case.  [default: 1 for goldens, else 5]")
@click.option("--replay", type=click.Choice(["stable", "naive"]), help="In place of the agent's setting.")
@click.option(
    "--fakes/--no-fakes", "tool_fakes", default=None, help="Whether tools are faked, in place of the agent's setting."
)
@click.option(
    "--audio", "modality", flag_value="audio", default=None, help="Speak the turns, and listen to the replies."
)
@click.option("--telephone", "modality", flag_value="telephone", default=None, help="As --audio, in telephone quality.")
@click.option("--skip-unobservable", is_flag=True, help="Skip the checks that the connector cannot observe.")
@click.option("--version", metavar="NAME", help="Run this version in place of the draft.")
@click.option("--environment", metavar="NAME", help="Run in this environment.")
@click.option("--persona", "personas", multiple=True, metavar="NAME", help="Play this persona; can be given again.")
@click.option("--seed", type=int, help="Draw the same random personas as the run that had this seed.")
@click.option("--name", default="", help="A name for the run.")
@click.option(
    "--build", "build_label", default="", metavar="LABEL", help="Which build of the agent this is, such as a commit."
)
@click.option("--resume", is_flag=True, help="Continue the agent's latest unfinished run.")
@click.option("--find-issues", is_flag=True, help="Group the failures; with a model, also suggest causes and fixes.")
@click.option("--junit", type=OUTPUT_FILE, help="Write a JUnit report.")
@click.option("--summary", type=OUTPUT_FILE, help="Write a summary in Markdown, for a pull request.")
@click.option("--min-pass-rate", type=parse_rate, metavar="RATE", help="Gate: this share must pass, as 0.9 or 90%.")
@click.option("--not-worse-than-baseline", is_flag=True, help="Gate: nothing regressed since the agent's baseline.")
@json_option
@here_or_at_url
def run(agent_name: str, resume: bool, **options: Any) -> None:
    """Run an agent's test cases, and wait for the results.

    Exit status: 0 if all passed or, with gates, if all gates are met; 1 if not; 3 if errors leave that open.
    """
    from django.conf import settings

    from apps.runs.models import RunState
    from apps.runs.records import result_records, run_record
    from apps.runs.report import report_json, report_text
    from evalconsole.cli import local
    from evalconsole.cli.watching import watch
    from evalconsole.formats.reports.junit import write_junit

    agent = agent_named(agent_name)
    reporter, choices = Reporter.split_from(options)
    reporter.take_baseline(
        agent_name, lambda: agent.runs.filter(is_baseline=True, state=RunState.COMPLETED).values("id")
    )
    embedded = not settings.REDIS_URL
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    started = _resume(agent, embedded) if resume else _start(agent, embedded, **choices)
    watch(started, embedded)

    if reporter.junit:
        with reporter.junit.open("wb") as file:
            write_junit(run_record(started), result_records(started), file)
    link = settings.PUBLIC_URL + started.get_absolute_url() if settings.PUBLIC_URL else None
    output = RunOutput(agent_name, report_json(started), report_text(started), started.pause_reason, link)
    if choices["find_issues"] or started.choices.find_issues:
        add_loss_report(output, lambda: local.loss_report(started, embedded))
    if embedded:
        local.send_notices(started)
    reporter.finish(output, lambda baseline_id: local.comparison(started, baseline_id))


def _resume(agent: "Agent", embedded: bool) -> "Run":
    from apps.runs.models import OPEN
    from apps.runs.services.runs import run_resume

    unfinished = agent.runs.filter(state__in=OPEN).order_by("pk").last()
    if unfinished is None:
        raise Refusal(f"“{agent}” has no unfinished run.")
    run_resume(run=unfinished, reserved=embedded)
    return unfinished


def _start(agent: "Agent", embedded: bool, **options: Any) -> "Run":
    from apps.accounts.services import first_admin
    from apps.cases.services import cases_tagged
    from apps.runs.choices import RunChoices
    from apps.runs.services.planning import run_plan
    from apps.runs.services.runs import run_start

    given = choices_from(**options)
    cases = cases_tagged(agent, given.pop("tags"))
    plan = run_plan(agent=agent, cases=cases, choices=RunChoices(**given))
    started = run_start(plan=plan, user=first_admin(), reserved=embedded)
    for notice in plan.notices:
        show_notice(notice.level, notice.message)
    return started
