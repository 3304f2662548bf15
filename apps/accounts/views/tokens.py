from django import forms
from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from apps.accounts.models import ApiToken, User
from apps.accounts.tokens import api_token_create, api_token_revoke
from apps.accounts.views.sign_in import user_of
from apps.agents.access.checking import agents_for
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import REFUSED, go_to, render_form
from evalconsole.engine.common.base import MAX_NAME_LENGTH

SCOPES = [
    (ApiToken.Scope.READ, "Read and export"),
    (ApiToken.Scope.RUN, "Also start and stop runs, as CI does"),
    (ApiToken.Scope.FULL, "Do all that you can"),
]


class TokenForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="What will use it, such as “GitHub Actions”.")
    scope = forms.ChoiceField(
        label="It may", choices=SCOPES, initial=ApiToken.Scope.FULL, widget=forms.RadioSelect, required=False
    )
    is_limited = forms.BooleanField(label="Only for some agents", required=False)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.fields["agents"] = forms.ModelMultipleChoiceField(
            agents_for(user).only("name"), required=False, widget=forms.CheckboxSelectMultiple
        )

    def clean_agents(self) -> object:
        if not self.cleaned_data.get("is_limited"):
            return None
        if not self.cleaned_data["agents"]:
            raise forms.ValidationError("Choose at least one agent.")
        return self.cleaned_data["agents"]


@never_cache
def token_page(request: HttpRequest) -> HttpResponse:
    """A new token is in this one response, and so in no session or message."""
    user, token = user_of(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid():
        with refusals_on(form):
            name, scope, agents = (form.cleaned_data[field] for field in ("name", "scope", "agents"))
            token = api_token_create(user=user, name=name, scope=scope or ApiToken.Scope.FULL, agents=agents)
            form = TokenForm(None, user)
    tokens = user.api_tokens.prefetch_related(Prefetch("agents", agents_for(user).only("name")))
    context = {"form": form, "token": token, "tokens": tokens}
    return render(request, "account/tokens.html", context, status=REFUSED if form.errors else 200)


def revoke_dialog(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).api_tokens, pk=token_id)
    if request.method == "POST":
        api_token_revoke(token=token)
        messages.success(request, f"“{token}” was revoked.")
        return go_to(request, "tokens")
    context = {"form": ConfirmForm(), "token": token, "back": reverse("tokens")}
    return render_form(request, "account/token_revoke.html", context)
