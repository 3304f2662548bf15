"""`agent import`, `import` and `export`."""

import dataclasses
import json
import tempfile
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

import click

from evalconsole.cli.base import (
    Refusal,
    agent_named,
    agent_option,
    copy_to,
    json_option,
    progress_bars,
    warn,
)
from evalconsole.cli.commands.url_option import here_or_at_url
from evalconsole.cli.reports.output import show_imported_agent
from evalconsole.cli.sources import column_option, load

conflict_option = click.option(
    "--on-conflict",
    type=click.Choice(["skip", "overwrite", "duplicate"]),
    default="skip",
    show_default=True,
    help="What to do with a test case that the agent has already.",
)
only_valid_option = click.option("--only-valid", is_flag=True, help="Leave out what has errors, and import the rest.")


@click.group("agent")
def agent_group() -> None:
    """Manage agents."""


@agent_group.command("import")
@click.argument("file")
@click.option("--name", help="Use this name in place of the file's.")
@conflict_option
@only_valid_option
@here_or_at_url
def import_agent(file: str, name: str | None, on_conflict: str, only_valid: bool) -> None:
    """Create an agent, or replace its draft.

    FILE is an agent file in YAML or JSON, or a CX Agent Studio app export as a ZIP or a folder.
    """
    from apps.accounts.services import first_admin
    from apps.exchange.agent_files import agent_file_import
    from apps.exchange.models import OnConflict

    [(filename, data)] = load([file])
    done = agent_file_import(
        data=data,
        filename=filename,
        name=name,
        user=first_admin(),
        on_conflict=OnConflict(on_conflict),
        only_valid=only_valid,
    )
    warnings = [*done.left_out, *(done.cases.warnings if done.cases else [])]
    show_imported_agent(done.agent.name, done.is_new, warnings, str(done.cases or ""))


@click.command("import")
@agent_option
@click.argument("files", nargs=-1, required=True)
@conflict_option
@only_valid_option
@column_option
@json_option
@here_or_at_url
def import_cases(
    agent_name: str, files: tuple[str, ...], on_conflict: str, only_valid: bool, columns: dict[str, str], as_json: bool
) -> None:
    """Import test cases and exported runs: all of them, or none if a file has an error.

    FILES are files, folders or gs:// paths.
    """
    from apps.accounts.services import first_admin
    from apps.exchange.direct_import import files_import
    from apps.exchange.models import OnConflict

    agent, loaded = agent_named(agent_name), load(files)
    with progress_bars() as bars:
        reading, storing = bars.add_task("Reading", total=100), bars.add_task("Storing", total=None, visible=False)
        outcome = files_import(
            agent=agent,
            files=loaded,
            columns=columns,
            on_conflict=OnConflict(on_conflict),
            only_valid=only_valid,
            user=first_admin(),
            on_reading=lambda done, total: bars.update(reading, completed=100 * done // max(total, 1)),
            on_storing=lambda done, total: bars.update(storing, completed=done, total=total, visible=True),
        )
    warn(outcome.warnings)
    click.echo(json.dumps(dataclasses.asdict(outcome), indent=2) if as_json else outcome)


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
@click.option(
    "--format",
    "file_format",
    type=_Formats(),
    required=True,
)
@click.option("--output", type=click.Path(dir_okay=False, writable=True, path_type=Path), required=True)
@here_or_at_url
def export(agent_name: str, run_ids: tuple[int, ...], file_format: str, output: Path) -> None:
    """Export the agent's test cases or, with --run, runs with their results.

    json and yaml write a ZIP. dialogflow-csv is only for test cases; xlsx and html are only for runs.
    """
    from apps.accounts.audit import emit
    from apps.exchange.exporting import cases_export, runs_export
    from apps.runs.models import Result

    agent = agent_named(agent_name)
    if unknown := set(run_ids) - set(agent.runs.values_list("pk", flat=True)):
        raise Refusal(f"“{agent}” has no run {min(unknown)}.")
    case_ids = list(agent.cases.order_by("pk").values_list("pk", flat=True))
    if not run_ids and not case_ids:
        raise Refusal(f"“{agent}” has no test cases.")

    # Through a temporary file, so that a failed export does not spoil an earlier one.
    with tempfile.TemporaryFile() as file, progress_bars() as bars:
        total = Result.objects.filter(run__in=run_ids).count() if run_ids else len(case_ids)
        advance = partial(bars.advance, bars.add_task("Exporting", total=total))
        if run_ids:
            notes = runs_export(run_ids=run_ids, file_format=file_format, file=file, advance=advance)
        else:
            notes = cases_export(case_ids=case_ids, file_format=file_format, file=file, advance=advance)
        emit("Exported runs" if run_ids else "Exported test cases", agent, *agent.runs.filter(pk__in=run_ids))
        copy_to(output, file)
    warn(notes)
    click.echo(f"Wrote {output}.")
