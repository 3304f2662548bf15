from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.agents.access.forms import GrantForm, key_of
from apps.agents.access.sharing import grant_set, people_with_access
from apps.agents.models import Agent
from apps.agents.views.editing import posted
from apps.core.web.forms import refusals_on
from apps.core.web.http import REFUSED


def access_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = GrantForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            holder, role = form.holders[form.cleaned_data["holder"]], form.cleaned_data["role"]
            grant_set(agent=agent, holder=holder, role=role or None)
            who = f"“{holder}”" if holder else "Everyone"
            messages.success(request, f"{who} has the role {role} here now." if role else f"{who} was removed.")
            return redirect("agent-access", agent.pk)
    grants = [(grant, key_of(grant.team or grant.person)) for grant in agent.grants.select_related("team", "person")]
    fresh = GrantForm()  # a refused button of the list must not fill it in
    context = {
        "fresh": fresh,
        "agent": agent,
        "form": form,
        "grants": grants,
        "people": people_with_access(agent),
        "section": "access",
    }
    return render(request, "agents/access.html", context, status=REFUSED if form.errors else 200)
