import functools
from collections.abc import Callable
from typing import Any

import click

from evalconsole.cli.base import Refusal, prepared


def here_or_at_url(command: Callable[..., None]) -> Callable[..., None]:
    """Like `prepared`; but with `--url`, the function of the same name in `remote` does the work."""

    @click.option("--url", help="Work on the evalconsole server at this address, and not on the local data.")
    @click.option("--token", envvar="EVALCONSOLE_TOKEN", show_envvar=True, help="An API token, for --url.")
    @functools.wraps(command)
    def wrapper(url: str | None, token: str | None, **options: Any) -> None:
        if url is None:
            if click.get_current_context().get_parameter_source("token") is click.core.ParameterSource.COMMANDLINE:
                raise Refusal("--token goes with --url.")
            prepared(command)(**options)
        else:
            from evalconsole.cli import client, remote

            getattr(remote, command.__name__)(client.Server(url, token), **options)

    return wrapper
