"""Where the audit log hears of pages, sign-ins and commands. The API's part is `Operation.call`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.fallback import FallbackStorage
from django.http import HttpRequest, HttpResponseBase

from apps.accounts import audit
from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.accounts.permissions import rule_of
from apps.accounts.permitted.rules import Rank, Rule
from apps.core.errors import RefusedError

# By the name of the command's function.
COMMANDS = {
    "import_agent": "Imported an agent",
    "import_cases": "Imported test cases",
    "export": "Exported test cases or runs",
    "run": "Started a run",
    "token": "Created an API token",
    "sign_in_link": "Made a sign-in link",
}
# Routes such as `cases-delete` work on the rows that were ticked in a list.
_TICKED = {"cases": "case_id", "runs": "run_id", "conversations": "conversation_id"}


class AuditMiddleware:
    """Logs a page's write if it changed something, which a preview does not, or if the user's role forbade it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method in {"GET", "HEAD"}:
            return self.get_response(request)
        with audit.watching() as event:
            response = self.get_response(request)
        if (rule := _logged_rule(request)) and (who := getattr(request, "audited_user", None)):
            done = response.status_code < 400 and (event.wrote or rule.stores_nothing)
            if done or response.status_code == 403:
                audit.record(who, Origin.page(request), rule.action, **event.words, refused=not done)
        return response

    def process_view(self, request: HttpRequest, view: object, arguments: object, named: dict[str, Any]) -> None:
        if (event := audit.present()) and _logged_rule(request) and request.user.is_authenticated:
            request.audited_user = request.user.get_username()  # type: ignore[attr-defined]
            _name_subjects(event, request, named)


def _name_subjects(event: audit.AuditEvent, request: HttpRequest, named: dict[str, Any]) -> None:
    family = str(getattr(request.resolver_match, "url_name", "")).partition("-")[0]
    event.concerns_ids({"model_id": named.get("pk")} if family == "model" else named)
    if family in _TICKED:
        event.concerns_each(_TICKED[family], request.POST.getlist("id"))
    if "name" in named:  # of a tool, a variable, a sub-agent or a document
        event.subjects.append(f"“{named['name']}”")


def _logged_rule(request: HttpRequest) -> Rule | None:
    rule = rule_of(request)
    return rule if rule and rule.action and rule.to_write > Rank.STRANGER else None


class NotingStorage(FallbackStorage):
    """What a page tells its user, such as “3 test cases were deleted”, is the entry's details too."""

    def add(self, level: int, message: str, extra_tags: str | None = "") -> None:
        if level == messages.SUCCESS:
            audit.note(str(message))
        super().add(level, message, extra_tags)


def signed_in(request: HttpRequest, user: User, **_: object) -> None:
    if rule := rule_of(request):
        audit.record(user, Origin.page(request), rule.action, details=f"Role: {user.role}.")


def signed_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user:
        audit.record(user, Origin.page(request), "Signed out")


def sign_in_failed(credentials: Mapping[str, str], request: HttpRequest | None = None, **_: object) -> None:
    """Only a real account is named: people type their password into the wrong field."""
    person = User.objects.filter(username__iexact=credentials.get("username", "")).first()
    subject = f"Person “{person}”" if person else "An unknown username"
    audit.record(audit.STRANGER, Origin(Channel.PAGE, request), "Failed to sign in", subject=subject, refused=True)


@contextmanager
def command_logged(name: str, agent_name: str, refusal: type[Exception]) -> Iterator[None]:
    """Logged as it starts, since a run may take hours or be killed, and completed as it ends."""
    if name not in COMMANDS:
        yield
        return
    subjects, refused = [f"Agent “{agent_name}”"] if agent_name else [], False
    entry = audit.record(audit.OPERATOR, Origin(Channel.COMMAND), COMMANDS[name], subject="".join(subjects))
    with audit.watching() as event:
        event.subjects = subjects
        try:
            yield
        except (RefusedError, refusal):
            refused = True
            raise
        finally:
            audit.store(entry, **event.words, refused=refused)
