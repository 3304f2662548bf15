"""What an upload would bring, and the choices about its conflicts."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from apps.agents.models import Agent
from apps.cases.differences import differences
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_back, page_of, render_form
from apps.exchange.forms import ONE_CHOICE, ConflictForm, ImportForm
from apps.exchange.models import Upload
from apps.exchange.uploads import job_of, upload_choose, upload_import
from apps.exchange.views.imports import has_nothing, refuse, upload_of
from apps.runs.services.restoring import has_run
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Golden
from evalconsole.formats.parsing.dumping import dump_yaml

_EXISTS = Q(existing__isnull=False)
_SHOWN = {
    "all": ("All", Q()),
    "new": ("New", ~_EXISTS),
    "different": ("Different", _EXISTS & Q(is_identical=False)),
    "edited": ("Edited here", Q(is_edited_here=True)),
    "identical": ("Identical", Q(is_identical=True)),
}


def preview_page(request: HttpRequest, agent: Agent, upload_id: int) -> HttpResponse:
    if (job := job_of(upload_id)) and job.created_by_id == request.user.pk:
        return redirect(job)
    upload = upload_of(request, agent, upload_id)
    if upload.findings is None:
        raise RefusedError("These files could not be read to the end. Upload them again.")
    if upload.findings.tables:
        return redirect("upload-columns", agent.pk, upload_id)
    if has_nothing(upload):
        return refuse(request, upload.agent, upload.findings)
    initial = {"on_conflict": upload.on_conflict, "declare_missing": upload.declare_missing}
    form = ImportForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        _save(upload, form)
        upload.refresh_from_db()
        with refusals_on(form):
            return redirect(upload_import(upload=upload, only_valid=form.cleaned_data["only_valid"]))
    return render(request, "exchange/preview.html", {"form": form, **_contents(request, upload)})


def _contents(request: HttpRequest, upload: Upload) -> dict[str, Any]:
    counts = upload.cases.aggregate(**{key: Count("pk", filter=rows) for key, (_, rows) in _SHOWN.items()})
    shown = request.GET.get("show", "") if request.GET.get("show") in _SHOWN else "all"
    runs = [(run.record, run.results.count(), has_run(upload.agent, run.record)) for run in upload.runs.all()]
    amounts = {"test case": counts["all"], "run": len(runs)}
    return {
        "agent": upload.agent,
        "upload": upload,
        "findings": upload.findings,
        "what": " and ".join(counted(count, noun) for noun, count in amounts.items() if count),
        "counts": counts,
        "conflicts": counts["all"] - counts["new"],
        "segments": [(key, label, counts[key]) for key, (label, _) in _SHOWN.items() if counts[key]],
        "shown": shown,
        "page": page_of(request, upload.cases.filter(_SHOWN[shown][1]).defer("definition")),
        "one_choice": ONE_CHOICE,
        "runs": runs,
    }


@require_POST
def save_choices(request: HttpRequest, agent: Agent, upload_id: int) -> HttpResponse:
    """Each choice is stored as it is made, so that it survives paging."""
    upload, form = upload_of(request, agent, upload_id), ImportForm(request.POST)
    if not form.is_valid():
        raise RefusedError("That choice is not on offer. Reload the page.")
    _save(upload, form)
    return HttpResponse(status=204)


def _save(upload: Upload, form: ImportForm) -> None:
    upload_choose(
        upload=upload,
        on_conflict=form.cleaned_data["on_conflict"] or None,
        declare_missing=form.cleaned_data["declare_missing"],
        choices=form.choices,
    )


def case_dialog(request: HttpRequest, agent: Agent, upload_id: int, row_id: int) -> HttpResponse:
    upload = upload_of(request, agent, upload_id)
    row = get_object_or_404(upload.cases, pk=row_id)
    form = ConflictForm(request.POST or None, initial={"on_conflict": row.on_conflict})
    if form.is_valid():
        upload_choose(upload=upload, choices={row.pk: form.cleaned_data["on_conflict"]})
        return go_back(request, upload)
    existing, case = upload.agent.cases.filter(pk=row.existing_id or 0).first(), row.definition
    context = {
        "agent": upload.agent,
        "back": upload.get_absolute_url(),
        "form": form,
        "definition": case,
        "existing": existing,
        "parts": differences(existing.definition, case) if existing else [],
    }
    if isinstance(case, Golden):
        context["golden"] = case
    else:
        context["text"] = dump_yaml(case.model_dump(mode="json", exclude_defaults=True, exclude={"name", "notes"}))
    return render_form(request, "exchange/case.html", context)
