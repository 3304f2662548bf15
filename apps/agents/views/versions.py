from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.comparison import compare
from apps.agents.editing.versions import RestoreForm, VersionForm, suggested_version_name
from apps.agents.models import DRAFT, Agent, Version
from apps.agents.services import version_create, version_delete, version_restore
from apps.agents.targets import DRAFT_KEY
from apps.agents.views.editing import posted, render_tab
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_back, go_to, page_of, render_form
from evalconsole.engine.schema.agents import AgentSpec


def version_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    page = page_of(request, agent.versions.defer("spec").prefetch_related("environment_set"))
    choices = _choices(agent)
    context = {"page": page, "choices": choices, "before": choices[:2][-1][0], "after": DRAFT_KEY}
    return render_tab(request, agent, "versions", "agents/versions.html", **context)


def version_page(request: HttpRequest, agent: Agent, version_id: int) -> HttpResponse:
    version = get_object_or_404(agent.versions, pk=version_id)
    sections = compare(version.spec, version.spec)
    return render_tab(request, version.agent, "versions", "agents/version.html", version=version, sections=sections)


def compare_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    choices = _choices(agent)
    names = dict(choices)
    before, after = request.GET.get("before", choices[:2][-1][0]), request.GET.get("after", DRAFT_KEY)
    if before not in names or after not in names:
        raise Http404
    sections = compare(_spec(agent, before), _spec(agent, after))
    context = {
        "choices": choices,
        "before": before,
        "after": after,
        "before_name": names[before],
        "after_name": names[after],
        "changed": [section for section in sections if section.change],
        "same": [section for section in sections if not section.change],
    }
    return render_tab(request, agent, "versions", "agents/compare.html", **context)


def save_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form, back = VersionForm(posted(request), initial={"name": suggested_version_name(agent)}), _list_of(agent)
    if form.is_valid():
        with refusals_on(form):
            version = version_create(agent=agent, name=form.cleaned_data["name"], user=user_of(request))
            messages.success(request, f"The draft was saved as version “{version}”.")
            return go_back(request, back)
    return render_form(request, "agents/version_save.html", {"form": form, "agent": agent, "back": back})


def restore_dialog(request: HttpRequest, agent: Agent, version_id: int) -> HttpResponse:
    version = get_object_or_404(agent.versions, pk=version_id)
    agent = version.agent
    twin = next((one for one in agent.versions.iterator() if _is_the_draft(one, agent)), None)
    initial = {"revision": agent.revision, "save_first": twin is None, "name": suggested_version_name(agent)}
    form = RestoreForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            name, revision = form.cleaned_data["name"], form.cleaned_data["revision"]
            version_restore(version=version, revision=revision, user=user_of(request), save_draft_as=name)
            kept = f" The earlier draft is version “{name}”." if name else ""
            messages.success(request, f"“{version}” was restored to the draft.{kept}")
            return go_to(request, _list_of(agent))
    context = {"form": form, "agent": agent, "version": version, "twin": twin, "back": _list_of(agent)}
    return render_form(request, "agents/version_restore.html", context)


def delete_dialog(request: HttpRequest, agent: Agent, version_id: int) -> HttpResponse:
    version = get_object_or_404(agent.versions, pk=version_id)
    form, back = ConfirmForm(posted(request)), _list_of(version.agent)
    if form.is_valid():
        with refusals_on(form):
            version_delete(version=version)
            messages.success(request, f"Version “{version}” was deleted.")
            return go_to(request, back)
    context = {"form": form, "agent": version.agent, "version": version, "back": back}
    return render_form(request, "agents/version_delete.html", context | {"users": version.environment_set.all()})


def _list_of(agent: Agent) -> str:
    return reverse("build-versions", args=[agent.pk])


def _choices(agent: Agent) -> list[tuple[str, str]]:
    return [(DRAFT_KEY, DRAFT), *((str(pk), name) for pk, name in agent.versions.values_list("pk", "name"))]


def _spec(agent: Agent, key: str) -> AgentSpec:
    return agent.draft if key == DRAFT_KEY else get_object_or_404(agent.versions, pk=key).spec


def _is_the_draft(version: Version, agent: Agent) -> bool:
    return version.spec.model_copy(update={"name": agent.name}) == agent.draft
