"""`run`."""

import re
import signal
import time
from collections.abc import Container
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from evalconsole.cli.backends import Backend, with_backend
from evalconsole.cli.base import Refusal, agent_option, json_option, progress_bars
from evalconsole.cli.download_bar import DownloadBar
from evalconsole.cli.reports.reporter import Reporter

LOG_SECONDS = 10  # between progress lines, where there is no terminal to draw a bar on
TYPED = click.core.ParameterSource.COMMANDLINE
OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
GATES = {"min_pass_rate", "not_worse_than_baseline"}


def parse_rate(text: str) -> float:
    if found := re.fullmatch(r"([0-9]*\.?[0-9]+)(%?)", text.strip()):
        rate = Decimal(found[1]) / (100 if found[2] else 1)
        if 0 < rate <= 1:
            return float(rate)
    raise click.BadParameter(f"“{text}” is not a rate above 0 and up to 1. Write it as 0.9 or as 90%.")


@click.command()
@agent_option
@click.option("--tag", "tags", multiple=True, help="Only the test cases with this tag, or with any of several.")
@click.option("--exclude-tag", "exclude_tags", multiple=True, help="Leave out the test cases with this tag.")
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
@click.option("--name", help="A name for the run.")
@click.option("--build", "build_label", metavar="LABEL", help="Which build of the agent this is, such as a commit.")
@click.option("--resume", is_flag=True, help="Continue the agent's latest unfinished run.")
@click.option("--find-issues", is_flag=True, help="Group the failures; with a model, also suggest causes and fixes.")
@click.option("--junit", type=OUTPUT_FILE, help="Write a JUnit report.")
@click.option("--summary", type=OUTPUT_FILE, help="Write a summary in Markdown, for a pull request.")
@click.option("--min-pass-rate", type=parse_rate, metavar="RATE", help="Gate: this share must pass, as 0.9 or 90%.")
@click.option("--not-worse-than-baseline", is_flag=True, help="Gate: nothing regressed since the agent's baseline.")
@json_option
@with_backend
def run(backend: Backend, agent_name: str, resume: bool, **options: Any) -> None:
    """Run an agent's test cases, and wait for the results.

    Exit status: 0 if all passed or, with gates, if all gates are met; 1 if not; 3 if errors leave that open.
    Quarantined test cases decide nothing.
    """
    agent = backend.agent_path(agent_name)
    reporter, choices = Reporter.split_from(backend, agent_name, options)
    if resume and (given := _given(choices.keys() - {"find_issues", *GATES})):
        raise Refusal(f"A resumed run keeps its own choices, so {given} cannot go with --resume.")
    if not resume:
        started = backend.post(f"{agent}runs/", **new_run(**choices))
    elif unfinished := backend.get(f"{agent}runs/", state=["queued", "running", "paused"], page_size=1)["items"]:
        started = backend.post(
            f"runs/{unfinished[0]['id']}/resume/", **{name: choices[name] for name in GATES if choices[name]}
        )
    else:
        raise Refusal(f"“{agent_name}” has no unfinished run.")
    wait_for(backend, started["id"], started["notices"])
    reporter.finish(started["id"], find_issues=choices["find_issues"])


def wait_for(backend: Backend, run_id: int, notices: list[dict[str, Any]]) -> None:
    """An interrupt pauses the run."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with backend.working_on_run(run_id):
        try:
            for notice in notices:
                click.echo(("" if notice["level"] == "info" else "Warning: ") + notice["message"], err=True)
            _watch(backend, run_id)
        except KeyboardInterrupt:
            backend.post(f"runs/{run_id}/pause/")


def _given(names: Container[str]) -> str:
    context = click.get_current_context()
    typed = (one for one in context.command.params if context.get_parameter_source(str(one.name)) is TYPED)
    return ", ".join("/".join(one.opts + one.secondary_opts) for one in typed if one.name in names)


def new_run(*, version: str | None, environment: str | None, **given: Any) -> dict[str, Any]:
    if version is not None and environment is not None:
        raise Refusal("Give --version or --environment, not both: an environment names its own version.")
    if version is not None or environment is not None:
        given["target"] = f"environment:{environment}" if version is None else f"version:{version}"
    return {name: value for name, value in given.items() if value is not None}


def _watch(backend: Backend, run_id: int) -> None:
    """Until the run has ended or paused."""
    with progress_bars() as bars:
        task, download_bar, logged_at = bars.add_task("Starting", total=None), DownloadBar(bars), time.monotonic()
        while True:
            progress = backend.poll(f"runs/{run_id}/progress/")
            download_bar.show(progress["judge_download"])
            counts = progress["counts"]
            text = f"Run {run_id}: {counts['passed']} passed, {counts['failed']} failed, {counts['error']} error"
            text += f", {counts['quarantined']} quarantined" if counts.get("quarantined") else ""
            if progress["waits_for_worker"]:
                text = f"Run {run_id}: waiting for a worker (“evalconsole worker” starts one)"
            total = sum(counts.values())
            bars.update(task, description=text, completed=total - counts["pending"], total=total)
            if progress["state"] not in {"queued", "running"}:
                return
            if not bars.console.is_terminal and time.monotonic() - logged_at > LOG_SECONDS:
                click.echo(f"{text} {total - counts['pending']}/{total}", err=True)
                download_bar.log()
                logged_at = time.monotonic()
            backend.wait(run_id)
