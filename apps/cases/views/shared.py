"""The pages of what an agent's test cases share: personas and judged expectations."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import Agent
from apps.agents.speech import suggested_voices
from apps.cases.expectations import expectation_create, expectation_delete, expectation_update
from apps.cases.personas import persona_delete, persona_save
from apps.cases.services import settings_of
from apps.cases.views.audio import VoiceForm
from apps.core.web.forms import ConfirmForm, Paragraphs, refusals_on
from apps.core.web.http import go_to, page_of, render_form
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.audio.config import Voice
from evalconsole.engine.schema.cases import JudgedExpectation
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS, Persona


class _NamedForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput, initial=0)
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class PersonaForm(_NamedForm, VoiceForm):
    personality = Paragraphs(label="User personality", required=False, help_text="How this user writes and reacts.")
    context = Paragraphs(label="User context", required=False, help_text="Who they are, and their situation.")


class ExpectationForm(_NamedForm):
    prompt = Paragraphs(help_text="What must hold of the whole conversation, such as “The agent promises no refund.”")


def personas_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    own = list(agent.personas.all())
    context = {
        "agent": agent,
        "own": own,
        "built_in": [persona for persona in BUILT_IN_PERSONAS if persona.name not in {one.name for one in own}],
        "no_model": not settings.LOCAL_MODEL and is_built_in(settings_of(agent).values.models.simulated_user),
    }
    return render(request, "cases/personas.html", context)


def persona_dialog(request: HttpRequest, agent: Agent, persona_id: int | None = None) -> HttpResponse:
    """A new one can start from the built-in persona that `like` names."""
    row = agent.personas.filter(pk=persona_id or 0).first()
    like = row.definition if row else next((p for p in BUILT_IN_PERSONAS if p.name == request.GET.get("like")), None)
    initial = {"revision": row.revision if row else 0, **dict(like or {})}
    form = PersonaForm(request.POST or None, initial=initial | VoiceForm.initial_of(like.voice if like else Voice()))
    if form.is_valid():
        with refusals_on(form):
            written = {name: form.cleaned_data[name] for name in ("name", "personality", "context")}
            persona = Persona(**written, voice=form.chosen_voice())
            persona_save(agent=agent, persona=persona, replacing=row, revision=form.cleaned_data["revision"])
            messages.success(request, "The persona was saved.")
            return go_to(request, "personas", agent.pk)
    heading = "Edit persona" if row else "Add persona"
    context = {"agent": agent, "form": form, "heading": heading, "back": reverse("personas", args=[agent.pk])}
    return render_form(request, "cases/persona.html", context | {"voices": suggested_voices()})


def persona_delete_dialog(request: HttpRequest, agent: Agent, persona_id: int) -> HttpResponse:
    row = get_object_or_404(agent.personas, pk=persona_id)
    if request.method == "POST":
        persona_delete(persona=row)
        messages.success(request, f"“{row}” was deleted.")
        return go_to(request, "personas", agent.pk)
    context = {
        "agent": agent,
        "form": ConfirmForm(),
        "row": row,
        "name": row.name,
        "effect": "Past results keep their own copies.",
    }
    return render_form(request, "cases/shared_delete.html", context)


def expectations_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    rows = agent.shared_expectations.annotate(users=Count("cases")).order_by("name")
    return render(request, "cases/expectations.html", {"agent": agent, "page": page_of(request, rows)})


def expectation_dialog(request: HttpRequest, agent: Agent, expectation_id: int | None = None) -> HttpResponse:
    row = get_object_or_404(agent.shared_expectations, pk=expectation_id) if expectation_id else None
    initial = {"revision": row.revision, **dict(row.definition)} if row else {}
    form = ExpectationForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            revision, users = form.cleaned_data.pop("revision"), 0
            definition = JudgedExpectation(**form.cleaned_data)
            if row:
                users = expectation_update(shared=row, definition=definition, revision=revision, user=user_of(request))
            else:
                expectation_create(agent=agent, definition=definition)
            changed = f", and changed in {counted(users, 'test case')}" if users else ""
            messages.success(request, f"The expectation was saved{changed}.")
            return go_to(request, "expectations", agent.pk)
    heading = "Edit expectation" if row else "Add expectation"
    context = {"agent": agent, "form": form, "heading": heading, "back": reverse("expectations", args=[agent.pk])}
    return render_form(request, "cases/shared_form.html", context)


def expectation_delete_dialog(request: HttpRequest, agent: Agent, expectation_id: int) -> HttpResponse:
    row = get_object_or_404(agent.shared_expectations, pk=expectation_id)
    if request.method == "POST":
        expectation_delete(shared=row, user=user_of(request))
        messages.success(request, f"“{row}” was deleted.")
        return go_to(request, "expectations", agent.pk)
    users = row.cases.count()
    effect = f"It is removed from {counted(users, 'test case')}." if users else "No test case uses it."
    context = {"agent": agent, "form": ConfirmForm(), "name": row.name, "effect": effect}
    return render_form(request, "cases/shared_delete.html", context)
