from django import template
from django.conf import settings

from apps.accounts.permissions import may, rule_of

register = template.Library()


@register.simple_tag(takes_context=True)
def is_read_only(context: template.Context) -> bool:
    """Whether this page is a form that the reader may see but not save."""
    request = context["request"]
    rule = rule_of(request)
    return bool(rule and rule.is_form and may(request.user, rule, "GET") and not may(request.user, rule, "POST"))


@register.simple_tag
def sso_name() -> str:
    return settings.OIDC_NAME if settings.OIDC_ISSUER else ""
