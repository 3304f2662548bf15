from django import template

from apps.conversations.models import StoredConversation
from apps.runs.models import State
from apps.runs.templatetags.results import state_badge
from apps.runs.views.badges import OUTCOMES, Badge
from evalconsole.engine.analysis.history.scoring import is_doubt
from evalconsole.engine.schema.verdicts import Check, Status

register = template.Library()

_DOUBT = Badge("info", "Worth a look", icon="info-circle")


@register.simple_tag
def verdict_badge(conversation: StoredConversation) -> str:
    score = getattr(conversation, "score", None)
    if score and score.due_at:
        return state_badge(State.QUEUED)
    return state_badge(State.of(Status(conversation.status) if conversation.status else None))


@register.inclusion_tag("history/finding.html")
def finding(check: Check) -> dict[str, object]:
    return {"check": check, "look": _DOUBT if is_doubt(check) else OUTCOMES[check.outcome]}
