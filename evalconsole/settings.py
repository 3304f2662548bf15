"""Django and Celery settings, from the environment variables of docs/configuration.md."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from environ import Env

from evalconsole import home, logs, sign_in_settings

django_stubs_ext.monkeypatch()
env = Env()


def _positive(name: str, default: int) -> int:
    text = env.str(name, default="").strip() or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 up, not “{text}”.")
    return int(text)


def _mail_server() -> dict[str, Any]:
    url = env.str("EMAIL_URL", default="").strip()
    try:
        parts = urlsplit(url)
        if url and not (parts.scheme in {"smtp", "smtp+tls", "smtp+ssl"} and parts.hostname and parts.port):
            raise ValueError
    except ValueError:
        raise ImproperlyConfigured(
            "EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://, and name a host and a port."
        ) from None
    return dict(Env.email_url_config(url)) if url else {}


def _one_of(name: str, default: str, *others: str) -> str:
    text: str = env.str(name, default="").strip().lower() or default
    if text not in {default, *others}:
        raise ImproperlyConfigured(f"{name} must be {', '.join(others)} or {default}, not “{text}”.")
    return text


def _retention_days(variable: str) -> int:
    text = env.str(variable, default="").strip() or "0"
    if not text.isdecimal() or int(text) > 36500:
        raise ImproperlyConfigured(f"{variable} must be a whole number up to 36500, not “{text}”.")
    return int(text)


def _public_url() -> str:
    url: str = env.str("EVALCONSOLE_URL", default="").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+])(:\d+)?", url):
        raise ImproperlyConfigured("EVALCONSOLE_URL must be an address like https://evals.example.com, with no path.")
    return url


HOME = home.data_folder()
PUBLIC_URL = _public_url()
REDIS_URL = env.str("REDIS_URL", default="")
LEASE_SECONDS = _positive("EVALCONSOLE_LEASE_SECONDS", 60)
RETENTION_DAYS = _retention_days("EVALCONSOLE_RETENTION_DAYS")  # 0: for ever
HISTORY_RETENTION_DAYS = _retention_days("EVALCONSOLE_HISTORY_RETENTION_DAYS")
OUTBOUND_HOSTS: list[str] = env.list("EVALCONSOLE_OUTBOUND_HOSTS", default=[])
JUDGE_FOLDER = Path(_folder).expanduser() if (_folder := env.str("EVALCONSOLE_JUDGE_FOLDER", default="")) else None
JUDGE_CACHE = home.private(HOME / "judge-cache.sqlite3")
LOCAL_MODEL = _one_of("EVALCONSOLE_LOCAL_MODEL", "on", "off") == "on"
DEFAULT_MODEL = env.str("EVALCONSOLE_MODEL", default="")
DEFAULT_MODEL_URL = env.str("EVALCONSOLE_MODEL_URL", default="")
DEFAULT_MODEL_KEY = env.str("EVALCONSOLE_MODEL_KEY", default="")
DEFAULT_MODEL_CONCURRENCY = _positive("EVALCONSOLE_MODEL_CONCURRENCY", 16)
SPEECH_SERVER = {
    name: env.str(f"EVALCONSOLE_SPEECH_{name.upper()}", default="").strip()
    for name in ("url", "key", "recognition_model", "synthesis_model", "user_voice", "agent_voice")
}

_MAIL = _mail_server()
EMAIL_HOST: str = _MAIL.get("EMAIL_HOST", "")  # empty: the console cannot send e-mail
EMAIL_PORT = _MAIL.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _MAIL.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _MAIL.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _MAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EVALCONSOLE_MAIL_FROM", default="").strip() or "evalconsole@localhost"

SECRET_KEY = env.str("EVALCONSOLE_SECRET_KEY", default="") or home.secret_key()
DEBUG = env.bool("EVALCONSOLE_DEBUG", default=False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_COOKIE_NAME = "evalconsole_session"
CSRF_COOKIE_NAME = "evalconsole_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "media-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "drf_spectacular_sidecar",
    "template_partials",
    "apps.core",
    "apps.accounts",
    "apps.agents",
    "apps.conversations",
    "apps.cases",
    "apps.runs",
    "apps.history",
    "apps.exchange",
    "apps.insights",
    "apps.automation",
    "apps.operations",
    "apps.api",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "apps.operations.middleware.log_requests",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "apps.accounts.audit_sources.AuditMiddleware",
    "apps.agents.middleware.AccessMiddleware",
    "apps.core.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "evalconsole.urls"
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel holds templates and static files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "apps.agents.middleware.navigation",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "apps.core.templatetags.console",
                "apps.accounts.templatetags.access",
            ],
        },
    }
]
FORM_RENDERER = "apps.core.web.forms.Renderer"
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000  # a document's text is posted with its form
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a tool with many canned answers posts several for each
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
MEDIA_ROOT = home.private(HOME / "files", is_folder=True)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "apps.accounts.sign_in.adapters.AccountAdapter"
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if PUBLIC_URL.startswith("https:") else "http"
ACCOUNT_RATE_LIMITS = {"login": "30/m/ip", "login_failed": "10/m/ip,5/5m/key", "reset_password": "10/m/ip,3/15m/key"}
ALLAUTH_TRUSTED_PROXY_COUNT = sign_in_settings.proxy_count(env, PUBLIC_URL)
PASSWORD_RESET_TIMEOUT = 24 * 3600
# It holds the rate limits, which must be common to all processes and outlast a wiped Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
OIDC_ISSUER = sign_in_settings.oidc_text(env, "ISSUER").rstrip("/")
OIDC_NAME = sign_in_settings.oidc_text(env, "NAME", "SSO")
OIDC_DOMAINS = sign_in_settings.oidc_domains(env)
OIDC_GROUPS_CLAIM = sign_in_settings.oidc_text(env, "GROUPS_CLAIM", "groups")
OIDC_ROLE = sign_in_settings.oidc_role(env)
SOCIALACCOUNT_PROVIDERS = sign_in_settings.oidc_providers(env)
SOCIALACCOUNT_ADAPTER = "apps.accounts.sign_in.adapters.SsoAdapter"
SOCIALACCOUNT_LOGIN_ON_GET = True  # the content security policy lets no form lead to another site

REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "apps.api.openapi.OperationSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "evalconsole",
    "DESCRIPTION": "Send an API token as `Authorization: Bearer …`. In this viewer, *Try it out* acts as you.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "AUTHENTICATION_WHITELIST": ["apps.api.rest.BearerAuthentication"],
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
}


def _database() -> dict[str, Any]:
    url = env.str("DATABASE_URL", default="")
    embedded = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "db.sqlite3"}
    database: dict[str, Any] = Env.db_url_config(url) if url else embedded
    options = database.setdefault("OPTIONS", {})
    if database.get("ENGINE") == "django.db.backends.sqlite3":
        if Path(database["NAME"]).parent.is_dir() and database["NAME"] != ":memory:":
            home.private(Path(database["NAME"]))
        database["CONN_MAX_AGE"] = None
        options["timeout"] = 30
        options["transaction_mode"] = "IMMEDIATE"
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
    elif database.get("ENGINE") == "django.db.backends.postgresql":
        database["ENGINE"] = "apps.core.postgresql"
        # The pool doubles its pauses until `reconnect_timeout`, so a long one would outlast the outage.
        options["pool"] = {"min_size": 1, "max_size": 24, "timeout": 15, "reconnect_timeout": 15}
        # Without this, one frozen worker would hold the queue's lock and stall the rest.
        options.setdefault("options", f"-c idle_in_transaction_session_timeout={max(LEASE_SECONDS // 2, 10)}s")
    else:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    return database


DATABASES = {"default": _database()}

# The database is the queue; a Celery message only wakes a worker, so losing one loses nothing.
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 2, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_ROUTES = {"runs.*": {"queue": "runs"}, "jobs.*": {"queue": "jobs"}}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0

LOG_FORMAT = _one_of("EVALCONSOLE_LOG_FORMAT", "text", "json")
_LOG_LEVEL = _one_of("EVALCONSOLE_LOG_LEVEL", "warning", "debug", "info", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"text": {"()": logs.TextLines}, "json": {"()": logs.JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "level": _LOG_LEVEL}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},  # below that, libraries log whole requests
    "loggers": {
        "apps": {"level": _LOG_LEVEL},
        "evalconsole": {"level": _LOG_LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
logs.hide(
    SECRET_KEY,
    EMAIL_HOST_PASSWORD,
    str(DATABASES["default"].get("PASSWORD", "")),
    *(value for name, value in env.ENVIRON.items() if name.endswith(("_KEY", "PASSWORD", "_SECRET", "_TOKEN"))),
)
