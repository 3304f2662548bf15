"""An agent's reply, as every page shows it."""

from collections.abc import Sequence

import regex
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from evalconsole.engine.text.rendering import Quote, render

SHORT = 200  # characters
_RAW = '<details class="reply-raw"><summary>Raw text</summary><div dir="auto">{}</div></details>'


def reply_html(text: str, quotes: Sequence[Quote] = (), masked: "regex.Pattern[str] | None" = None) -> SafeString:
    rendered = render(text, quotes, masked)
    return format_html(
        '<div class="reply"><div class="reply-text" dir="auto">{}</div>{}</div>',
        mark_safe(rendered.html),
        "" if rendered.is_plain else format_html(_RAW, text),
    )


def is_short_and_plain(text: str) -> bool:
    return len(text) <= SHORT and render(text).is_plain
