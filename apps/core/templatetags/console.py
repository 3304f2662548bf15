"""Tags and filters that every template has."""

from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.core.web.replies import reply_html
from evalconsole.engine.common import values, wording
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.conversation import ToolCall, ToolResult, Turn
from evalconsole.engine.schema.verdicts import Check
from evalconsole.engine.text.rendering import quotes_of

register = template.Library()
register.filter("counted", counted)
register.simple_tag(static, name="static")

NOTHING = "--"


@register.simple_tag
@cache  # a list has hundreds
def icon(name: str, style: str = "") -> SafeString:
    return format_html(
        '<svg class="icon {}" aria-hidden="true"><use href="{}#{}"/></svg>', style, static("vendor/icons.svg"), name
    )


@register.filter
def json(value: Json, indent: int | None = None) -> str:
    return values.show(value, indent)


@register.simple_tag
def reply(text: str, checks: list[Check] | None = None) -> SafeString:
    """With the claims of `checks` marked."""
    return reply_html(text, quotes_of(checks or [], "actual"))


@register.filter
def pairs(mapping: object) -> list[tuple[object, object]]:
    """In a template, `.items` would find a user's key of that name first."""
    return list(mapping.items()) if isinstance(mapping, dict) else []


@register.filter
def entry(mapping: dict[object, object], key: object) -> object:
    return mapping.get(key, "")


@register.filter
def result_of(turn: Turn | None, call: ToolCall) -> ToolResult | None:
    return turn.result_of(call) if turn else None


@register.filter
def when(moment: datetime | None) -> str:
    """The page's script rewrites this in the reader's time zone."""
    if moment is None:
        return NOTHING
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), f"{moment:%d %b %Y, %H:%M} UTC")


@register.filter
def seconds(value: float | None) -> str:
    if not isinstance(value, int | float):
        return NOTHING
    if value < 0.001:
        return "<0.001 s"
    return f"{value:.{3 if value < 0.1 else 2 if value < 10 else 0}f} s"


@register.filter
def score(value: float | None, digits: int = 2) -> str:
    """Rounded down, so that a score just short of full never reads as full."""
    if not isinstance(value, int | float):
        return NOTHING
    return f"{int(value * 10**digits + 1e-9) / 10**digits:.{digits}f}"


@register.filter
def percent(share: float | None) -> str:
    return wording.percent(share) if isinstance(share, int | float) else NOTHING


@register.inclusion_tag("components/pager.html", takes_context=True)
def pager(context: template.Context, page: Page[Any], noun: str) -> dict[str, Any]:
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {"request": context["request"], "page": page, "numbers": numbers, "noun": noun}


@register.inclusion_tag("components/sortable_heading.html", takes_context=True)
def sortable(context: template.Context, key: str, label: str, style: str = "", hint: str = "") -> dict[str, Any]:
    request: HttpRequest = context["request"]
    order = {key: "ascending", f"-{key}": "descending"}.get(request.GET.get("sort", ""), "")
    following = f"-{key}" if order == "ascending" else key
    return {"request": request, "label": label, "order": order, "following": following, "style": style, "hint": hint}
