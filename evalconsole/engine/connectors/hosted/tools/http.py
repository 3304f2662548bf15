"""A tool that is an HTTP request."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from urllib.parse import quote, urlencode, urlsplit

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.connectors.hosted.tools.answers import Answer, failure
from evalconsole.engine.connectors.hosted.tools.endpoints import endpoint_of, read_result
from evalconsole.engine.http.outbound import Outbound, Response
from evalconsole.engine.schema.agents import HttpAction
from evalconsole.engine.schema.matchers import as_text

_PLACEHOLDER = re.compile(r"\{([^{}/&]+)\}")
_IN_HOST = "a placeholder can stand in the path or the query of its address, but not in the host"
_LONGEST_ERROR = 2000


class _ArgumentError(Exception):
    pass


def address_problems(action: HttpAction, parameters: JsonObject) -> Iterator[str]:
    parts, declared = urlsplit(action.url), parameters.get("properties")
    if "{" in parts.netloc:
        yield _IN_HOST
    for name in dict.fromkeys(_PLACEHOLDER.findall(f"{parts.path}?{parts.query}")):
        if not isinstance(declared, dict) or name not in declared:
            yield f"its address has {{{name}}}, which is not one of its parameters"


async def call_http_tool(name: str, action: HttpAction, args: JsonObject, http: Outbound, timeout: float) -> Answer:  # noqa: ASYNC109
    endpoint = endpoint_of(action, f"The server of the tool “{name}”", timeout)
    if "{" in urlsplit(action.url).netloc:
        raise endpoint.fault(f"was not called: {_IN_HOST}.")
    try:
        url, body = _request(action, args)
    except _ArgumentError as error:
        return failure(f"The tool was not run, because {error}.")
    response = await http.request(replace(endpoint, url=url), action.method, body)
    text = _text(response)
    if 200 <= response.status < 300:
        result: Json = read_result(endpoint, text) if text.strip() else {"status": response.status}
        return Answer(result, seconds=response.seconds)
    said = read_result(endpoint, shorten(endpoint.mask(text), _LONGEST_ERROR))
    return failure(f"The tool answered with HTTP {response.status}.", response.seconds, body=said)


def _request(action: HttpAction, args: JsonObject) -> tuple[str, bytes | None]:
    parts = urlsplit(action.url)
    placed = set(_PLACEHOLDER.findall(f"{parts.path}?{parts.query}"))
    rest = {name: value for name, value in args.items() if name not in placed}
    path = "/".join(_path_segment(segment, args) for segment in parts.path.split("/"))
    pairs = [pair for pair in parts.query.split("&") if pair]
    query = [_filled(pair, args) for pair in pairs if not _missing(pair, args)]
    in_query = action.method in {"GET", "DELETE"}
    if in_query:
        fixed = {pair.partition("=")[0] for pair in pairs}  # an argument must not override what the address sets
        more = [(name, text) for name, value in rest.items() if name not in fixed for text in _query_values(value)]
        query += [urlencode(more, quote_via=quote)] if more else []
    url = parts._replace(path=path, query="&".join(query), fragment="").geturl()
    return url, None if in_query else json.dumps(rest).encode()


def _missing(template: str, args: JsonObject) -> list[str]:
    return [name for name in _PLACEHOLDER.findall(template) if args.get(name) is None]


def _filled(template: str, args: JsonObject) -> str:
    return _PLACEHOLDER.sub(lambda found: quote(as_text(args[found[1]]), safe=""), template)


def _path_segment(template: str, args: JsonObject) -> str:
    if missing := _missing(template, args):
        raise _ArgumentError(f"it needs the argument “{missing[0]}”")
    segment = _filled(template, args)
    if segment != template and segment in {"", ".", ".."}:  # these would lead to another address
        raise _ArgumentError(f"“{_PLACEHOLDER.findall(template)[0]}” cannot be empty, “.” or “..”")
    return segment


def _query_values(value: Json) -> list[str]:
    return [as_text(one) for one in (value if isinstance(value, list) else [value]) if one is not None]


def _text(response: Response) -> str:
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    try:
        text = response.body.decode(header.get_content_charset("utf-8"), errors="replace")
    except (LookupError, UnicodeError):
        text = response.text
    return text.removeprefix("\ufeff")
