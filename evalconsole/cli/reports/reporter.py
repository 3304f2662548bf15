"""How `run` ends: its reports, its gates and its exit status."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import click

from evalconsole.cli.backends import Backend
from evalconsole.cli.base import Refusal, copy_to, warn
from evalconsole.cli.reports.run_report import RunOutput
from evalconsole.cli.reports.summary import summary_markdown
from evalconsole.engine.analysis.gates import gates_of
from evalconsole.engine.schema.reports.records import Gates

Document = dict[str, Any]


@dataclass
class Reporter:
    backend: Backend
    agent_name: str
    as_json: bool
    junit: Path | None
    summary: Path | None

    def __post_init__(self) -> None:
        for file in filter(None, [self.junit, self.summary]):
            if not file.parent.is_dir():
                raise Refusal(f"Cannot write {file}: there is no folder {file.parent}.")

    @classmethod
    def split_from(cls, backend: Backend, agent_name: str, options: dict[str, Any]) -> tuple[Self, dict[str, Any]]:
        """Also returns the other options, which choose what to run."""
        own = {one.name: options[one.name] for one in fields(cls) if one.name in options}
        return cls(backend, agent_name, **own), {name: value for name, value in options.items() if name not in own}

    def finish(self, run_id: int, *, find_issues: bool) -> None:
        """Ends the command."""
        backend, path = self.backend, f"runs/{run_id}/"
        facts, report = backend.poll(path), backend.poll(f"{path}report/")
        if self.junit:
            backend.download(f"{path}junit/", self.junit)
        run, link = report["document"], backend.url and f"{backend.url}/agents/{facts['agent_id']}/{path}"
        output = RunOutput(self.agent_name, run, report["text"], facts["pause_reason"], link)
        if find_issues or facts["choices"]["find_issues"]:
            run["loss_report"] = _or_warn("There is no loss report.", lambda: self._loss_report(facts))
        else:
            backend.do_jobs_of_run(run_id)
        if base := facts["gate_baseline_id"]:
            compared = _or_warn("There is no comparison.", lambda: backend.get(f"{path}comparison/", base_run_id=base))
            warn(compared["warnings"] if compared else [])
            run["comparison"] = compared
        chosen = Gates(**{name: facts["choices"][name] for name in Gates.model_fields})
        output.gates = gates_of(run, chosen, base, run.get("comparison"))
        if output.pause_reason:
            click.echo(f"The run is paused. {output.pause_reason} Continue it with --resume.", err=True)
        click.echo(json.dumps(output.as_json(), indent=2) if self.as_json else output.as_text())
        if self.summary:
            copy_to(self.summary, io.BytesIO(summary_markdown(output).encode()))
        raise click.exceptions.Exit(output.status)

    def _loss_report(self, run: Document) -> Any:
        if run["state"] == "paused":
            raise Refusal("The run has not ended.")
        click.echo("Finding issues…", err=True)
        path = f"runs/{run['id']}/loss-report/"
        if not run["choices"]["find_issues"]:  # it was resumed, and had been started without
            self.backend.post(path)
        self.backend.do_jobs_of_run(run["id"])
        while (status := self.backend.poll(path))["state"] == "working":
            self.backend.wait()
        if status["state"] != "ready":
            raise Refusal(status["failure"])
        return status["report"]


def _or_warn(lack: str, get: Callable[[], Document]) -> Document | None:
    """The run has happened, so its results are printed whatever becomes of this."""
    try:
        return get()
    except Refusal as refusal:
        warn([f"{lack} {refusal}"])
    except KeyboardInterrupt:
        warn([f"{lack} The command was interrupted."])
    return None
