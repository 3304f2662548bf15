from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from apps.accounts.models import User
from apps.accounts.services import sign_in_token_redeem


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
