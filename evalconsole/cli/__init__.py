"""The `evalconsole` command.

Its modules import Django's models only inside their functions, once `prepared`, so that `--help` is instant and
touches no data folder.
"""

import traceback

import click

from apps.core.errors import DISK_FULL, is_disk_full
from evalconsole.cli.base import Crash
from evalconsole.cli.commands.backups import backup, restore
from evalconsole.cli.commands.calibrate import calibrate
from evalconsole.cli.commands.compare import compare
from evalconsole.cli.commands.files import agent_group, export, import_cases
from evalconsole.cli.commands.health import health
from evalconsole.cli.commands.history import history_group
from evalconsole.cli.commands.run import run
from evalconsole.cli.commands.servers import serve, sign_in_link, token, worker


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> object:
        """Python and click both exit with 1 when something breaks, which here would mean that a test has failed."""
        try:
            return super().invoke(context)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            raise Crash("The command was interrupted.") from None
        except Exception as error:
            from evalconsole.logs import scrubbed

            if is_disk_full(error):
                raise Crash(DISK_FULL) from None
            click.echo(scrubbed(traceback.format_exc()), err=True)
            raise Crash(f"The console failed ({type(error).__name__}).") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="evalconsole")
def main() -> None:
    """Test conversational agents.

    Exit status: 0 all passed; 1 something failed; 2 refused; 3 no failure, but some error, or the console failed.
    """


for command in (serve, worker, sign_in_link, token, agent_group, import_cases, run, compare, export):
    main.add_command(command)
for command in (history_group, calibrate, health, backup, restore):
    main.add_command(command)
