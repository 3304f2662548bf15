"""Save as golden, and picking the conversation for it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.cases.forms import NewGoldenForm
from apps.cases.services import cases_create, free_name
from apps.conversations.goldens import dropped_images, golden_of, masked_values, replacement_problem
from apps.conversations.inputs import ImageField
from apps.conversations.models import StoredConversation
from apps.conversations.services import conversations_matching
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.redaction import PLACEHOLDER
from evalconsole.engine.redaction.inventing import invented
from evalconsole.engine.schema.cases import Golden

PICKER_ROWS = 20


class GoldenForm(NewGoldenForm):
    def __init__(self, *arguments: Any, row: StoredConversation, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._row = row
        self._masked = {value.placeholder.strip("[]"): value for value in masked_values(row)}
        self._images = {f"image_{at}_{index}": (at, index) for at, index in dropped_images(row)}
        for name, value in self._masked.items():
            self.fields[name] = forms.CharField(
                label=f"Replace {value.placeholder} with",
                initial=invented(value.placeholder, is_number=value.is_number),
                widget=forms.TextInput({"autocomplete": "off"}),
                error_messages={"required": "Enter a value to use in its place."},
            )
        for name, (at, _) in self._images.items():
            self.fields[name] = ImageField(label=f"An image in place of the one in turn {at + 1}")

    def replacement_fields(self) -> list[tuple[forms.BoundField, str, list[tuple[str, str]]]]:
        masked = [(self[name], value.placeholder, value.contexts) for name, value in self._masked.items()]
        return masked + [(self[name], "", []) for name in self._images]

    def clean(self) -> None:
        for name, value in self._masked.items():
            if (text := self.cleaned_data.get(name)) and (problem := replacement_problem(value, text)):
                self.add_error(name, problem)

    def golden(self) -> Golden:
        data = self.cleaned_data
        golden = golden_of(
            self._row,
            name=data["name"],
            replacements={value.placeholder: data[name] for name, value in self._masked.items()},
            images={place: data[name] for name, place in self._images.items()},
        )
        return golden.model_copy(update={"tags": data["tags"], "notes": data["notes"]})


def golden_dialog(request: HttpRequest, agent: Agent, conversation_id: int) -> HttpResponse:
    row = get_object_or_404(StoredConversation.objects.select_related("agent"), agent=agent, pk=conversation_id)
    agent = row.agent
    words = shorten(PLACEHOLDER.sub("…", row.opening_words), 60) or "Conversation"
    name = free_name(words, set(agent.cases.filter(name__startswith=words).values_list("name", flat=True)))
    form = GoldenForm(request.POST or None, request.FILES or None, row=row, initial={"name": name})
    if form.is_valid():
        with refusals_on(form):
            origin = "Saved from the simulator" if row.is_chat else "Saved from an uploaded conversation"
            [case] = cases_create(agent=agent, definitions=[form.golden()], user=user_of(request), origin=origin)
            messages.success(request, "The conversation was saved as a golden.")
            if "calibrate" in request.POST:
                return go_to(request, f"{reverse('calibrate', args=[agent.pk])}?id={case.pk}")
            return go_to(request, case)
    context = {"agent": agent, "form": form, "chat": row, "back": row.get_absolute_url()}
    return render_form(request, "conversations/golden.html", context)


def picker_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    rows = conversations_matching(agent, request.GET.get("q", "")).exclude(turn_count=0)
    context = {"agent": agent, "form": ConfirmForm(), "rows": rows[:PICKER_ROWS], "count": rows.count()}
    if request.headers.get("HX-Target") == "picker-rows":
        return render(request, "conversations/picker_rows.html", context)
    return render_form(request, "conversations/picker.html", context)
