"""The pages on which strangers become users: invitations, password resets and single sign-on."""

from typing import Any

from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from apps.accounts.invitations import GONE, LONGEST_USERNAME, free_username, invitation_accept, invitation_for
from apps.accounts.mail import can_mail
from apps.accounts.origins import Origin
from apps.accounts.people import password_reset_request
from apps.accounts.sign_in.adapters import sso_failed
from apps.core.web.forms import refusals_on
from apps.core.web.http import REFUSED

PASSWORD_HINT = "At least 10 characters, and not a common password."


class JoinForm(forms.Form):
    username = forms.CharField(max_length=LONGEST_USERNAME, widget=forms.TextInput({"autocomplete": "username"}))
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text=PASSWORD_HINT,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_again(self) -> None:
        if self.data.get("password") != self.cleaned_data["again"]:
            raise forms.ValidationError("The two passwords differ.")


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail address")


@never_cache
def join_page(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it uses nothing up, since mail scanners open links."""
    if (invitation := invitation_for(token)) is None:
        return render(request, "account/link_gone.html", {"reason": GONE}, status=410)
    form = JoinForm(request.POST or None, initial={"username": free_username(invitation.email)})
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data
            login(request, invitation_accept(token=token, username=typed["username"], password=typed["password"]))
            return redirect("home")
    context = {"form": form, "invitation": invitation, "redirect_field_value": request.path}
    return render(request, "account/join.html", context, status=REFUSED if form.errors else 200)


def forgotten_page(request: HttpRequest) -> HttpResponse:
    """Says the same whether or not the address has an account."""
    form = ForgottenForm(request.POST or None)
    if asked := can_mail() and form.is_valid():
        email = form.cleaned_data["email"]
        if not ratelimit.consume(request, action="reset_password", key=email.lower()):
            return render(request, "429.html", status=429)
        password_reset_request(email=email, origin=Origin.page(request))
    return render(request, "account/forgotten.html", {"form": form, "can_mail": can_mail(), "asked": asked})


class PasswordResetPage(PasswordResetConfirmView):
    template_name = "account/password_reset.html"
    post_reset_login = True
    success_url = "/"

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = PASSWORD_HINT
        form.fields["new_password2"].label, form.fields["new_password2"].help_text = "New password again", ""
        return form

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if self.validlink:
            return super().render_to_response(context, **options)
        reason = "This link has been used or has expired. Ask for a new one."
        return render(self.request, "account/link_gone.html", {"reason": reason}, status=410)


def sso_step(request: HttpRequest, provider_id: str, step: str) -> HttpResponse:
    """allauth's view of that name. Its HTTP client is imported only where single sign-on is used."""
    if not settings.OIDC_ISSUER:
        raise Http404
    from allauth.socialaccount.providers.openid_connect import views

    try:
        response: HttpResponse = getattr(views, step)(request, provider_id)
    except (OSError, KeyError) as error:  # no answer from the provider, or one that lacks something
        return sso_failed(request, error)
    return response
