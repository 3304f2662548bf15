"""The REST API of a team's server, with every failure as a refusal that names its cause."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import httpx2

from evalconsole.cli.backends.base import Backend, Progress
from evalconsole.cli.base import Crash, Refusal, copy_to
from evalconsole.cli.sources import read_sources

PATIENCE = 120  # seconds for which polling outlasts a server's restart
_TIMEOUT = httpx2.Timeout(900, connect=15)  # a large import is stored within its request
_GATEWAY_ERRORS = {502, 503, 504}


class UnreachableError(Refusal):
    pass


class Server(Backend):
    def __init__(self, url: str, token: str | None) -> None:
        self.url = url.rstrip("/")
        token = (token or "").strip()
        if not _is_web_address(self.url):
            raise Refusal("--url takes the console's address, such as https://evals.example.com.")
        if not (token and token.isascii() and token.isprintable()):
            raise Refusal("--url needs an API token, in EVALCONSOLE_TOKEN or --token. The page API tokens makes one.")
        headers = {"Authorization": f"Bearer {token}"}
        self._web = httpx2.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=_TIMEOUT)

    def get(self, path: str, **query: Any) -> Any:
        return self._json(self._send("GET", path, params=query))

    def post(self, path: str, **body: Any) -> Any:
        return self._json(self._send("POST", path, json=body or None))

    def upload(self, path: str, field: str, sources: Sequence[str], progress: Progress, **body: Any) -> Any:
        def refuse(source: str) -> NoReturn:
            raise Refusal(f"With --url, only local files and folders can be imported. Download {source} first.")

        files = [(field, file) for file in read_sources(sources, refuse)]
        data = {name: value for name, value in body.items() if value is not None}
        return self._json(self._send("POST", path, data=data, files=files))

    def poll(self, path: str, **query: Any) -> Any:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self.get(path, **query)
            except UnreachableError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(1)

    def download(self, path: str, target: Path) -> None:
        with tempfile.TemporaryFile() as file:
            try:
                with self._web.stream("GET", path) as response:
                    if not response.is_success:
                        response.read()
                        self._check(response)
                    file.writelines(response.iter_bytes())
            except httpx2.HTTPError as error:
                raise self._unreachable(error) from None
            copy_to(target, file)

    def _send(self, method: str, path: str, **options: Any) -> httpx2.Response:
        try:
            response = self._web.request(method, path, **options)
        except httpx2.HTTPError as error:
            raise self._unreachable(error) from None
        self._check(response)
        return response

    def _check(self, response: httpx2.Response) -> None:
        if response.is_success:
            return
        if response.status_code in _GATEWAY_ERRORS:
            raise self._unreachable(f"status {response.status_code}")
        if response.is_redirect:  # not followed, since the token is meant for this address only
            raise Refusal(f"{self.url} redirects to {response.headers.get('Location')}. Give --url the final address.")
        if response.status_code == 401:
            raise Refusal(f"{self.url} does not accept this token. It may have been revoked.")
        try:
            raise (Crash if response.is_server_error else Refusal)(response.json()["error"]["message"])
        except (ValueError, LookupError, TypeError):
            raise self._no_console(response) from None

    def _json(self, response: httpx2.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise self._no_console(response) from None

    def _no_console(self, response: httpx2.Response) -> Refusal:
        return Refusal(
            f"{self.url} did not answer as an evalconsole server does (status {response.status_code}). "
            "Check --url, and that the server's EVALCONSOLE_URL names this host."
        )

    def _unreachable(self, cause: object) -> UnreachableError:
        return UnreachableError(f"{self.url} cannot be reached ({str(cause) or type(cause).__name__}).")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        httpx2.URL(url)
    except (ValueError, httpx2.InvalidURL):
        return False
    return parts.scheme in {"http", "https"} and bool(parts.hostname) and not (parts.username or parts.query)
