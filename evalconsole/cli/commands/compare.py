"""`compare`."""

import json

import click

from evalconsole.cli.backends import Backend, with_backend
from evalconsole.cli.base import ERRORS, FAILED, Refusal, json_option, warn

GROUPS = ["regressed", "fixed", "still_failing", "flaky", "undecided", "edited", "added", "quarantined"]


@click.command()
@click.argument("base_run")
@click.argument("run_id", metavar="RUN", type=click.IntRange(1, 2**63 - 1))
@json_option
@with_backend
def compare(backend: Backend, base_run: str, run_id: int, as_json: bool) -> None:
    """Say whether RUN is worse than BASE_RUN, which is a run's id or the word “baseline”.

    Exit status: 1 if it is worse; else 3 if errors kept some test case from being compared.
    """
    if base_run != "baseline" and not base_run.isdecimal():
        raise Refusal(f"There is no run {base_run}.")
    report = backend.get(f"runs/{run_id}/comparison/", **({} if base_run == "baseline" else {"base_run_id": base_run}))
    warn(report["warnings"])
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(report["explanation"])
        for group in filter(report.get, GROUPS):
            click.echo("\n  ".join([f"{group.replace('_', ' ').capitalize()}:", *report[group]]))
    if report["verdict"] == "worse":
        raise click.exceptions.Exit(FAILED)
    if report["hidden_by_errors"]:
        raise click.exceptions.Exit(ERRORS)
