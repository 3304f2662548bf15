from typing import cast

from django.http import HttpRequest, HttpResponse

from apps.agents.connector_forms.http import HttpForm
from apps.agents.editing.connection import ConnectionForm
from apps.agents.editing.rows import Editor, MarkedError
from apps.agents.models import Agent
from apps.agents.parts import CONNECTION
from apps.agents.remote.calling import call_now
from apps.agents.remote.probe import GREETING, probe
from apps.agents.targets import Target
from apps.agents.views.editing import part_form, render_tab, saved
from apps.core.errors import RefusedError
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to
from evalconsole.engine.connectors.mapped import sample_response
from evalconsole.engine.schema.agents import AgentSpec


def connection_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    form, found = part_form(request, agent, CONNECTION, ConnectionForm), None
    if "test" in request.POST:
        with refusals_on(form):
            unsaved = Agent(name=agent.name, draft=CONNECTION.replaced(agent.draft, form.read()))
            found = probe(Target(unsaved).setup(), agent.draft)
    elif "pick" in request.POST:
        _http_part(form).pick(request.POST["pick"])
        _http_part(form).hide_errors()
    elif "sample" in request.POST:
        _get_response(form, agent.draft)
    elif saved(request, agent, CONNECTION, form, "The connection was saved."):
        return go_to(request, "build-connection", agent.pk)
    return render_tab(request, agent, "connection", "agents/connector.html", form=form, probe=found, greeting=GREETING)


def _http_part(form: Editor) -> HttpForm:
    return cast(HttpForm, cast(ConnectionForm, form).connectors["http"])


def _get_response(form: Editor, spec: AgentSpec) -> None:
    part = _http_part(form)
    try:
        config = part.read_request()
        text = part.cleaned_data["message"] or GREETING
        part.show_response(
            call_now(
                lambda http: sample_response(config, http, text=text, variables=spec.defaults, seconds=spec.timeout)
            )
        )
    except MarkedError as marked:
        form.add_error(None, str(marked))
    except RefusedError as refusal:
        part.failure = str(refusal)
