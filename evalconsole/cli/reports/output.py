"""What commands print, with or without `--url`."""

import json
from collections.abc import Sequence
from typing import Any

import click

from evalconsole.cli.base import ERRORS, FAILED, warn

GROUPS = ["regressed", "fixed", "still_failing", "flaky", "undecided", "edited", "added"]


def show_comparison(report: dict[str, Any], as_json: bool) -> None:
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


def show_imported_agent(name: str, is_new: bool, warnings: Sequence[str], cases: str) -> None:
    warn(warnings)
    click.echo(f"Created the agent “{name}”." if is_new else f"Replaced the draft of “{name}”.")
    if cases:
        click.echo(cases)


def show_notice(level: str, message: str) -> None:
    click.echo(message if level == "info" else f"Warning: {message}", err=True)
