from collections.abc import Iterator

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from apps.conversations.transcripts import Transcript
from apps.core.web.replies import reply_html
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import changed
from evalconsole.engine.redaction import PLACEHOLDER
from evalconsole.engine.schema.conversation import Turn

register = template.Library()


@register.filter
def marked(text: str) -> SafeString:
    """Escaped, with its placeholders highlighted."""
    return SafeString(PLACEHOLDER.sub(r'<mark class="masked">\g<0></mark>', escape(text)))


@register.filter
def marked_reply(text: str) -> SafeString:
    return reply_html(text, masked=PLACEHOLDER)


@register.filter
def pointing_at(text: str, placeholder: str) -> SafeString:
    """Escaped, with just this placeholder highlighted."""
    return SafeString(escape(text).replace(placeholder, marked(placeholder)))


@register.filter
def turns_of(transcript: Transcript) -> Iterator[tuple[Turn, JsonObject]]:
    """Each turn with the variables that were set before it."""
    current: JsonObject = {}
    for turn in transcript.turns:
        yield turn, changed(current, turn.variables)
        current = turn.variables_after
