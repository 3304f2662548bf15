"""The servers behind tools. One that gives no answer is a fault of the connection, never the agent's failure."""

from dataclasses import replace

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.faults import Party
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.http.outbound import Endpoint
from evalconsole.engine.schema.agents import HttpAction, McpAction

_SHORTEST_KEY = 12  # a shorter header value, such as a tenant's name, may well be part of a good result


def endpoint_of(action: HttpAction | McpAction, name: str, timeout: float) -> Endpoint:
    headers = {header: value.get_secret_value() for header, value in action.headers.items()}
    endpoint = Endpoint(action.url, name, Party.CONNECTION, timeout, headers, secrets=[*headers.values()])
    for header, value in headers.items():
        if not value:
            raise endpoint.fault(
                f"was not called: its header “{header}” is empty, or could not be decrypted because the console's "
                "secret key changed. Set it again."
            )
    return endpoint


def read_result(endpoint: Endpoint, text: str) -> Json:
    """JSON if it is, or else the text; either way without the keys that the server may have echoed."""
    keys = [secret for secret in endpoint.secrets if len(secret) >= _SHORTEST_KEY]
    text = replace(endpoint, secrets=keys).mask(text)
    try:
        return parse_json(text)
    except ValueError:
        return text
