"""How `run` ends, with or without `--url`: its reports, its gates and its exit status."""

import io
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

import click

from apps.core.errors import RefusedError
from evalconsole.cli.base import Refusal, copy_to, warn
from evalconsole.cli.reports.gates import baseline_gate, no_baseline, pass_rate_gate
from evalconsole.cli.reports.run_report import RunOutput
from evalconsole.cli.reports.summary import summary_markdown

Document = dict[str, Any]


@dataclass
class Reporter:
    as_json: bool
    junit: Path | None
    summary: Path | None
    min_pass_rate: Decimal | None
    not_worse_than_baseline: bool
    baseline_id: int | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        for file in filter(None, [self.junit, self.summary]):
            if not file.parent.is_dir():
                raise Refusal(f"Cannot write {file}: there is no folder {file.parent}.")

    @classmethod
    def split_from(cls, options: dict[str, Any]) -> tuple[Self, dict[str, Any]]:
        """Also returns the other options, which choose what to run."""
        own = {one.name: options[one.name] for one in fields(cls) if one.init}
        return cls(**own), {name: value for name, value in options.items() if name not in own}

    def take_baseline(self, agent_name: str, baselines: Callable[[], Iterable[Mapping[str, Any]]]) -> None:
        """Before the run starts, so that pinning another one meanwhile changes nothing."""
        if self.not_worse_than_baseline:
            self.baseline_id = next((run["id"] for run in baselines()), None)
            if self.baseline_id is None:
                raise no_baseline(agent_name)

    def finish(self, output: RunOutput, compare_with: Callable[[int], Document]) -> None:
        """Ends the command."""
        run = output.document
        if self.min_pass_rate:
            output.gates.append(pass_rate_gate(run, self.min_pass_rate))
        if baseline_id := self.baseline_id:
            run["comparison"] = _or_warn("There is no comparison.", lambda: compare_with(baseline_id))
            warn(run["comparison"]["warnings"] if run["comparison"] else [])
            output.gates.append(baseline_gate(run, baseline_id, run["comparison"]))
        if output.pause_reason:
            click.echo(f"The run is paused. {output.pause_reason} Continue it with --resume.", err=True)
        click.echo(json.dumps(output.as_json(), indent=2) if self.as_json else output.as_text())
        if self.summary:
            copy_to(self.summary, io.BytesIO(summary_markdown(output).encode()))
        raise click.exceptions.Exit(output.status)


def add_loss_report(output: RunOutput, wait_for_it: Callable[[], Document]) -> None:
    output.document["loss_report"] = None
    if output.document["state"] == "paused":
        warn(["There is no loss report until the run has ended."])
    else:
        click.echo("Finding issues…", err=True)
        output.document["loss_report"] = _or_warn("There is no loss report.", wait_for_it)


def _or_warn(lack: str, get: Callable[[], Document]) -> Document | None:
    """The run has happened, so its results are printed whatever becomes of this."""
    try:
        return get()
    except (Refusal, RefusedError) as refusal:
        warn([f"{lack} {refusal}"])
    except KeyboardInterrupt:
        warn([f"{lack} The command was interrupted."])
    return None
