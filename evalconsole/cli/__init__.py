"""The `evalconsole` command.

Its modules import Django's models only inside their functions, once `prepared`, so that `--help` is instant and
touches no data folder.
"""

import click

from evalconsole.cli.commands.backups import backup, restore
from evalconsole.cli.commands.compare import compare
from evalconsole.cli.commands.files import agent_group, export, import_cases
from evalconsole.cli.commands.health import health
from evalconsole.cli.commands.run import run
from evalconsole.cli.commands.servers import serve, sign_in_link, token, worker


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="evalconsole")
def main() -> None:
    """Test conversational agents.

    Exit status: 0 all passed; 1 something failed; 2 refused; 3 no failure, but some error.
    """


for command in (serve, worker, sign_in_link, token, agent_group, import_cases, run, compare, export):
    main.add_command(command)
for command in (health, backup, restore):
    main.add_command(command)
