"""Chats that begin in the middle of a result's or an uploaded conversation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.accounts.views.sign_in import user_of
from apps.agents.models import Agent
from apps.conversations.chats import chat_from_history, sealed_masks
from apps.conversations.models import StoredConversation
from apps.core.web.http import go_to
from apps.runs.models import Result
from apps.runs.services.chats import chat_from_result
from evalconsole.engine.redaction import Masks


@require_POST
def from_result(request: HttpRequest, result_id: int, number: int) -> HttpResponse:
    result = get_object_or_404(Result.objects.select_related("run__agent", "run_case"), pk=result_id)
    run, (chat, masks) = result.run, chat_from_result(result=result, number=number, user=user_of(request))
    if (chat.version_name, chat.environment_name) != (run.version_name, run.environment_name):
        used = " in ".join(f"“{name}”" for name in (run.version_name, run.environment_name) if name)
        messages.warning(
            request, f"The run used {used}, which is gone or changed. This chat uses “{chat.version_name}”."
        )
    return _go_to_chat(request, chat, masks)


@require_POST
def from_history(request: HttpRequest, agent: Agent, conversation_id: int) -> HttpResponse:
    row = get_object_or_404(StoredConversation, agent=agent, pk=conversation_id)
    return _go_to_chat(request, *chat_from_history(conversation=row, user=user_of(request)))


def _go_to_chat(request: HttpRequest, chat: StoredConversation, masks: Masks) -> HttpResponse:
    sealed = sealed_masks(chat, masks)
    # A fragment reaches the page and no server or log. The page takes it out of the address at once.
    return go_to(request, reverse("chat", args=[chat.agent_id, chat.pk]) + (f"#masks={sealed}" if sealed else ""))
