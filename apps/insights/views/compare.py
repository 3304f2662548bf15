from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.agents.comparison import compare
from apps.agents.models import Agent
from apps.core.web.differences import marked_words
from apps.core.web.http import page_of
from apps.core.web.replies import is_short_and_plain, reply_html
from apps.runs.analysis.comparing import Comparison, Pair
from apps.runs.models import NEWEST_FIRST, Result, ResultTurn, Run, RunState
from evalconsole.engine.analysis.comparison import Change, parting_turn
from evalconsole.engine.common.values import show
from evalconsole.engine.schema.settings import BUILT_IN_CHOICE
from evalconsole.engine.text.rendering import quotes_of

RUNS_OFFERED = 100
GROUPS = {
    Change.REGRESSED: "Regressed",
    Change.FIXED: "Fixed",
    Change.STILL_FAILING: "Still failing",
    Change.FLAKY: "Flaky",
    Change.UNDECIDED: "Only errors",
    Change.STILL_PASSING: "Still passing",
}


def compare_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    """Without a choice: the latest run, against the baseline or else the run before it."""
    runs = agent.runs.order_by(*NEWEST_FIRST)
    ticked = sorted(_ids(request, "id"))
    run = _chosen(agent, _ids(request, "run") or ticked[-1:]) or runs.first()
    base = _chosen(agent, _ids(request, "base") or ticked[:-1][:1])
    if run and not base:
        others = runs.exclude(pk=run.pk)
        base = (
            run.judged_from
            or others.filter(is_baseline=True).first()
            or others.filter(created_at__lt=run.created_at).first()
        )
    offered = {one.pk: one for one in [*runs.defer("setup", "choices", "summary")[:RUNS_OFFERED], base, run] if one}
    context: dict[str, Any] = {"agent": agent, "base": base, "run": run, "runs": list(offered.values())}
    if base and run:
        context |= _compared(request, Comparison(base, run))
    return render(request, "insights/compare.html", context)


def _ids(request: HttpRequest, name: str) -> list[int]:
    return [int(text) for text in request.GET.getlist(name) if text.isdecimal() and len(text) < 19]


def _chosen(agent: Agent, ids: list[int]) -> Run | None:
    return get_object_or_404(agent.runs, pk=ids[0]) if ids else None


def _compared(request: HttpRequest, comparison: Comparison) -> dict[str, Any]:
    groups: dict[str, tuple[str, list[Any]]] = {key: (label, comparison.having(key)) for key, label in GROUPS.items()}
    groups |= {
        "edited": ("Edited", comparison.edited),
        "added": ("Added", comparison.added),
        "quarantined": ("Quarantined", comparison.quarantined),
        "dropped": ("Not run now", comparison.dropped),
    }
    groups = {key: group for key, group in groups.items() if group[1]}
    shown = request.GET.get("show", "")
    shown = shown if shown in groups else next(iter(groups), "")
    before, after = comparison.base.setup, comparison.run.setup
    old, new = _conditions(comparison.base), _conditions(comparison.run)
    page = page_of(request, groups[shown][1] if groups else [])
    examples = [row.telling_results[1] for row in page if isinstance(row, Pair)]
    return {
        "reasons": dict(Result.objects.filter(pk__in=examples).values_list("pk", "reason")),
        "comparison": comparison,
        **_judging_again(comparison),
        "regressed": comparison.having(Change.REGRESSED),
        "groups": [(key, label, len(rows)) for key, (label, rows) in groups.items()],
        "shown": shown,
        "page": page,
        "changed_parts": [section for section in compare(before.agent, after.agent) if section.change],
        "changed_conditions": [(name, old[name], new[name]) for name in old if old[name] != new[name]],
    }


def _judging_again(comparison: Comparison) -> dict[str, Any]:
    """The newer run's judge, as the dialog names it, and the pair to compare if the older one has met it since."""
    if not comparison.to_judge_again:
        return {}
    older, newer = comparison.by_age
    again = older.judged_again.filter(judge_name=newer.judge_name).exclude(state=RunState.CANCELLED).last()
    return {
        "newer_judge": (newer.setup.judge.connection or "") if newer.setup.judge else BUILT_IN_CHOICE,
        "judged_again": again,
        "like_pair": [again if one == older else one for one in (comparison.base, comparison.run)],
    }


def _conditions(run: Run) -> dict[str, str]:
    setup = run.setup
    models = {"Agent’s model": setup.agent_model, "Simulated user": setup.user_model}
    settings = setup.settings.model_dump(mode="json", exclude={"models"})
    return {
        **{role: model.model if model else "Built-in" for role, model in models.items()},
        "Judge": run.judge_name,
        "Channel": setup.channel,
        "Variables": show(setup.variables),
        **{
            f"{group.capitalize()}: {name.replace('_', ' ')}": show(value)
            for group, values in settings.items()
            for name, value in values.items()
        },
    }


def transcripts_page(request: HttpRequest, before_id: int, after_id: int) -> HttpResponse:
    results = Result.whole.select_related("run__agent", "run_case").prefetch_related("turns")
    before, after = get_object_or_404(results, pk=before_id), get_object_or_404(results, pk=after_id)
    parting = parting_turn(before.conversation, after.conversation)
    rows = []
    for number, sides in enumerate(zip_longest(before.turns.all(), after.turns.all()), start=1):
        rows.append({"number": number, "sides": list(zip(sides, _replies(sides), strict=True))})
    shared = (parting or 1) - 1
    context = {
        "agent": after.run.agent,
        "before": before,
        "after": after,
        "both": [before, after],
        "parting": parting,
        "shared_rows": rows[:shared],
        "rows": rows[shared:],
    }
    return render(request, "insights/transcripts.html", context)


def _replies(sides: Sequence[ResultTurn | None]) -> Sequence[str]:
    """Short plain replies are compared word by word. In longer ones that would mark nearly everything."""
    texts = [side.turn.reply if side and side.turn else "" for side in sides]
    if all(is_short_and_plain(text) for text in texts):
        return marked_words(*texts)
    return [
        reply_html(text, quotes_of(side.checks, "actual")) if side and text else ""
        for side, text in zip(sides, texts, strict=True)
    ]
