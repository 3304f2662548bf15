"""`health`, for containers. It runs every few seconds, so it loads no Django."""

import http.client
import time
from contextlib import closing
from pathlib import Path

import click

from evalconsole.cli.commands.servers import HEARTBEAT_FILE_VARIABLE, port_option

LONGEST_SILENCE_SECONDS = 60


@click.group()
def health() -> None:
    """Exit with 0 if a process on this machine is healthy, else with 1."""


@health.command()
@port_option
def web(port: int) -> None:
    """The server answers, and reaches the database."""
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=8)) as server:
            server.request("GET", "/healthz")
            status = server.getresponse().status
    except (OSError, http.client.HTTPException) as error:
        raise click.ClickException(f"No server answers on port {port}: {error}") from None
    if status != http.client.OK:
        raise click.ClickException(f"/healthz answered with HTTP {status}.")


@health.command()
@click.option(
    "--heartbeat-file", type=click.Path(path_type=Path), envvar=HEARTBEAT_FILE_VARIABLE, show_envvar=True, required=True
)
def worker(heartbeat_file: Path) -> None:
    """The worker has stored a heartbeat in the last minute."""
    if not heartbeat_file.exists():
        raise click.ClickException("The worker has not started, or has stopped.")
    if (silence := time.time() - heartbeat_file.stat().st_mtime) > LONGEST_SILENCE_SECONDS:
        raise click.ClickException(f"The worker has not reached the database for {silence:.0f} seconds.")
