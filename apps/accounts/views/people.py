from django import forms
from django.contrib import messages
from django.db.models import Count, Prefetch
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from apps.accounts.invitations import invitation_create, invitation_withdraw
from apps.accounts.mail import can_mail
from apps.accounts.models import Invitation, Team, User
from apps.accounts.origins import Origin
from apps.accounts.people import password_link, person_change, person_deactivate, person_reactivate
from apps.accounts.views.sign_in import user_of
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, page_of, render_form

ROLES = [
    (User.Role.VIEWER, "Viewer: reads and exports"),
    (User.Role.EDITOR, "Editor: also changes agents and test cases, and runs them"),
    (User.Role.ADMIN, "Admin: opens every agent, and manages people, teams, models and operations"),
]


class AccountForm(forms.Form):
    email = forms.EmailField(label="E-mail address")
    role = forms.ChoiceField(choices=ROLES, initial=User.Role.VIEWER, widget=forms.RadioSelect)


class InvitationForm(AccountForm):
    teams = forms.ModelMultipleChoiceField(Team.objects.all(), required=False, widget=forms.CheckboxSelectMultiple)


class PersonForm(AccountForm):
    email = forms.EmailField(
        label="E-mail address",
        required=False,
        help_text="Whoever has this address can get into the account, by a password reset or single sign-on.",
    )
    server_credentials = forms.BooleanField(
        label="May use this server’s Google credentials",
        required=False,
        help_text="For Google connectors and gs:// imports. Admins always may.",
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)


def people_page(request: HttpRequest) -> HttpResponse:
    people = User.objects.annotate(tokens=Count("api_tokens")).order_by("-is_active", Lower("username"))
    page = page_of(request, people.prefetch_related(Prefetch("teams", Team.objects.distinct())))
    context = {"page": page, "invitations": Invitation.objects.select_related("invited_by")}
    return render(request, "account/people.html", context)


@never_cache
def invite_dialog(request: HttpRequest) -> HttpResponse:
    """The link is in this one response, and so in no session or message."""
    form, invited = InvitationForm(request.POST if request.method == "POST" else None), None
    if not Team.objects.exists():
        del form.fields["teams"]
    if form.is_valid():
        with refusals_on(form):
            invited = invitation_create(**form.cleaned_data, user=user_of(request), origin=Origin.page(request))
    response = _dialog(request, "invite", form, invited=invited, can_mail=can_mail())
    return trigger_client_event(response, "invited") if invited else response  # the list behind the dialog reloads


@require_POST
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=invitation_id)
    invitation_withdraw(invitation=invitation)
    messages.success(request, f"The invitation of {invitation} was withdrawn.")
    return go_to(request, "people")


def person_dialog(request: HttpRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form = PersonForm(request.POST or None, initial={name: getattr(person, name) for name in PersonForm.base_fields})
    if form.is_valid():
        with refusals_on(form):
            person_change(person=person, **form.cleaned_data)
            messages.success(request, f"The account “{person}” was saved.")
            return go_to(request, "home" if person == request.user and person.role != User.Role.ADMIN else "people")
    return _dialog(request, "person", form, person=person)


def deactivate_dialog(request: HttpRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form = ConfirmForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            person_deactivate(person=person)
            messages.success(request, f"The account “{person}” was deactivated.")
            return go_to(request, "people")
    return _dialog(request, "deactivate", form, person=person)


@require_POST
def reactivate(request: HttpRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    person_reactivate(person=person)
    messages.success(request, f"The account “{person}” is active again. It has no password until it is reset.")
    return go_to(request, "people")


@never_cache
def password_link_dialog(request: HttpRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form, link = ConfirmForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        with refusals_on(form):
            link = password_link(person=person, origin=Origin.page(request))
    return _dialog(request, "password_link", form, person=person, link=link)


def _dialog(request: HttpRequest, template: str, form: forms.Form, **context: object) -> HttpResponse:
    return render_form(request, f"account/{template}.html", {"form": form, "back": reverse("people"), **context})
