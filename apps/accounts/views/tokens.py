from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from apps.accounts.tokens import api_token_create, api_token_revoke
from apps.accounts.views.sign_in import user_of
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import REFUSED, go_to, render_form
from evalconsole.engine.common.base import MAX_NAME_LENGTH


class TokenForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="What will use it, such as “GitHub Actions”.")


@never_cache
def token_page(request: HttpRequest) -> HttpResponse:
    """A new token is in this one response, and so in no session or message."""
    user, token = user_of(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            token = api_token_create(user=user, name=form.cleaned_data["name"])
            form = TokenForm()
    context = {"form": form, "token": token, "tokens": user.api_tokens.all()}
    return render(request, "account/tokens.html", context, status=REFUSED if form.errors else 200)


def revoke_dialog(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).api_tokens, pk=token_id)
    if request.method == "POST":
        api_token_revoke(token=token)
        messages.success(request, f"“{token}” was revoked.")
        return go_to(request, "tokens")
    context = {"form": ConfirmForm(), "token": token, "back": reverse("tokens")}
    return render_form(request, "account/token_revoke.html", context)
