"""What notices say, and whether a run got worse."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.urls import reverse

from apps.agents.models import Agent
from apps.automation.definitions import Message
from apps.automation.models import Notice, Schedule
from apps.insights.models import Round
from apps.runs.analysis.comparing import Comparison
from apps.runs.analysis.release import verdict_of
from apps.runs.models import Result, Run, RunState, State
from apps.runs.records import run_record
from apps.runs.summaries import counts_of
from evalconsole.engine.analysis.comparison import Change
from evalconsole.engine.common.wording import counted, listed, quoted

NAME_LENGTH = 60  # of a test case in a title


def ended_message(run: Run) -> Message:
    if run.state == RunState.CANCELLED:
        return _about_run(run, "run.cancelled", "was cancelled")
    message = _completed_message(run)
    if run.choices.gates:
        release = verdict_of(run, run_record(run))
        message.lines += [f"Gate {gate.status.replace('_', ' ')}: {gate.reason}" for gate in release.gates]
        if release.verdict == "failed" and not message.worse:
            message.title = f"{run.agent}: {_title_of(run)} {_with_trouble(run, 'missed a gate')}"
            message.worse = True
    return message


def _completed_message(run: Run) -> Message:
    counts = counts_of(run)
    if not counts.deciding:
        return _about_run(run, "run.completed", "had only quarantined test cases, so it decided nothing")
    base = base_of(run)
    if base is None:  # an agent that has been down from the start has no better run, and must not go unnoticed
        is_down = not (counts.passed or counts.failed)
        message = _about_run(run, "run.completed", "had only errors" if is_down else _with_trouble(run))
        message.worse = is_down
        return message
    comparison = Comparison(base, run)
    change = Message.Change(
        base_run=base.pk,
        verdict=comparison.verdict,
        regressed=[pair.name for pair in comparison.having(Change.REGRESSED)],
        fixed=[pair.name for pair in comparison.having(Change.FIXED)],
        # An agent that is down fails nothing, and must not go unnoticed for that.
        only_errors=[pair.name for pair in comparison.having(Change.UNDECIDED) if pair.before.tally.decided],
    )
    beyond_luck = len(change.regressed) > len(comparison.within_chance)
    is_down = not any(side.tally.decided for side in (*comparison.added, *(pair.after for pair in comparison.pairs)))
    worse = change.verdict == "worse" or beyond_luck or bool(change.only_errors) or is_down
    message = _about_run(run, "run.completed", _with_trouble(run, "got worse" if worse else "", change.regressed))
    message.worse, message.comparison = worse, change
    named = {"Regressed": change.regressed, "Only errors now": change.only_errors, "Fixed": change.fixed}
    message.lines += [f"{label}: {listed(names)}." for label, names in named.items() if names]
    against = "the baseline" if base.is_baseline else "the run before"
    message.lines.append(f"Compared with {against}, {_title_of(base)}. {comparison.explanation}")
    return message


def _with_trouble(run: Run, what_happened: str = "", regressed: Sequence[str] = ()) -> str:
    """On a phone the title is often all that is read, so it names the first failure; one that is new, if any is."""
    for state, noun in ((State.FAIL, "failure"), (State.ERROR, "error")):
        results = run.results.filter(state=state, is_quarantined=False)
        if count := results.count():
            first = regressed[0] if regressed else results.order_by("pk").values_list("run_case__name", flat=True)[0]
            trouble = f"{counted(count, noun)}{':' if count == 1 else ', first'} {quoted(first, NAME_LENGTH)}"
            return f"{what_happened}, with {trouble}" if what_happened else f"has {trouble}"
    return what_happened or "has ended"


def base_of(run: Run) -> Run | None:
    """The baseline, or else the latest earlier run in that environment. It must have decided one of the run's cases."""
    if run.judged_from_id:
        return None  # its conversations are old, so it says nothing new about the agent
    shared = Result.objects.filter(
        run=OuterRef("pk"),
        state__in=[State.PASS, State.FAIL],
        case__in=run.results.filter(is_quarantined=False).values("case"),
    )
    others = run.agent.runs.exclude(pk=run.pk).filter(Exists(shared)).order_by("created_at", "pk")
    earlier = others.filter(
        created_at__lt=run.created_at,
        state=RunState.COMPLETED,
        environment_name=run.environment_name,
        judged_from=None,
        calibration=None,
    ).exclude(Exists(Round.objects.filter(run=OuterRef("pk"))))
    # A schedule's own run comes first, since someone's trial of one case would hide what happened to the rest.
    schedule = _schedule_of(run)
    own = earlier.filter(scheduled__schedule=schedule) if schedule else earlier.none()
    return others.filter(is_baseline=True).first() or own.last() or earlier.last()


def paused_message(run: Run) -> Message:
    message = _about_run(run, "run.paused", "is paused")
    message.lines += [run.pause_reason, "Its schedule starts no other run until this one is resumed or cancelled."]
    return message


def refused_message(schedule: Schedule) -> Message:
    return Message(
        event="schedule.refused",
        title=f"{schedule.agent}: the schedule “{schedule}” could not start its run",
        lines=[schedule.reason],
        url=_link(reverse("automation", args=[schedule.agent_id])),
        agent=_subject(schedule.agent),
        schedule=_subject(schedule),
    )


def trial_message(notice: Notice) -> Message:
    return Message(
        event="test",
        title=f"{notice.agent}: a test of the notice “{notice}”",
        lines=["evalconsole can reach you here."],
        url=_link(reverse("automation", args=[notice.agent_id])),
        agent=_subject(notice.agent),
    )


def _about_run(run: Run, event: str, what_happened: str) -> Message:
    counts, schedule = counts_of(run), _schedule_of(run)
    where = f" in {run.environment_name}" if run.environment_name else ""
    tally = counts.brief + (f", {counts.quarantined:,} quarantined" if counts.quarantined else "")
    return Message.model_validate(
        {
            "event": event,
            "title": f"{run.agent}: {_title_of(run)} {what_happened}",
            "lines": [f"{run.version_name}{where}: {tally}, of {counted(counts.total, 'result')}."],
            "url": _link(run.get_absolute_url()),
            "agent": _subject(run.agent),
            "schedule": schedule and _subject(schedule),
            "run": {
                "id": run.pk,
                "name": str(run),
                "state": run.state,
                "version": run.version_name,
                "environment": run.environment_name,
                "counts": counts.model_dump(),
            },
        }
    )


def _title_of(run: Run) -> str:
    return f"“{run.name}” (run {run.pk})" if run.name else f"run {run.pk}"


def _schedule_of(run: Run) -> Schedule | None:
    return run.scheduled.schedule if hasattr(run, "scheduled") else None


def _subject(row: Agent | Schedule) -> Message.Subject:
    return Message.Subject(id=row.pk, name=row.name)


def _link(path: str) -> str | None:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else None
