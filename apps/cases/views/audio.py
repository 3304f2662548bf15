"""A golden's recordings, and the preview of a persona's voice."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.agents.speech import uploaded_clip, voice_preview
from apps.cases.turn_recordings import turn_recording_save
from apps.core.web.forms import refusals_on
from apps.core.web.http import REFUSED, go_to, render_form
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.audio.config import FASTEST, SLOWEST, Noise, NoiseLevel, Voice


class RecordingForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    file = forms.FileField(
        label="Recording",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".wav,.mp3,.flac,.ogg,.opus"}),
        help_text=f"WAV, MP3, FLAC or Ogg, of at most {limits.RECORDING_SECONDS} seconds. An audio run plays it in "
        "place of a synthetic voice, and compares what is heard with the turn’s text.",
    )


class VoiceForm(forms.Form):
    voice = forms.CharField(
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"list": "voices", "placeholder": "The usual voice", "autocomplete": "off"}),
    )
    rate = forms.FloatField(label="Speaking rate", required=False, min_value=SLOWEST, max_value=FASTEST)
    noise = forms.ChoiceField(label="Background noise", required=False, choices=[(one, one.label) for one in Noise])
    noise_level = forms.ChoiceField(required=False, choices=[(one, one.capitalize()) for one in NoiseLevel])

    @staticmethod
    def initial_of(voice: Voice) -> dict[str, Any]:
        return {"voice": voice.name, **voice.model_dump(mode="json", exclude={"name"})}

    def chosen_voice(self) -> Voice:
        given = {name: self.cleaned_data[name] for name in ("rate", "noise", "noise_level") if self.cleaned_data[name]}
        return Voice(name=self.cleaned_data["voice"], **given)


def recording_dialog(request: HttpRequest, agent: Agent, case_id: int, number: int) -> HttpResponse:
    """A post with `remove` takes the recording away."""
    case = get_object_or_404(agent.cases, pk=case_id)
    form = RecordingForm(request.POST or None, request.FILES or None, initial={"revision": case.revision})
    form.fields["file"].required = "remove" not in request.POST
    if form.is_valid():
        with refusals_on(form):
            file, revision = form.cleaned_data["file"], form.cleaned_data["revision"]
            clip = uploaded_clip(file.read(limits.UPLOAD_BYTES + 1)) if file else None
            turn_recording_save(case=case, number=number, clip=clip, revision=revision, user=user_of(request))
            messages.success(request, f"The recording of turn {number} was {'saved' if clip else 'removed'}.")
            return go_to(request, case)
    context = {"agent": case.agent, "form": form, "number": number, "back": case.get_absolute_url()}
    return render_form(request, "cases/recording.html", context)


@require_POST
def preview(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = VoiceForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            return render(request, "cases/persona.html#preview", {"clip": voice_preview(form.chosen_voice())})
    problems = [f"{field.label}: {error}" for field in form for error in field.errors] + list(form.non_field_errors())
    return render(request, "cases/persona.html#preview", {"problem": " ".join(map(str, problems))}, status=REFUSED)
