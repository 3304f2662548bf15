"""The settings of single sign-on and of proxies, which `settings` takes from here."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

_ON_THIS_MACHINE = {("http", "localhost"), ("http", "127.0.0.1"), ("http", "::1")}  # elsewhere, TLS vouches for tokens


def oidc_text(env: Env, name: str, default: str = "") -> str:
    return str(env.str(f"EVALCONSOLE_OIDC_{name}", default="")).strip() or default


def oidc_role(env: Env) -> str:
    if (role := oidc_text(env, "ROLE", "viewer")) not in {"viewer", "editor", "admin"}:
        raise ImproperlyConfigured(f"EVALCONSOLE_OIDC_ROLE must be viewer, editor or admin, not “{role}”.")
    return role


def oidc_domains(env: Env) -> list[str]:
    return [domain.removeprefix("@") for domain in oidc_text(env, "DOMAINS").lower().replace(",", " ").split()]


def oidc_providers(env: Env) -> dict[str, Any]:
    issuer, client_id = oidc_text(env, "ISSUER").rstrip("/"), oidc_text(env, "CLIENT_ID")
    if not (issuer or client_id):
        return {}
    if not (issuer and client_id):
        raise ImproperlyConfigured("Single sign-on needs both EVALCONSOLE_OIDC_ISSUER and EVALCONSOLE_OIDC_CLIENT_ID.")
    address = urlsplit(issuer)
    if address.scheme != "https" and (address.scheme, address.hostname) not in _ON_THIS_MACHINE:
        raise ImproperlyConfigured("EVALCONSOLE_OIDC_ISSUER must start with https://, unless it is on this machine.")
    if re.fullmatch(r"/(common|organizations)/v2\.0", address.path):
        raise ImproperlyConfigured(
            "EVALCONSOLE_OIDC_ISSUER must name your own tenant: https://login.microsoftonline.com/TENANT-ID/v2.0."
        )
    scopes = ["openid", "profile", "email", *oidc_text(env, "SCOPES").replace(",", " ").split()]
    app = {
        "provider_id": "oidc",
        "client_id": client_id,
        "secret": oidc_text(env, "CLIENT_SECRET"),
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True, "scope": list(dict.fromkeys(scopes))},
    }
    return {"openid_connect": {"APPS": [app]}}


def proxy_count(env: Env, public_url: str) -> int:
    """The console speaks no TLS itself, so an https address means a proxy."""
    text = env.str("EVALCONSOLE_PROXIES", default="").strip() or ("1" if public_url.startswith("https:") else "0")
    if not text.isdecimal():
        raise ImproperlyConfigured(f"EVALCONSOLE_PROXIES must be a whole number, not “{text}”.")
    return int(text)
