from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.accounts.models import Team, User
from apps.accounts.teams import LONGEST_GROUP, LONGEST_NAME, chosen_members, team_delete, team_save
from apps.agents.models import Agent, Grant
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, page_of, render_form


class TeamForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    sso_group = forms.CharField(
        label="Group at the sign-on provider",
        max_length=LONGEST_GROUP,
        required=False,
        help_text="Its people join and leave as they sign in. For Microsoft Entra ID, enter the group’s object ID.",
    )
    members = forms.ModelMultipleChoiceField(
        User.objects.order_by(Lower("username")), required=False, widget=forms.CheckboxSelectMultiple
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)


def teams_page(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Team.objects.prefetch_related("memberships__person"))
    grants = list(Grant.objects.filter(team__in=list(page)).values("team", "agent", "agent__name", "role"))
    rows = [(team, [grant for grant in grants if grant["team"] == team.pk]) for team in page]
    open_to_all = Agent.objects.filter(pk__in=Grant.objects.filter(team=None, person=None).values("agent")).count()
    return render(request, "account/teams.html", {"page": page, "rows": rows, "open_to_all": open_to_all})


def team_dialog(request: HttpRequest, team_id: int | None = None) -> HttpResponse:
    team = Team() if team_id is None else get_object_or_404(Team, pk=team_id)
    initial = {"name": team.name, "sso_group": team.sso_group, "revision": team.revision}
    form = TeamForm(request.POST or None, initial=initial | {"members": chosen_members(team) if team.pk else []})
    if not (settings.OIDC_ISSUER or team.sso_group):
        form.fields["sso_group"].widget = forms.HiddenInput()
    if form.is_valid():
        with refusals_on(form):
            team_save(team=team, **form.cleaned_data)
            messages.success(request, f"The team “{team}” was saved.")
            return go_to(request, "teams")
    return render_form(request, "account/team.html", {"form": form, "team": team, "back": reverse("teams")})


def delete_dialog(request: HttpRequest, team_id: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=team_id)
    if request.method == "POST":
        team_delete(team=team)
        messages.success(request, f"The team “{team}” was deleted.")
        return go_to(request, "teams")
    shared = Grant.objects.exclude(team=team).values("agent")
    orphans = Agent.objects.filter(grants__team=team).exclude(pk__in=shared).values_list("name", flat=True)
    context = {"form": ConfirmForm(), "team": team, "orphans": orphans, "back": reverse("teams")}
    return render_form(request, "account/team_delete.html", context)
