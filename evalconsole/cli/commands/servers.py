"""`serve`, `worker`, `sign-in-link` and `token`."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import click

from evalconsole.cli.base import Refusal, prepared
from evalconsole.home import data_folder

log = logging.getLogger(__name__)

DEFAULT_PORT = 8000
ADDRESS_FILE = "address"  # where `serve` last listened, for `sign-in-link`
HEARTBEAT_FILE_VARIABLE = "EVALCONSOLE_HEARTBEAT_FILE"

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, envvar="EVALCONSOLE_LISTEN_PORT"
)


@click.command()
@port_option
@click.option(
    "--host", default="127.0.0.1", show_default=True, envvar="EVALCONSOLE_LISTEN_HOST", help="The address to listen on."
)
@click.option("--demo", is_flag=True, help="Add the sample agent, with test cases and runs.")
@click.option("--no-worker", is_flag=True, help="Leave runs to separate workers.")
@prepared
def serve(port: int, host: str, demo: bool, no_worker: bool) -> None:
    """Serve the console, and work off its runs."""
    import uvicorn

    from evalconsole.asgi import application

    try:
        listener = socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise Refusal(f"Cannot listen on {host}:{port} ({error.strerror}). Choose another with --port.") from None
    shown_host = "127.0.0.1" if host == "0.0.0.0" else host
    (data_folder() / ADDRESS_FILE).write_text(f"http://{shown_host}:{listener.getsockname()[1]}")

    config = uvicorn.Config(
        application, interface="asgi3", lifespan="off", log_config=None, timeout_graceful_shutdown=3
    )
    _behave_as_a_service()
    import_module("evalconsole.urls")  # and with it every view
    gc.freeze()  # or a collection that walks all this code would hold up a page now and then
    try:
        with nullcontext() if no_worker else _as_a_worker(embedded=True):
            threading.Thread(target=_greet, args=[demo], daemon=True).start()
            uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        _leave()


@click.command()
@prepared
def worker() -> None:
    """Work off runs, imports and exports."""
    _behave_as_a_service()
    try:
        with _as_a_worker(embedded=False):
            if _logs_are_collected():
                log.info("The worker is ready.")
            else:
                click.echo("The worker is ready. Stop it with Ctrl-C.", err=True)
            while True:  # a signal that reaches another thread, as after a pause, would not end one long wait
                time.sleep(0.25)
    except KeyboardInterrupt:
        _leave()


@click.command("sign-in-link")
@prepared
def sign_in_link() -> None:
    """Print a link that signs the admin in, once."""
    click.echo(_sign_in_link())


@click.command()
@click.option("--name", default="Command line", show_default=True, help="What the page API tokens calls it.")
@prepared
@click.option(
    "--scope", type=click.Choice(["read", "run", "full"]), default="full", help="What it may do; by default everything."
)
@click.option("--agent", "agent_names", multiple=True, metavar="NAME", help="Limit it to this agent. Repeat for more.")
def token(name: str, scope: str, agent_names: tuple[str, ...]) -> None:
    """Print a new API token for the admin."""
    from apps.accounts.services import first_admin
    from apps.accounts.tokens import api_token_create
    from apps.agents.models import Agent

    agents = Agent.objects.only("name").in_bulk(agent_names, field_name="name")
    if unknown := [one for one in agent_names if one not in agents]:
        raise Refusal(f"There is no agent named “{unknown[0]}”.")
    click.echo(api_token_create(user=first_admin(), name=name, scope=scope, agents=agents.values() or None))


@contextmanager
def _as_a_worker(*, embedded: bool) -> Iterator[None]:
    from apps.operations.heartbeats import beating
    from apps.operations.retention import sweeping
    from evalconsole.worker import working

    file = os.environ.get(HEARTBEAT_FILE_VARIABLE)
    with beating(embedded=embedded, file=Path(file) if file else None), sweeping(), working():
        yield


def _greet(demo: bool) -> None:
    """Beside the server, which is answering already."""
    from apps.accounts.services import an_admin_has_a_password
    from apps.core.database import borrowed_connection

    if demo:
        _add_the_demo()
    with borrowed_connection():
        if _logs_are_collected():
            log.info("evalconsole is running at %s/", _address())
            if not an_admin_has_a_password():
                log.warning("No admin has a password yet. “evalconsole sign-in-link” prints a link to sign in with.")
        elif an_admin_has_a_password():
            click.echo(f"evalconsole is running at {_address()}/")
        else:
            click.echo(f"evalconsole is running. Open this link to sign in:\n\n    {_sign_in_link()}\n")


def _add_the_demo() -> None:
    from apps.accounts.services import first_admin
    from apps.core.database import borrowed_connection
    from apps.core.errors import RefusedError

    try:
        from apps.exchange.demo import demo_create

        with borrowed_connection():
            demo_create(user=first_admin())
    except Exception as error:
        log.error("The sample agent was not added. %s", error, exc_info=not isinstance(error, RefusedError))


def _logs_are_collected() -> bool:
    """Then all that a server prints is a log line, and holds no sign-in link."""
    from django.conf import settings

    return settings.LOG_FORMAT == "json"


def _address() -> str:
    from django.conf import settings

    noted = data_folder() / ADDRESS_FILE
    return settings.PUBLIC_URL or (noted.read_text() if noted.exists() else f"http://127.0.0.1:{DEFAULT_PORT}")


def _sign_in_link() -> str:
    from django.urls import reverse

    from apps.accounts.services import first_admin, sign_in_token_create

    return _address() + reverse("sign-in-link", args=[sign_in_token_create(first_admin())])


def _behave_as_a_service() -> None:
    """Stop in good order when terminated, and send what Python would print through the log, which masks secrets."""
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _leave() -> None:
    """Without waiting for threads: a download or an export can take minutes, and is picked up again anyway."""
    logging.shutdown()
    sys.stdout.flush()
    os._exit(0)
