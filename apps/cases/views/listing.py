"""The Evaluate page, and the actions on its selection."""

from collections import defaultdict
from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.bulk.changes import cases_tag
from apps.cases.filters import CaseFilter
from apps.cases.forms import TagForm
from apps.cases.models import CaseType, TestCase
from apps.cases.services import cases_delete, cases_duplicate
from apps.cases.usage import missing_parts
from apps.core.web.forms import ConfirmForm
from apps.core.web.http import go_back, go_to, page_in_one_query, page_of, render_form, render_page
from apps.core.web.selection import Selection
from apps.runs.filters import is_flaky
from apps.runs.models import ACTIVE, Result
from apps.runs.services.quarantine import stable_ids
from evalconsole.engine.common.wording import counted

RECENT_RESULTS = 8


def selected_cases(agent: Agent, selection: Selection) -> QuerySet[TestCase]:
    return selection.among(agent.cases.all(), lambda query: CaseFilter(query, agent).allow_missing_tags().cases)


def evaluate_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    case_filter = CaseFilter(request.GET, agent).allow_missing_tags()
    paged = page_in_one_query if case_filter.in_use else page_of
    page = paged(request, case_filter.cases.defer("definition", "search_text").prefetch_related("tags"))
    ids = [case.pk for case in page]
    latest_ids = TestCase.objects.filter(pk__in=ids).values_list(case_filter.of_latest_result("pk"), flat=True)
    latest_results = Result.objects.filter(pk__in=list(latest_ids)).defer("overall_checks")
    latest = {result.case_id: result for result in latest_results.annotate(environment=F("run__environment_name"))}
    recent = _recent_results(case_filter.results.filter(case__in=ids))
    flaky = Result.objects.filter(is_flaky(), pk__in=[result.pk for result in latest.values()])
    types = {case.type for case in page}
    context = {
        "agent": agent,
        "types": types,
        "simulated": types - {CaseType.GOLDEN},
        "flaky": set(flaky.values_list("case", flat=True)),
        "stable": stable_ids(agent.cases.all()),
        "filter": case_filter,
        "page": page,
        "rows": [
            (case, latest.get(case.pk), recent[case.pk], missing_parts(case.names_used, agent.draft)) for case in page
        ],
        "busy": agent.runs.filter(state__in=ACTIVE).exists(),
    }
    return render_page(request, "cases/evaluate.html", context)


def tag_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    cases = selected_cases(agent, selection)
    present = list(agent.tags.filter(cases__in=cases).distinct().values_list("name", flat=True))
    form = TagForm(request.POST or None, present=present)
    what = counted(cases.count(), "test case")
    if form.is_valid():
        add, remove = form.cleaned_data["add"], form.cleaned_data.get("remove", [])
        cases_tag(agent=agent, cases=cases, add=add, remove=remove, user=user_of(request))
        messages.success(request, f"The tags of {what} were updated.")
        return go_back(request, agent)
    return render_form(request, "cases/tag.html", {"agent": agent, "form": form, "selection": selection, "what": what})


@require_POST
def duplicate(request: HttpRequest, agent: Agent) -> HttpResponse:
    copies = cases_duplicate(agent=agent, cases=selected_cases(agent, Selection.of(request)), user=user_of(request))
    messages.success(request, f"{counted(len(copies), 'test case')} duplicated.")
    return go_to(request, copies[0]) if len(copies) == 1 else go_back(request, agent)


def delete_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    selection = Selection.of(request)
    cases = selected_cases(agent, selection)
    form = ConfirmForm(request.POST or None)
    if form.is_valid():
        messages.success(request, f"{counted(cases_delete(agent=agent, cases=cases), 'test case')} deleted.")
        # From a case's own page there is nothing to go back to.
        is_on_list = urlsplit(request.headers.get("HX-Current-URL", "")).path == agent.get_absolute_url()
        return (
            go_back(request, agent) if is_on_list else go_to(request, f"{agent.get_absolute_url()}{_query(selection)}")
        )
    context = {
        "agent": agent,
        "form": form,
        "selection": selection,
        "cases": cases,
        "count": cases.count(),
        "names": cases.order_by("name").values_list("name", flat=True)[:5],
    }
    return render_form(request, "cases/delete.html", context)


def _query(selection: Selection) -> str:
    return f"?{QueryDict(selection.filter).urlencode()}" if selection.filter else ""


def _recent_results(results: QuerySet[Result]) -> dict[int | None, list[Result]]:
    """For each case, oldest first."""
    newest_first = Window(RowNumber(), partition_by=F("case"), order_by=["-run_started_at", "-pk"])
    results = results.alias(age=newest_first)
    recent: dict[int | None, list[Result]] = defaultdict(list)
    for result in (
        results.filter(age__lte=RECENT_RESULTS)
        .only("case", "run", "state", "skipped_checks", "reason_turn")
        .order_by("run_started_at", "pk")
    ):
        recent[result.case_id].append(result)
    return recent
