"""Deleting the conversations that are older than their agent's settings, or the operator, allow."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from apps.agents.models import Agent
from apps.conversations.services import conversations_lock
from apps.core.database import writing
from apps.history.configuring import history_settings_of
from apps.history.models import Score, Topic

log = logging.getLogger(__name__)

ROWS_PER_STEP = 200
PAUSE_SECONDS = 0.05  # between steps, for other writers to get their turn


def retention_of(agent: Agent) -> int | None:
    """In days: the shorter of the two."""
    return min(filter(None, [history_settings_of(agent).retention_days, settings.HISTORY_RETENTION_DAYS]), default=None)


def old_conversations_delete() -> None:
    """From when each was last stored, or an old log would be gone as soon as it arrived."""
    for agent in Agent.objects.only("pk"):
        count = 0
        while (days := retention_of(agent)) and (deleted := _delete_some(agent, days)):
            count += deleted
            time.sleep(PAUSE_SECONDS)
        with writing(lock=conversations_lock(agent.pk)):
            Topic.objects.filter(~Exists(Score.objects.filter(topic=OuterRef("pk"))), agent=agent).delete()
        if count:
            log.info("%s conversations of agent %s were older than %s days, and are deleted.", count, agent.pk, days)


def _delete_some(agent: Agent, days: int) -> int:
    old = agent.conversations.filter(updated_at__lt=timezone.now() - timedelta(days=days)).order_by()
    with writing(lock=conversations_lock(agent.pk)):
        ids = list(old.values_list("pk", flat=True)[:ROWS_PER_STEP])
        agent.conversations.filter(pk__in=ids).only("pk").delete()
    return len(ids)
