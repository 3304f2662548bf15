from typing import Any, cast

from allauth.account.forms import LoginForm
from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from apps.accounts.models import User
from apps.accounts.people import LONGEST_EMAIL
from apps.accounts.services import sign_in_token_redeem


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["login"] = forms.CharField(
            label="Username or e-mail address",
            max_length=LONGEST_EMAIL,
            widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        )

    def clean_login(self) -> str:
        """An address stands for its account's username, so that guesses at both count against one limit."""
        typed: str = self.cleaned_data["login"]
        person = User.objects.filter(email=typed.lower()).first() if "@" in typed and typed.isascii() else None
        return person.username if person else typed


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)  # the middleware has turned strangers away


@never_cache
@require_GET
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    if user := sign_in_token_redeem(token):
        login(request, user)
    elif not request.user.is_authenticated:
        messages.error(request, "This link has been used or has expired. “evalconsole sign-in-link” prints a new one.")
    return redirect("home")
