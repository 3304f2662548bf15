from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from apps.agents.model_connections.forms import ConnectionForm
from apps.agents.model_connections.roles import default_model, model_from_environment
from apps.agents.model_connections.services import (
    connection_create,
    connection_delete,
    connection_save,
    default_set,
    model_try,
    with_key,
)
from apps.agents.models import Agent, Environment, ModelConnection, Version
from apps.cases.models import AgentSettings
from apps.core.errors import RefusedError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import REFUSED, go_to, is_htmx, render_form, render_page
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig

_KEY_FIELDS = ("key", "service_account")


def connection_list(request: HttpRequest) -> HttpResponse:
    connections = list(ModelConnection.objects.all())
    context: dict[str, Any] = {"connections": connections, "has_default": any(row.is_default for row in connections)}
    try:
        context["from_environment"] = model_from_environment()
    except RefusedError as refusal:
        context["environment_problem"] = str(refusal)
    return render(request, "models/list.html", context)


@sensitive_post_parameters(*_KEY_FIELDS)
def edit(request: HttpRequest, model_id: int | None = None) -> HttpResponse:
    connection = None if model_id is None else get_object_or_404(ModelConnection, pk=model_id)
    form = ConnectionForm(request.POST if request.method == "POST" else None, connection=connection)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, _save(form, connection))
            return go_to(request, "models")
    key_lost = not is_htmx(request) and any(request.POST.get(name) for name in _KEY_FIELDS)
    context = {"form": form, "connection": connection, "key_lost": key_lost}
    response = render_page(request, "models/edit.html", context, partial="form")
    response.status_code = REFUSED if form.errors else 200
    return response


def _save(form: ConnectionForm, connection: ModelConnection | None) -> str:
    if connection is None:
        added = connection_create(name=form.cleaned_data["name"], config=form.config())
        return f"“{added}” was added{', and is the default model' if added.is_default else ''}."
    revision = form.cleaned_data["revision"]
    connection_save(connection=connection, config=form.config(), revision=revision, remove_key=form.remove_key_ticked)
    return f"“{connection}” was saved."


@sensitive_post_parameters(*_KEY_FIELDS)
@require_POST
def try_form(request: HttpRequest, model_id: int | None = None) -> HttpResponse:
    """Test what the form holds, without saving it."""
    connection = None if model_id is None else get_object_or_404(ModelConnection, pk=model_id)
    form = ConnectionForm(request.POST, connection=connection, saving=False)
    if form.is_valid():
        with refusals_on(form):
            stored = connection.config if connection and not form.remove_key_ticked else None
            return render(request, "models/trial.html", {"trial": model_try(with_key(form.config(), stored))})
    problems = [f"{field.label}: {error}" for field in form for error in field.errors] + list(form.non_field_errors())
    return render(request, "models/trial.html", {"problems": "\n".join(map(str, problems))}, status=REFUSED)


@require_POST
def try_stored(request: HttpRequest, model_id: int | None = None) -> HttpResponse:
    """Without `model_id`, test the model that the environment names."""
    config = model_from_environment() if model_id is None else get_object_or_404(ModelConnection, pk=model_id).config
    if config is None:
        raise Http404
    context = {"form": ConfirmForm(), "config": config, "trial": model_try(config), "back": reverse("models")}
    return render_form(request, "models/trial_dialog.html", context)


@require_POST
def set_default(request: HttpRequest, model_id: int) -> HttpResponse:
    connection = get_object_or_404(ModelConnection, pk=model_id)
    default_set(connection=connection, is_default="clear" not in request.POST)
    if model := default_model():
        messages.success(request, f"“{model.connection or model.model}” is the default model.")
    else:
        messages.success(request, "There is no default model. The built-in judge and user take its place.")
    return go_to(request, "models")


def delete(request: HttpRequest, model_id: int) -> HttpResponse:
    connection = get_object_or_404(ModelConnection, pk=model_id)
    if request.method == "POST":
        connection_delete(connection=connection)
        messages.success(request, f"“{connection}” was deleted.")
        return go_to(request, "models")
    context = {"connection": connection, "uses": _uses_of(connection.name), "back": reverse("models")}
    return render_form(request, "models/delete.html", {"form": ConfirmForm(), **context})


def _uses_of(name: str) -> list[str]:
    def runs_on_it(spec: AgentSpec) -> bool:
        return isinstance(spec.connector, HostedConfig) and spec.connector.model == name

    uses = [f"{agent}: the draft" for agent in Agent.objects.iterator() if runs_on_it(agent.draft)]
    versions = Version.objects.values_list("agent__name", "name", "spec").iterator()
    uses += [f"{agent}: version “{version}”" for agent, version, spec in versions if runs_on_it(spec)]
    environments = Environment.objects.filter(model=name).values_list("agent__name", "name")
    uses += [f"{agent}: environment “{environment}”" for agent, environment in environments]
    for agent, values in AgentSettings.objects.values_list("agent__name", "values"):
        roles = [role.replace("_", " ") for role, choice in values.models if choice == name]
        uses += [f"{agent}: the {role} in its settings" for role in roles]
    return sorted(uses)
