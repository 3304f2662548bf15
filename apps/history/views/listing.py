"""The History page, as conversations or as topics, and deleting from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from apps.agents.models import DRAFT, Agent
from apps.conversations.models import Attribute, Source, StoredConversation
from apps.conversations.services import conversations_delete, conversations_matching, redaction_of
from apps.core.web.forms import ConfirmForm
from apps.core.web.http import PAGE_SIZE, go_to, page_of, render_form, render_page
from apps.core.web.selection import Selection
from apps.history.configuring import history_settings_of
from apps.history.filters import HistoryFilter, Rows, condition_for, in_order, on_days, with_scores
from apps.history.scoring import waiting
from apps.history.timeline import Period, Timeline, timeline_of
from apps.history.topics import grouping_of, topic_label
from apps.runs.summaries import judge_download
from evalconsole.engine.common.wording import counted

SUGGESTED_FROM, MOST_VALUES = 200, 12  # the latest conversations; an attribute with more values is not suggested
_STACKED = [
    ("fail", "fail", "failed"),
    ("error", "error", "error"),
    ("pass", "pass", "passed"),
    ("", "idle", "not scored"),
]


@dataclass(frozen=True)
class Bar:
    period: Period
    description: str
    parts: list[tuple[str, str, str]]  # tone, top and height, of 100


def history_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    chosen = HistoryFilter(request.GET, agent)
    rows, settings = chosen.qs, history_settings_of(agent)
    context: dict[str, Any] = {
        "agent": agent,
        "filter": chosen,
        "is_empty": not agent.conversations.exists(),
        "redaction": redaction_of(agent),
        "settings": settings,
        "waiting": (count := waiting(agent).count()),
        "download": judge_download() if count else None,
    }
    if request.GET.get("view") == "topics":
        grouping = grouping_of(agent, rows)
        context |= {"grouping": grouping, "page": page_of(request, grouping.groups)}
    else:
        timeline = timeline_of(rows)
        context |= {"timeline": timeline, "bars": list(_bars(timeline)), "tallies": _tallies(timeline.counts)}
        context["page"] = _page(request, rows, timeline)
    if (topic := request.GET.get("topic", "")).isdecimal() and len(topic) < 19:
        context["topic"] = topic_label(agent, int(topic))
    if not request.headers.get("HX-Request"):
        context |= {"suggestions": _suggestions(agent), "environments": _environments(agent)}
    return render_page(request, "history/history.html", context)


def delete_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection, rows = selected(request, agent)
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        count = conversations_delete(agent=agent, conversations=rows)
        messages.success(request, f"{counted(count, 'conversation')} deleted.")
        return go_to(request, "history", agent.pk)
    context = {"agent": agent, "form": form, "selection": selection, "count": rows.count(), "first": rows[:5]}
    return render_form(request, "history/delete.html", context | {"back": reverse("history", args=[agent.pk])})


def selected(request: HttpRequest, agent: Agent) -> tuple[Selection, Rows]:
    selection = Selection.of(request)
    return selection, selection.among(conversations_matching(agent, ""), lambda query: HistoryFilter(query, agent).qs)


def _page(request: HttpRequest, rows: Rows, timeline: Timeline) -> Page[Any]:
    """The ids come from the index alone, and only this page's rows are read."""
    if timeline.periods:  # a search that found few then reads only their days again
        rows = on_days(rows, timeline.periods[0].first, timeline.periods[-1].last)
    paginator = Paginator(in_order(rows, request.GET.get("sort")).values_list("pk", flat=True), PAGE_SIZE)
    paginator.count = timeline.counts.total()
    page: Page[Any] = paginator.get_page(request.GET.get("page"))
    ids = list(page)
    listed = with_scores(StoredConversation.objects.defer("transcript", "search_text")).prefetch_related("attributes")
    found = listed.in_bulk(ids)
    page.object_list = [found[pk] for pk in ids if pk in found]
    return page


def _tallies(counts: dict[str, int]) -> list[tuple[str, str]]:
    return [(tone, f"{counts[status]:,} {word}") for status, tone, word in _STACKED if counts.get(status)]


def _bars(timeline: Timeline) -> Iterator[Bar]:
    tallest = max((period.counts.total() for period in timeline.periods), default=0)
    for period in timeline.periods:
        top, parts = 100.0, []
        for status, tone, _ in _STACKED:
            if height := 100 * period.counts[status] / tallest:
                top -= height
                parts.append((tone, f"{top:.2f}", f"{height:.2f}"))
        days = f"{period.first:%d %b %Y}" + (f" to {period.last:%d %b %Y}" if period.last != period.first else "")
        yield Bar(period, f"{days}: {', '.join(text for _, text in _tallies(period.counts)) or 'none'}", parts)


def _suggestions(agent: Agent) -> list[str]:
    latest = agent.conversations.values("pk")[:SUGGESTED_FROM]
    values: dict[str, set[str]] = {}
    for name, value in Attribute.objects.filter(conversation__in=latest).values_list("name", "value"):
        values.setdefault(name, set()).add(value)
    few = {name: sorted(found) if len(found) <= MOST_VALUES else [""] for name, found in sorted(values.items())}
    return [condition_for(name, value) for name, found in few.items() for value in found]


def _environments(agent: Agent) -> list[str]:
    chats = agent.conversations.filter(source=Source.SIMULATOR).values("pk")[:SUGGESTED_FROM]
    names = set(StoredConversation.objects.filter(pk__in=chats).values_list("environment_name", flat=True))
    return [DRAFT, *sorted(names - {"", DRAFT})] if names - {"", DRAFT} else []
