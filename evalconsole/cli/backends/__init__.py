"""A command is written once, over the API's operations. A backend calls them: in this process, or by HTTP."""

import functools
from collections.abc import Callable
from typing import Any

import click

from evalconsole.cli.backends.base import Backend
from evalconsole.cli.base import Refusal, prepared

__all__ = ["Backend", "with_backend"]


def with_backend(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--url` and `--token`, and gives the command its backend as the first argument."""

    @prepared
    def here(**options: Any) -> None:
        from evalconsole.cli.backends.in_process import InProcess

        command(InProcess(), **options)

    @click.option("--url", help="Work on the evalconsole server at this address, and not on the local data.")
    @click.option("--token", envvar="EVALCONSOLE_TOKEN", show_envvar=True, help="An API token, for --url.")
    @functools.wraps(command)
    def wrapper(url: str | None, token: str | None, **options: Any) -> None:
        if url is not None:
            from evalconsole.cli.backends.http import Server

            command(Server(url, token), **options)
        elif click.get_current_context().get_parameter_source("token") is click.core.ParameterSource.COMMANDLINE:
            raise Refusal("--token goes with --url.")
        else:
            here(**options)

    return wrapper
