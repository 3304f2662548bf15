"""`compare`."""

import click

from evalconsole.cli.base import Refusal, json_option
from evalconsole.cli.commands.url_option import here_or_at_url
from evalconsole.cli.reports.output import show_comparison


@click.command()
@click.argument("base_run")
@click.argument("run_id", metavar="RUN", type=click.IntRange(1, 2**63 - 1))
@json_option
@here_or_at_url
def compare(base_run: str, run_id: int, as_json: bool) -> None:
    """Say whether RUN is worse than BASE_RUN, which is a run's id or the word “baseline”.

    Exit status: 1 if it is worse; else 3 if errors in RUN kept some test case from being compared.
    """
    from apps.insights.comparison_report import comparison_report
    from apps.runs.models import Run

    run = Run.objects.filter(pk=run_id).first()
    if run is None:
        raise Refusal(f"There is no run {run_id}.")
    show_comparison(comparison_report(base_run=base_run, run=run).model_dump(mode="json"), as_json)
