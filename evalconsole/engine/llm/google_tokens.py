"""Access tokens for Google Cloud. google-auth is an optional extra, so it is imported only when a token is made."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from pydantic import SecretStr, TypeAdapter

from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.http.outbound import Endpoint, Outbound, StatusError
from evalconsole.engine.llm.text import json_object
from evalconsole.engine.schema import raw
from evalconsole.engine.schema.agents import Url

if TYPE_CHECKING:
    from google.auth.crypt import Signer

_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_QUOTA_HEADER = "x-goog-user-project"
_ASKED_SECONDS = 3600
_KEPT_SECONDS = 120  # a machine's own token may have only a few minutes left when it is handed out


@contextmanager
def _needing_google_auth() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise BlockedError(
            "Signing in to Google needs the google-auth package, which this console lacks. "
            "Ask its operator to install the extra: pip install 'evalconsole[google]'."
        ) from None


@dataclass(frozen=True)
class ServiceAccount:
    email: str
    token_url: str
    signer: "Signer" = field(repr=False)

    @classmethod
    def read(cls, text: str) -> "ServiceAccount":
        """Raises `ValueError`, with nothing of `text` in it, or `BlockedError` without google-auth."""
        with _needing_google_auth():
            from google.auth import crypt

        info = json_object(text) or {}
        try:
            signer = crypt.RSASigner.from_service_account_info(info)  # type: ignore[no-untyped-call]
            return cls(str(info["client_email"]), TypeAdapter(Url).validate_python(info["token_uri"]), signer)
        except (ValueError, KeyError, TypeError):
            raise ValueError("This is not a service account's key. Paste the whole JSON file from Google.") from None


@dataclass(frozen=True)
class Access:
    token: str = field(repr=False)
    quota_project: str | None = None  # Google's services refuse a person's credentials without one

    def added_to(self, endpoint: Endpoint) -> Endpoint:
        """A quota project that the endpoint names itself is kept."""
        headers = {name: value for name, value in endpoint.headers.items() if name.lower() != "authorization"}
        if self.quota_project and _QUOTA_HEADER not in map(str.lower, headers):
            headers[_QUOTA_HEADER] = self.quota_project
        headers["Authorization"] = f"Bearer {self.token}"
        return replace(endpoint, headers=headers, secrets=[*endpoint.secrets, self.token])


@dataclass
class _Kept:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    access: Access = Access("")
    good_until: float = 0


async def access_for(http: Outbound, needed_for: Endpoint, key: str | None) -> Access:
    """From a service account's key, or with `None` from the credentials of the machine that the console runs on."""
    kept = http.shared((_Kept, None if key is None else SecretStr(key)), _Kept)
    async with kept.lock:
        if time.monotonic() >= kept.good_until:
            if key is None:
                kept.access = await asyncio.to_thread(_machine_access, needed_for)
            else:
                kept.access = Access(await _account_token(http, needed_for, key))
            kept.good_until = time.monotonic() + _KEPT_SECONDS
        return kept.access


async def _account_token(http: Outbound, needed_for: Endpoint, key: str) -> str:
    """The key names the address that gives out tokens, so that request must obey the outbound rules too."""
    with _needing_google_auth():
        from google.auth import jwt

    try:
        account = ServiceAccount.read(key)
    except ValueError:
        raise BlockedError(f"{needed_for.name} has no usable service account key. Enter it again.") from None
    now = int(time.time())
    claims = {"iss": account.email, "scope": _SCOPE, "aud": account.token_url, "iat": now, "exp": now + _ASKED_SECONDS}
    assertion = jwt.encode(account.signer, claims).decode()  # type: ignore[no-untyped-call]
    endpoint = replace(
        needed_for,
        url=account.token_url,
        name=f"The sign-in service of {needed_for.name[0].lower()}{needed_for.name[1:]}",
        headers={"Content-Type": "application/x-www-form-urlencoded"},
        secrets=[assertion],
    )
    form = urlencode({"grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion": assertion})
    with raw.capturing():  # apart from the turn's exchanges, since the reply is a secret
        response = await http.request(endpoint, "POST", form.encode())
    if response.status in {400, 401, 403}:
        raise endpoint.refused(response.status, response.text)
    if response.status != 200:
        raise StatusError(endpoint, response.status, response.text)
    if not isinstance(token := (json_object(response.text) or {}).get("access_token"), str):
        raise endpoint.fault("sent no access token.")
    return token


def _machine_access(needed_for: Endpoint) -> Access:
    with _needing_google_auth():
        import google.auth
        from google.auth.exceptions import GoogleAuthError
        from google.auth.transport.requests import Request

    try:
        credentials, _ = google.auth.default(scopes=[_SCOPE])
        credentials.refresh(Request())  # type: ignore[no-untyped-call]
    except GoogleAuthError as error:
        raise BlockedError(
            f"{needed_for.name} is set to use this server's Google credentials, and none work. Give it a service "
            f"account's key, or set GOOGLE_APPLICATION_CREDENTIALS.{needed_for.quote(str(error))}"
        ) from None
    return Access(str(credentials.token), credentials.quota_project_id)
