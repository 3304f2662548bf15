"""`agent import`, `import` and `export`."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from evalconsole.cli.backends import Backend, with_backend
from evalconsole.cli.base import Refusal, agent_option, json_option, progress_steps, warn
from evalconsole.cli.sources import table_options

conflict_option = click.option(
    "--on-conflict",
    type=click.Choice(["update", "skip", "overwrite", "duplicate"]),
    default="update",
    show_default=True,
    help="What to do with a test case that the agent has already. “update” refuses if one was made or edited here.",
)
only_valid_option = click.option("--only-valid", is_flag=True, help="Leave out what has errors, and import the rest.")


@click.group("agent")
def agent_group() -> None:
    """Manage agents."""


@agent_group.command("import")
@click.argument("file")
@click.option("--name", help="Use this name in place of the file's.")
@click.option("--team", help="The team to which a new agent is private.")
@conflict_option
@only_valid_option
@with_backend
def import_agent(backend: Backend, file: str, **options: Any) -> None:
    """Create an agent, or replace its draft.

    FILE is an agent file in YAML or JSON, or a CX Agent Studio app export as a ZIP or a folder.
    """
    done = backend.upload("agents/import/", "file", [file], lambda *_: None, **options)
    name, cases = done["agent"]["name"], done["cases"]
    warn(done["left_out"] + (cases["warnings"] if cases else []))
    click.echo(f"Created the agent “{name}”." if done["is_new"] else f"Replaced the draft of “{name}”.")
    if cases:
        click.echo(cases["message"])


@click.command("import")
@agent_option
@click.argument("files", nargs=-1, required=True)
@conflict_option
@only_valid_option
@table_options
@json_option
@with_backend
def import_cases(backend: Backend, agent_name: str, files: Sequence[str], as_json: bool, **options: Any) -> None:
    """Import test cases and exported runs: all of them, or none if a file has an error.

    FILES are files, folders or gs:// paths.
    """
    with progress_steps() as show:
        outcome = backend.upload(f"{backend.agent_path(agent_name)}imports/", "files", files, show, **options)
    message = outcome.pop("message")
    warn(outcome["warnings"])
    click.echo(json.dumps(outcome, indent=2) if as_json else message)


class _Formats(click.Choice[str]):
    """Looked up only by this command, since that imports every format."""

    def __init__(self) -> None:
        self.case_sensitive = True

    @cached_property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        from evalconsole.formats.registry import export_names

        return export_names()


@click.command()
@agent_option
@click.option(
    "--run", "run_ids", type=click.IntRange(1, 2**63 - 1), multiple=True, metavar="ID", help="Export this run."
)
@click.option("--format", "file_format", type=_Formats(), required=True)
@click.option("--output", type=click.Path(dir_okay=False, writable=True, path_type=Path), required=True)
@with_backend
def export(backend: Backend, agent_name: str, run_ids: Sequence[int], file_format: str, output: Path) -> None:
    """Export the agent's test cases or, with --run, runs with their results.

    json and yaml write a ZIP. dialogflow-csv is only for test cases; xlsx and html are only for runs.
    """
    job = backend.post(f"{backend.agent_path(agent_name)}exports/", format=file_format, run_ids=list(run_ids) or None)
    with backend.working_on_job(job["id"]), progress_steps() as show:
        while job["state"] in {"queued", "running"}:
            backend.wait()
            job = backend.poll(f"jobs/{job['id']}/")
            show("Exporting", job["done"], job["total"])
        if job["state"] == "failed":
            raise Refusal(job["message"])
        backend.download(f"jobs/{job['id']}/file/", output)
    warn(job["notes"])
    click.echo(f"Wrote {output}.")
