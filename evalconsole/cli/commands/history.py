"""`history import` and `history score`."""

import json
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import Any

import click

from evalconsole.cli.backends import Backend, with_backend
from evalconsole.cli.base import ERRORS, FAILED, Crash, Refusal, agent_option, json_option, progress_bars, warn
from evalconsole.cli.download_bar import DownloadBar

ROLES = ("name", "turn", "speaker", "text", "user_text", "expected_reply")
MOST_LISTED = 50
_WORDS = {"pass": "passed", "fail": "failed", "error": "error"}
_UNSCORED = "It was changed, or taken off the queue, before it was scored."


@click.group("history")
def history_group() -> None:
    """Import and score real conversations."""


@history_group.command("import")
@agent_option
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADING",
    help=f"What a table's column holds: {', '.join(ROLES)}.",
)
@click.option("--user-speaker", metavar="NAME", help="Who the user is, in a table with a row for each speaker.")
@json_option
@with_backend
def import_logs(
    backend: Backend,
    agent_name: str,
    files: Sequence[str],
    columns: Sequence[str],
    user_speaker: str | None,
    as_json: bool,
) -> None:
    """Add the conversations of log files to History: all of them, or none if a file has an error."""
    from evalconsole.engine.common.wording import counted

    roles = {role.strip(): heading.strip() for role, _, heading in (text.partition("=") for text in columns)}
    if roles.keys() - set(ROLES) or not all(roles.values()):
        raise Refusal(f"--column takes ROLE=HEADING. The roles are {', '.join(ROLES)}.")
    path = f"{backend.agent_path(agent_name)}conversations/imports/"
    done = backend.upload(path, "files", files, lambda *_: None, columns=json.dumps(roles), user_speaker=user_speaker)
    warn(done["warnings"])
    skipped = f", and skipped {done['skipped']:,} stored already" if done["skipped"] else ""
    added = f"Added {counted(done['created'], 'conversation')}{skipped}."
    click.echo(json.dumps({"updated": 0} | done, indent=2) if as_json else added)


@history_group.command()
@agent_option
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="From this day on (YYYY-MM-DD, UTC).")
@click.option("--where", metavar="CONDITIONS", help="Only those with these attributes, as in “channel=web; rating<=2”.")
@click.option("--again", is_flag=True, help="Also score anew those whose verdict would not change.")
@json_option
@with_backend
def score(
    backend: Backend, agent_name: str, since: datetime | None, where: str | None, again: bool, as_json: bool
) -> None:
    """Score the real conversations in History, and list those that went badly.

    Exit status: 0 if all passed; 1 if one failed; 3 if none failed, but one could not be scored.
    """
    agent = backend.agent_path(agent_name)
    given = {"source": "logs", "since": since and since.date().isoformat(), "where": where}
    chosen = {name: value for name, value in given.items() if value}
    started = backend.post(f"{agent}conversations/scoring/", again=again, **chosen)
    if not started["selected"]:
        some = "that match" if since or where else "yet. Add some with “evalconsole history import”"
        raise Refusal(f"“{agent_name}” has no real conversations {some}.")
    _wait(backend, agent, started)
    verdicts = _verdicts(backend, agent, chosen, started["last_id"])
    counts = {word: sum(one["status"] == status for one in verdicts) for status, word in _WORDS.items()}
    if as_json:
        click.echo(json.dumps({"counts": counts, "conversations": verdicts}, ensure_ascii=False, indent=2))
    else:
        _print(verdicts, counts)
    raise click.exceptions.Exit(FAILED if counts["failed"] else ERRORS if counts["error"] else 0)


def _wait(backend: Backend, agent: str, started: dict[str, Any]) -> None:
    with backend.working_on_scoring(int(agent.split("/")[1])), progress_bars() as bars:
        task, download_bar = bars.add_task("Scoring", total=started["queued"]), DownloadBar(bars)
        while True:
            progress = backend.poll(f"{agent}conversations/scoring/", queued_by=started["queued_at"])
            download_bar.show(progress["judge_download"])
            bars.update(task, completed=max(started["queued"] - progress["waiting"], 0))
            if not progress["waiting"]:
                return
            if progress["pause_reason"]:
                raise Crash(f"Scoring has paused. {progress['pause_reason']} Run this again to go on.")
            backend.wait()


def _verdicts(backend: Backend, agent: str, chosen: dict[str, Any], last_id: int) -> list[dict[str, Any]]:
    """The worst first. Those that have come in meanwhile are left out."""
    found: dict[int, dict[str, Any]] = {}
    for page in count(1):
        listed = backend.poll(f"{agent}conversations/", sort="worst", page=page, page_size=500, **chosen)
        found |= {row["id"]: _verdict(row) for row in listed["items"] if row["id"] <= last_id}
        if not listed["next_page"]:
            break
    return list(found.values())


def _verdict(row: dict[str, Any]) -> dict[str, Any]:
    reason, review = row["reason"] if row["status"] else _UNSCORED, row["review"]
    if review:
        reason = f"Reviewed by {review['author']}. {review['comment']}".strip()
    turn = None if review else row["reason_turn"]
    return {"id": row["conversation_id"], "status": row["status"] or "error", "reason": reason, "turn": turn}


def _print(verdicts: list[dict[str, Any]], counts: dict[str, int]) -> None:
    from evalconsole.engine.common.wording import printable, shorten

    bad = [one for one in verdicts if one["status"] != "pass"]
    for one in bad[:MOST_LISTED]:
        click.echo(printable(f"{one['status'].upper():5} {one['id']}: {shorten(one['reason'], 300)}"))
    if more := bad[MOST_LISTED:]:
        click.echo(f"And {len(more):,} more; --json lists all.")
    click.echo(", ".join(f"{number:,} {word}" for word, number in counts.items()))
