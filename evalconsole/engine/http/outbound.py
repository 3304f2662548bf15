"""The one client through which every request leaves the console."""

import asyncio
import codecs
import json
import random
import socket
import time
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import aiohttp
from aiohttp.abc import ResolveResult
from cachetools import TTLCache
from yarl import URL

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MASK, Json
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.http.addresses import REFUSAL, guarded_socket, is_allowed, names_link_local
from evalconsole.engine.http.network import Proxies, ProxySettingError, trusted_certificates
from evalconsole.engine.http.rate_limits import OVERLOADED, quota_is_exhausted, requested_wait
from evalconsole.engine.schema import raw

T = TypeVar("T")

# Gets each piece of a 2xx reply, with the seconds since the request. Returns whether that closed the stream.
Listener = Callable[[bytes, float], bool]

RATE_LIMIT_ATTEMPTS = 8
LONGEST_WAIT = 120  # seconds; a server that asks for more pauses the run
_SHORTEST_WAIT = 0.05
_IDLE_SECONDS = 1.5  # less than common servers allow, since a request sent as they hang up cannot be sent again
_LINGER_SECONDS = 1  # for a stream to end after its closing event, so that its connection can be used again
_LOOK_UP_SECONDS = 3  # behind a proxy, a look-up of an outside name may never be answered
_PUBLIC_HEADERS = {"Accept", "Content-Type"}
_PROXY_SIGN_IN = 407
_FORBIDDEN_CHARACTERS = "was not called: its address or a header holds characters that HTTP forbids."
_SHORTEST_SECRET = 4  # masking a header value such as `1` would only garble the message


class _Resolver(aiohttp.ThreadedResolver):
    """On threads of its own, since waiting behind a slow pattern or a long reply would time agents out."""

    _threads = ThreadPoolExecutor(8, thread_name_prefix="resolver")

    async def resolve(self, *arguments: Any, **options: Any) -> list[ResolveResult]:
        async def look_up() -> list[ResolveResult]:
            return await aiohttp.ThreadedResolver().resolve(*arguments, **options)

        return await asyncio.get_running_loop().run_in_executor(self._threads, lambda: asyncio.run(look_up()))


@dataclass(frozen=True)
class Endpoint:
    """Whom to call, and whom to name when that fails."""

    url: str
    name: str  # begins a sentence: "The agent"
    party: Party
    timeout: float
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    secrets: Sequence[str] = field(default=(), repr=False)
    sign: Callable[[bytes], Mapping[str, str]] | None = None  # more headers, made anew for each attempt
    limited_as: str = ""  # endpoints with the same value wait out a rate limit together; by default, the address
    repeatable: bool = False  # a call has no effects, so an overload is waited out like a rate limit

    def mask(self, text: str) -> str:
        tokens = {token for secret in self.secrets for token in (secret, *secret.split()[-1:])}  # "Bearer <token>"
        escaped = {json.dumps(token)[1:-1] for token in tokens}
        spellings = tokens | escaped | {token.replace("/", "\\/") for token in escaped}
        for spelling in sorted(spellings, key=len, reverse=True):
            if len(spelling) >= _SHORTEST_SECRET:
                text = text.replace(spelling, MASK)
        return text

    def quote(self, text: str) -> str:
        """The start of what the other side said, to end a message with."""
        return f" It said: {shorten(self.mask(text), 300)}" if text.strip() else ""

    def fault(self, what_happened: str) -> FaultError:
        return FaultError(self.party, f"{self.name} {what_happened}")

    def refused(self, status: int, said: str) -> BlockedError:
        return BlockedError(
            f"{self.name} refused the console's credentials (HTTP {status}). "
            f"Correct its key or headers, then resume.{self.quote(said)}"
        )

    def out_of_quota(self, said: str) -> BlockedError:
        return BlockedError(f"{self.name} has used up its quota. Raise the quota, then resume.{self.quote(said)}")


@dataclass(frozen=True)
class Reply:
    value: Json
    seconds: float  # of the attempt that was answered, without any wait before it


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]  # names in any case
    body: bytes
    seconds: float

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")


class StatusError(FaultError):
    """An answer other than 2xx, for callers that know what some of them mean."""

    def __init__(self, endpoint: Endpoint, status: int, body: str) -> None:
        hint = " Redirects are not followed: give the final address." if 300 <= status < 400 else ""
        super().__init__(endpoint.party, f"{endpoint.name} answered with HTTP {status}.{hint}{endpoint.quote(body)}")
        self.status = status
        self.body = body


class Outbound:
    def __init__(self, allowed_hosts: Sequence[str] = (), *, patient: bool = True) -> None:
        """Without `patient`, for someone who is testing a connection, a rate limit raises like any other status."""
        self._patient = patient
        self._allowed_hosts = tuple(allowed_hosts)
        self._paused_until: dict[str, float] = {}
        self._answered: Counter[str] = Counter()
        self._shared: dict[Hashable, Any] = {}
        self._proxies = Proxies()
        self._look_ups: TTLCache[str, asyncio.Task[bool]] = TTLCache(maxsize=1000, ttl=60)

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                resolver=_Resolver(), limit=0, keepalive_timeout=_IDLE_SECONDS, socket_factory=guarded_socket
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            headers={"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "evalconsole"},
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        for look_up in self._look_ups.values():
            look_up.cancel()
        await self._session.close()

    def slots(self, key: Hashable, count: int) -> asyncio.Semaphore:
        """A limit on calls at once, shared by all who ask for it under the same key."""
        return self.shared((key, count), lambda: asyncio.Semaphore(count))

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for this client, and so for one event loop."""
        if key not in self._shared:
            self._shared[key] = make()
        made: T = self._shared[key]
        return made

    async def post(self, endpoint: Endpoint, payload: Json) -> Reply:
        """Send JSON and read JSON. Only a request that was turned away for now is sent again."""
        response = await self.insist(endpoint, "POST", json.dumps(payload).encode())
        return Reply(json_of(endpoint, response.body), response.seconds)

    async def insist(
        self, endpoint: Endpoint, method: str, body: bytes | None = None, listen: Listener | None = None
    ) -> Response:
        """A 2xx answer. Rate limits are waited out, and every other answer raises."""
        limited = endpoint.limited_as or endpoint.url
        attempt, answered = 0, self._answered[limited]
        while attempt < RATE_LIMIT_ATTEMPTS:
            await self._wait_out_pause(limited)
            response = await self.request(endpoint, method, body, listen)
            if 200 <= response.status < 300:
                self._answered[limited] += 1
                return response
            if self._answered[limited] > answered:  # other calls get through, so this one was only unlucky
                attempt, answered = 0, self._answered[limited]
            wait = _wait_after(endpoint, response, self._patient)
            until = time.monotonic() + (min(0.5 * 2**attempt, 30) if wait is None else max(wait, _SHORTEST_WAIT))
            self._paused_until[limited] = max(until, self._paused_until.get(limited, 0))
            attempt += 1
        raise BlockedError(
            f"{endpoint.name} has turned every call away (HTTP {response.status}) for {RATE_LIMIT_ATTEMPTS} attempts "
            f"in a row. Check its limits, then resume.{endpoint.quote(response.text)}"
        )

    async def _wait_out_pause(self, url: str) -> None:
        remaining = self._paused_until.get(url, 0) - time.monotonic()
        if remaining > 0:
            await asyncio.sleep(remaining * random.uniform(1, 1.25))

    async def request(
        self, endpoint: Endpoint, method: str, body: bytes | None = None, listen: Listener | None = None
    ) -> Response:
        """One attempt, and its answer whatever the status. Raises `FaultError` only if there is no answer."""
        proxy = await self._route(endpoint)
        headers = {**endpoint.headers, **(endpoint.sign(body or b"") if endpoint.sign else {})}
        tls = trusted_certificates() if proxy or endpoint.url.lower().startswith("https:") else True
        arriving = _Arriving(endpoint, listen)
        try:
            async with (
                asyncio.timeout(endpoint.timeout),
                self._session.request(
                    method, endpoint.url, data=body, headers=headers, allow_redirects=False, proxy=proxy, ssl=tls
                ) as sent,
            ):
                if proxy and sent.status == _PROXY_SIGN_IN:
                    raise endpoint.fault(_refused_by(proxy, sent.status))
                return await arriving.read(sent)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise endpoint.fault(_what_happened(error, endpoint, proxy)) from None
        finally:
            if raw.is_capturing():
                raw.keep(arriving.as_raw(method, headers, body or b""), endpoint.mask)

    async def _route(self, endpoint: Endpoint) -> URL | None:
        """The proxy to call it through, if any. The rules are for the host that is called, whichever way."""
        host = urlsplit(endpoint.url).hostname or ""
        if not is_allowed(host, self._allowed_hosts):
            raise endpoint.fault(
                f"was not called: {host} is not an allowed host. Ask the console's operator to add it."
            )
        try:
            proxy = self._proxies.for_address(endpoint.url)
        except ProxySettingError as error:
            raise endpoint.fault(f"was not called: {error}. Ask the console's operator to correct it.") from None
        except ValueError:
            raise endpoint.fault(_FORBIDDEN_CHARACTERS) from None
        if proxy:  # then the guarded socket sees only the proxy's address
            name = URL(endpoint.url).raw_host or ""
            if (look_up := self._look_ups.get(name)) is None:
                look_up = self._look_ups[name] = asyncio.create_task(_leads_to_link_local(name))
            if await asyncio.shield(look_up):
                raise endpoint.fault(f"was not called: {REFUSAL}.")
        return proxy


async def _leads_to_link_local(host: str) -> bool:
    """A name that only the proxy can resolve is left to it."""
    if names_link_local(host):
        return True
    try:
        found = await asyncio.wait_for(_Resolver().resolve(host, family=socket.AF_UNSPEC), _LOOK_UP_SECONDS)
    except (OSError, ValueError):
        return False
    return any(names_link_local(one["host"]) for one in found)


class _Arriving:
    """A reply, as far as it has come."""

    def __init__(self, endpoint: Endpoint, listen: Listener | None) -> None:
        self._endpoint, self._listen = endpoint, listen
        self._started = time.perf_counter()
        self._status: int | None = None
        self._content = bytearray()

    @property
    def _seconds(self) -> float:
        return time.perf_counter() - self._started

    async def read(self, sent: aiohttp.ClientResponse) -> Response:
        self._status = sent.status
        listen = self._listen if 200 <= sent.status < 300 else None
        async for piece in sent.content.iter_any():
            self._content += piece
            if len(self._content) > limits.REPLY_BYTES:
                megabytes = limits.REPLY_BYTES // limits.MEGABYTE
                raise self._endpoint.fault(f"sent a reply over the limit of {megabytes} MB.")
            if listen and listen(piece, self._seconds):
                with suppress(TimeoutError, aiohttp.ClientError):
                    await asyncio.wait_for(sent.content.wait_eof(), _LINGER_SECONDS)
                break
        return Response(sent.status, sent.headers, bytes(self._content), self._seconds)

    def as_raw(self, method: str, headers: Mapping[str, str], body: bytes) -> raw.RawExchange:
        return raw.RawExchange(
            method=method,
            url=self._endpoint.url,
            request_headers={name: value if name in _PUBLIC_HEADERS else MASK for name, value in headers.items()},
            request=body.decode(errors="replace"),
            status=self._status,
            reply=self._content.decode(errors="replace"),
            seconds=self._seconds,
        )


def json_of(endpoint: Endpoint, content: bytes) -> Json:
    if not content.strip():
        raise endpoint.fault("sent an empty reply where JSON was expected.")
    try:
        return parse_json(content.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        said = endpoint.quote(content.decode(errors="replace"))
        raise endpoint.fault(f"sent a reply that is not valid JSON ({error}).{said}") from None


def _wait_after(endpoint: Endpoint, response: Response, patient: bool) -> float | None:
    """The wait that a rate limit asks for, if it names one. Raises for every other refusal."""
    status, body, retry_after = response.status, response.text, response.headers.get("Retry-After")
    if quota_is_exhausted(status, body, retry_after):
        raise endpoint.out_of_quota(body)
    if status in {401, 403}:
        raise endpoint.refused(status, body)
    wait = requested_wait(retry_after, body)
    overloaded = endpoint.repeatable and (status == OVERLOADED or (status >= 500 and wait is not None))
    if not (patient and (status == 429 or overloaded)):
        raise StatusError(endpoint, status, body)
    if wait is not None and wait > LONGEST_WAIT:
        raise BlockedError(
            f"{endpoint.name} takes no calls for the next {wait / 60:.0f} minutes (HTTP {status}). "
            f"Resume after that.{endpoint.quote(body)}"
        )
    return wait


def _what_happened(error: Exception, endpoint: Endpoint, proxy: URL | None) -> str:
    if isinstance(error, TimeoutError):
        return f"timed out: no full answer within the time limit of {endpoint.timeout:g} s."
    if isinstance(error, aiohttp.ClientConnectorError):
        if proxy and (error.host, error.port) == (proxy.raw_host, proxy.port):
            return f"was not called: the proxy could not be reached at {error.host}:{error.port}: {_cause(error)}."
        return f"could not be reached at {error.host}:{error.port}: {_cause(error)}."
    if proxy and isinstance(error, aiohttp.ClientHttpProxyError):
        return _refused_by(proxy, error.status)
    if isinstance(error, ValueError):
        return _FORBIDDEN_CHARACTERS
    if isinstance(error, aiohttp.ClientResponseError):
        return "sent something that is not HTTP. Check its address and port."
    return "closed the connection before its answer was complete."


def _refused_by(proxy: URL, status: int) -> str:
    way_out = (
        "Ask the console's operator to check the name and password in the proxy's address."
        if status == _PROXY_SIGN_IN
        else "If it is inside your network, ask the console's operator to add it to NO_PROXY."
    )
    return f"could not be reached: the proxy at {proxy.host}:{proxy.port} answered with HTTP {status}. {way_out}"


def _cause(error: aiohttp.ClientConnectorError) -> str:
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "no host has that name"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = getattr(error.certificate_error, "verify_message", error.certificate_error)
        return (
            f"its certificate is not trusted ({cause}). "
            "If your company signed it, add that authority to the system's trust store, or name it in SSL_CERT_FILE"
        )
    if isinstance(error, aiohttp.ClientSSLError):
        return "no secure connection could be made. Check whether the address should start with http://"
    if isinstance(error.os_error, ConnectionRefusedError):
        return "the connection was refused. Check that it is running"
    return error.os_error.strerror or str(error.os_error)
