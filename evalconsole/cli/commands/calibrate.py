"""`calibrate`."""

import json
from itertools import count
from typing import Any

import click

from evalconsole.cli.backends import Backend, with_backend
from evalconsole.cli.base import ERRORS, FAILED, Crash, agent_option, json_option
from evalconsole.cli.commands.run import new_run, wait_for


@click.command()
@agent_option
@click.option("--tag", "tags", multiple=True, help="Only the goldens with this tag, or with any of several.")
@click.option("--version", metavar="NAME", help="The version that you trust, in place of the draft.")
@click.option("--environment", metavar="NAME", help="The environment that you trust.")
@click.option("--repeats", type=int, help="How often to run each golden.  [default: 5]")
@click.option("--apply", "applies", is_flag=True, help="Save what is proposed.")
@json_option
@with_backend
def calibrate(backend: Backend, agent_name: str, applies: bool, as_json: bool, **options: Any) -> None:
    """Run goldens several times against an agent that you trust, and propose what to loosen.

    Exit status: 0 if every trial passes with the proposals; 1 if the agent is unstable; 3 if errors leave that open.
    """
    started = backend.post(f"{backend.agent_path(agent_name)}calibrations/", **new_run(**options))
    run_id = started["run_id"]
    path = f"runs/{run_id}/calibration/"
    wait_for(backend, run_id, started["notices"])
    backend.do_jobs_of_run(run_id)
    while (found := backend.poll(path))["state"] == "analysing":
        backend.wait()
    if found["state"] != "ready":
        raise Crash(f"The calibration in run {run_id} did not finish. {found['reason']}")
    applied = backend.post(f"{path}apply/")["count"] if applies else 0
    goldens = []
    for page in count(1):
        goldens += (listed := backend.get(path, page=page)["goldens"])["items"]
        if not listed["next_page"]:
            break
    if as_json:
        click.echo(json.dumps({"id": run_id, "applied": applied, "goldens": goldens}, ensure_ascii=False, indent=2))
    else:
        _print(goldens, applies)
    unstable, errors = (any(golden[key] for golden in goldens) for key in ("unstable", "error"))
    raise click.exceptions.Exit(FAILED if unstable else ERRORS if errors else 0)


def _print(goldens: list[dict[str, Any]], applied: bool) -> None:
    from evalconsole.engine.common.wording import counted, printable

    for golden in goldens:
        unstable = [f"Unstable: {line}" for line in golden["unstable"]]
        if lines := [*golden["changes"], *unstable, *filter(None, [golden["error"]])]:
            after = f", and {golden['passed_after']} with the changes" if golden["changes"] else ""
            click.echo(f"{golden['case']}: passed {golden['passed_before']} of {golden['trials']}{after}")
            click.echo("\n".join(f"  {printable(line)}" for line in lines))
    changed = sum(bool(golden["changes"]) for golden in goldens)
    hint = " Add --apply to save them." if changed and not applied else ""
    click.echo(f"{changed:,} of {counted(len(goldens), 'golden')} {'changed' if applied else 'would change'}.{hint}")
