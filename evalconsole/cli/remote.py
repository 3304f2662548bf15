"""The commands as they work with `--url`: each has its local namesake's arguments, and sets up no Django."""

import json
import signal
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from evalconsole.cli.base import LOG_SECONDS, Refusal, choices_from, progress_bars, warn
from evalconsole.cli.client import Server
from evalconsole.cli.download_bar import DownloadBar
from evalconsole.cli.reports.output import show_comparison, show_imported_agent, show_notice
from evalconsole.cli.reports.reporter import Reporter, add_loss_report
from evalconsole.cli.reports.run_report import RunOutput
from evalconsole.cli.sources import read_path
from evalconsole.engine.schema.downloads import Download
from evalconsole.formats.problems import UnreadableError

POLL_SECONDS = 0.5


def import_agent(server: Server, file: str, name: str | None, **options: Any) -> None:
    data = options if name is None else options | {"name": name}
    done = server.post("agents/import/", data=data, files=_uploads("file", [file]))
    cases = done["cases"] or {"warnings": [], "message": ""}
    show_imported_agent(done["agent"]["name"], done["is_new"], done["left_out"] + cases["warnings"], cases["message"])


def import_cases(
    server: Server, agent_name: str, files: Sequence[str], columns: dict[str, str], as_json: bool, **options: Any
) -> None:
    data = options | {"columns": json.dumps(columns)}
    output = server.post(f"{server.agent_path(agent_name)}imports/", data=data, files=_uploads("files", files))
    message = output.pop("message")
    warn(output["warnings"])
    click.echo(json.dumps(output, indent=2) if as_json else message)


def export(server: Server, agent_name: str, run_ids: Sequence[int], file_format: str, output: Path) -> None:
    wanted = {"format": file_format, "run_ids": list(run_ids) or None}
    job = server.post(f"{server.agent_path(agent_name)}exports/", json=wanted)
    with progress_bars() as bars:
        task = bars.add_task("Exporting", total=None)
        while job["state"] in {"queued", "running"}:
            time.sleep(POLL_SECONDS)
            job = server.poll(f"jobs/{job['id']}/")
            bars.update(task, completed=job["done"], total=job["total"])
        bars.update(task, visible=False)
    if job["state"] == "failed":
        raise Refusal(job["message"])
    server.download(f"jobs/{job['id']}/file/", output)
    warn(job["notes"])
    click.echo(f"Wrote {output}.")


def compare(server: Server, base_run: str, run_id: int, as_json: bool) -> None:
    if base_run != "baseline" and not base_run.isdecimal():
        raise Refusal(f"There is no run {base_run}.")
    query = {} if base_run == "baseline" else {"base_run_id": base_run}
    show_comparison(server.get(f"runs/{run_id}/comparison/", **query), as_json)


def run(server: Server, agent_name: str, resume: bool, **options: Any) -> None:
    agent = server.agent_path(agent_name)
    reporter, given = Reporter.split_from(options)
    reporter.take_baseline(agent_name, lambda: server.get(f"{agent}runs/", baseline=True, state="completed")["items"])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if resume:
        unfinished = server.get(f"{agent}runs/", state=["queued", "running", "paused"], page_size=1)["items"]
        if not unfinished:
            raise Refusal(f"“{agent_name}” has no unfinished run.")
        started = server.post(f"runs/{unfinished[0]['id']}/resume/")
    else:
        started = server.post(f"{agent}runs/", json=choices_from(**given))
    path = f"runs/{started['id']}/"
    try:
        for notice in started["notices"]:
            show_notice(notice["level"], notice["message"])
        ended = _watch(server, path)
    except KeyboardInterrupt:
        ended = server.post(f"{path}pause/")
    if reporter.junit:
        server.download(f"{path}junit/", reporter.junit)
    report = server.poll(f"{path}report/")
    link = f"{server.url}/{agent}{path}"
    output = RunOutput(agent_name, report["document"], report["text"], ended["pause_reason"], link)
    is_queued = started["choices"]["find_issues"]
    if given["find_issues"] or is_queued:
        add_loss_report(output, lambda: _loss_report(server, f"{path}loss-report/", is_queued))
    reporter.finish(output, lambda baseline_id: server.get(f"{path}comparison/", base_run_id=baseline_id))


def _loss_report(server: Server, path: str, is_queued: bool) -> Any:
    if not is_queued:
        server.post(path)
    while (status := server.poll(path))["state"] == "working":
        time.sleep(POLL_SECONDS)
    if status["state"] != "ready":
        raise Refusal(status["failure"])
    return status["report"]


def _watch(server: Server, path: str) -> Any:
    """The run, once it has ended or paused."""
    with progress_bars() as bars:
        task, logged_at = bars.add_task("Starting", total=None), time.monotonic()
        download_bar = DownloadBar(bars)
        while True:
            run = server.poll(path)
            download_bar.show(Download(**download) if (download := run.get("judge_download")) else None)
            counts = run["summary"]["counts"]
            tally = f"{counts['passed']} passed, {counts['failed']} failed, {counts['error']} error"
            text = f"Run {run['id']}: {'waiting for a worker' if run['state'] == 'queued' else tally}"
            total = sum(counts.values())
            bars.update(task, description=text, completed=total - counts["pending"], total=total)
            if run["state"] not in {"queued", "running"}:
                return run
            if not bars.console.is_terminal and time.monotonic() - logged_at > LOG_SECONDS:
                click.echo(f"{text} {total - counts['pending']}/{total}", err=True)
                download_bar.log()
                logged_at = time.monotonic()
            time.sleep(POLL_SECONDS)


def _uploads(field: str, sources: Sequence[str]) -> list[tuple[str, tuple[str, bytes]]]:
    """The server refuses a file over the size limit, of which only enough is read for that."""
    uploads = []
    for source in sources:
        if source.startswith("gs://"):
            raise Refusal(f"With --url, only local files and folders can be imported. Download {source} first.")
        try:
            uploads.append((field, read_path(Path(source))))
        except OSError as error:
            raise Refusal(f"Nothing was imported. {source}: This cannot be read: {error.strerror}.") from None
        except UnreadableError as error:
            raise Refusal(f"Nothing was imported. {error}") from None
    return uploads
