from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from apps.accounts.views.sign_in import user_of
from apps.agents.editing.fields import TYPES
from apps.agents.models import Agent
from apps.agents.speech import missing_speech
from apps.agents.targets import DRAFT_KEY, Target, target_choices
from apps.conversations.chats import Sending, chat_send, new_chat, sealed_masks, unsealed_masks
from apps.conversations.inputs import changed_variables, input_of, spoken_input, variable_rows
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import redaction_of
from apps.conversations.transcripts import is_dropped_image
from apps.core.errors import RefusedError
from apps.core.web.http import REFUSED, go_to, render_page
from evalconsole.engine.common import limits
from evalconsole.engine.connectors import capabilities_of
from evalconsole.engine.connectors.base import Capability
from evalconsole.engine.redaction import Masks, mentions
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.raw import RawExchange
from evalconsole.formats.parsing.images import MIME_TYPES


def new_chat_page(request: HttpRequest, agent: Agent) -> HttpResponse:
    key = request.GET.get("target", DRAFT_KEY)
    try:
        target = Target.of(agent, key)
    except RefusedError as refusal:
        if request.method == "POST":
            raise
        messages.warning(request, f"{refusal} This chat is with the draft.")
        return go_to(request, "simulator", agent.pk)
    return _chat_page(request, new_chat(target, key, user_of(request)))


def chat_page(request: HttpRequest, agent: Agent, chat_id: int) -> HttpResponse:
    chats = StoredConversation.objects.filter(source=Source.SIMULATOR).select_related("agent")
    return _chat_page(request, get_object_or_404(chats, agent=agent, pk=chat_id))


def _chat_page(request: HttpRequest, chat: StoredConversation) -> HttpResponse:
    masks, failure = unsealed_masks(chat, request.POST.get("masks", "")), ""
    raw: list[RawExchange] = []
    voice: list[Clip] = []
    if request.method == "POST":
        try:
            masks = chat_send(chat=chat, sending=_sending(request, chat), masks=masks, raw=raw, voice=voice)
        except RefusedError as refusal:
            failure = str(refusal)
    context = _context(chat, masks) | {"failure": failure, "voice": voice, "address": request.get_full_path()}
    context["raw"] = [] if context["redacting"] else raw  # nothing in it is masked
    if chat.pk:
        context["address"] = reverse("chat", args=[chat.agent_id, chat.pk])
    response = render_page(request, "conversations/simulator.html", context, "update")
    response.status_code = REFUSED if failure else 200
    response["Cache-Control"] = "no-store"
    return response


def _sending(request: HttpRequest, chat: StoredConversation) -> Sending:
    seen = request.POST.get("turns_seen", "")
    if recording := request.FILES.getlist("recording"):
        user_input = spoken_input(recording[0])
    else:
        user_input = input_of(request.POST, request.FILES.get("image"), chat.transcript.prepared.inputs)
    return Sending(
        user_input=user_input,
        variables=changed_variables(request.POST),
        tool_fakes="tool_fakes" in request.POST,
        turns_seen=int(seen) if seen.isdecimal() and len(seen) < 9 else -1,
    )


def _context(chat: StoredConversation, masks: Masks) -> dict[str, Any]:
    transcript = chat.transcript
    spec, starting, obstacle = chat.agent.draft, chat.agent.draft.defaults, ""
    try:
        setup = Target.of(chat.agent, chat.target_key).setup()
        spec, starting = setup.agent, setup.agent.defaults | setup.variables
    except RefusedError as refusal:
        obstacle = str(refusal)
    latest_changes = transcript.turns[-1].variable_changes if transcript.turns else {}
    return {
        "agent": chat.agent,
        "chat": chat,
        "targets": target_choices(chat.agent)[1:],
        "obstacle": obstacle,
        "hosted": spec.connector.type == "hosted",
        "can_fake": Capability.TOOL_FAKES in capabilities_of(spec),
        "variables": variable_rows(spec, transcript.variables_over(starting), latest_changes),
        "variable_types": TYPES,
        "image_types": ",".join(MIME_TYPES),
        "missing_speech": missing_speech(),
        "longest_recording": limits.RECORDING_SECONDS,
        "redacting": chat.redacted or redaction_of(chat.agent).chats,
        "masks": sealed_masks(chat, masks),
        "lost": [one for one in mentions(transcript) if one not in masks.values] if chat.redacted else [],
        "ready": _ready(chat),
    }


def _ready(chat: StoredConversation) -> dict[str, Any]:
    """What the message box starts with."""
    if not chat.transcript.prepared.inputs:
        return {}
    item = chat.transcript.prepared.inputs[0]
    if item.kind in {"text", "event", "dtmf"}:
        return {"kind": item.kind, "text": getattr(item, item.kind)}
    return {"kind": "image"} if is_dropped_image(item) else {"kind": "prepared", "item": item}
