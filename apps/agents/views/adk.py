from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import reverse

from apps.agents.comparison import Section, compare
from apps.agents.editing.fields import RevisionField
from apps.agents.models import Agent
from apps.agents.remote.calling import as_described
from apps.agents.services import draft_save
from apps.agents.views.editing import posted
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.connectors.adk import PLUGIN_FILE


class ReadForm(forms.Form):
    revision = RevisionField()


def read_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    """Shows what reading the app would change in the draft, and then changes it."""
    form = ReadForm(posted(request), initial={"revision": agent.revision})
    context = {"form": form, "agent": agent, "back": reverse("build-connection", args=[agent.pk])}
    try:
        spec = as_described(agent.draft)
    except RefusedError as refusal:
        return render_form(request, "agents/adk_read.html", context | {"failure": str(refusal)})
    changes = [section for section in compare(agent.draft, spec) if section.change]
    if form.is_valid():
        with refusals_on(form):
            draft_save(agent=agent, spec=spec, revision=form.cleaned_data["revision"])
            messages.success(request, f"The app was read from its server. {_in_words(changes)}")
            return go_to(request, "build", agent.pk)
    return render_form(request, "agents/adk_read.html", context | {"changes": changes})


def plugin_download(request: HttpRequest) -> FileResponse:
    return FileResponse(PLUGIN_FILE.open("rb"), as_attachment=True, content_type="text/x-python; charset=utf-8")


def _in_words(changes: list[Section]) -> str:
    names: dict[str, list[str]] = {}
    for one in changes:
        names.setdefault(one.change, []).append(f"{one.kind.lower()} “{one.name}”" if one.name else "the main agent")
    return (
        " ".join(f"{change.capitalize()}: {', '.join(parts)}." for change, parts in names.items()) or "Nothing changed."
    )
