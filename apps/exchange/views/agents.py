from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.core.web.forms import refusals_on
from apps.core.web.http import go_to, render_form
from apps.exchange.agent_files import agent_file_import
from apps.exchange.files import refusal, size_problems
from apps.exchange.forms import AgentFileForm


def import_dialog(request: HttpRequest) -> HttpResponse:
    form = AgentFileForm(request.POST, request.FILES) if request.method == "POST" else AgentFileForm()
    context = {"form": form, "back": reverse("agents")}
    if form.is_valid():
        with refusals_on(form):
            file, only_valid = form.cleaned_data["file"], form.cleaned_data["only_valid"]
            if problems := size_problems([(file.name, file.size)]):
                raise refusal(problems)
            done = agent_file_import(data=file.read(), filename=file.name, user=user_of(request), only_valid=only_valid)
            said = f"“{done.agent}” was created." if done.is_new else f"The draft of “{done.agent}” was replaced."
            if done.cases is None:
                messages.success(request, said)
                return go_to(request, done.agent)
            return render_form(request, "exchange/app.html", context | {"done": done, "said": f"{said} {done.cases}"})
    return render_form(request, "agents/import.html", context)
