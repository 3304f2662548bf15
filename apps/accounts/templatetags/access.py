"""Lets every page leave out what its reader may not do, with no conditions in its template."""

from django import template
from django.conf import settings
from django.template import defaulttags
from django.template.base import Parser, Token
from django.utils.safestring import mark_safe

from apps.accounts.permissions import may, rule_of
from apps.accounts.permitted import ROUTES

register = template.Library()

MARK = "#forbidden"  # access.css hides the controls whose address has it


class MarkingUrlNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        address = super().render(context)
        user = getattr(getattr(context, "request", None), "user", None)
        if user is None or may(user, ROUTES.get(self.view_name.resolve(context)), "GET"):
            return address
        if not self.asvar:
            return mark_safe(address + MARK)  # Django has escaped it
        if context[self.asvar]:
            context[self.asvar] += MARK
        return ""


@register.tag
def url(parser: Parser, token: Token) -> MarkingUrlNode:
    """Django's own tag, which also marks the address of a route that the reader may not open."""
    node = defaulttags.url(parser, token)
    return MarkingUrlNode(node.view_name, node.args, node.kwargs, node.asvar)


@register.simple_tag(takes_context=True)
def is_read_only(context: template.Context) -> bool:
    """Whether this page is a form that the reader may see but not save."""
    request = context["request"]
    rule = rule_of(request)
    return bool(rule and rule.is_form and may(request.user, rule, "GET") and not may(request.user, rule, "POST"))


@register.simple_tag
def sso_name() -> str:
    return settings.OIDC_NAME if settings.OIDC_ISSUER else ""
