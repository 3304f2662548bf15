"""Any JSON endpoint: a template makes the request, and paths pick the answer out of the response."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, StringConstraints, model_validator

from evalconsole.engine.common.base import Json, Secret
from evalconsole.engine.schema.capabilities import Capability
from evalconsole.engine.schema.connectors.base import SET_EVENT_TEXT, BaseConfig, EventText, Url, those_with
from evalconsole.engine.schema.connectors.templates import PLACEHOLDERS, VARIABLE, placeholders_in


def _compiles(path: str) -> str:
    import jmespath  # not at start-up

    try:
        jmespath.compile(path)
    except (ValueError, RecursionError):
        raise ValueError(
            'this is not a path. Write one like data.messages[0].text, with unusual keys in quotes: "reply-text"'
        ) from None
    return path


Path = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000), AfterValidator(_compiles)]  # JMESPath


class HttpConfig(BaseConfig):
    label = "HTTP endpoint"
    implementation = "evalconsole.engine.connectors.mapped:MappedConnector"
    ways_out = {
        Capability.HISTORY: "put {{history}} or {{messages}} in the request if the agent reads earlier messages",
        Capability.EVENT_INPUT: f"put {{{{event}}}} in the request, or {SET_EVENT_TEXT}",
        Capability.DTMF_INPUT: "put {{dtmf}} in the request",
        Capability.VARIABLE_INPUT: "put {{variables}}, or {{variables.NAME}} for each of them, in the request",
        Capability.TOOL_CALLS: "set the connector's “tool_calls_path” if the response lists them",
        Capability.HANDOFFS: "set the connector's “handoff_path” if the response names them",
        Capability.VARIABLES: "set the connector's “variables_path” if the response holds them",
    }

    type: Literal["http"] = "http"
    url: Url
    method: Literal["POST", "PUT", "GET"] = "POST"
    headers: dict[str, Secret] = {}
    body: Json = None  # `None`: no body
    event_text: EventText | None = None
    reply_path: Path
    conversation_id_path: Path | None = None  # `None`: the console makes the id up
    tool_calls_path: Path | None = None
    tool_name_path: Path = "name"  # these three start from each call
    tool_args_path: Path = "args"
    tool_result_path: Path = "result"
    variables_path: Path | None = None
    handoff_path: Path | None = None
    ended_path: Path | None = None
    error_path: Path | None = "error"

    @model_validator(mode="after")
    def _request_can_be_made(self) -> Self:
        if "{{" in urlsplit(self.url).netloc:
            raise ValueError("a placeholder can be in the address's path or query, but not in its host")
        if self.method == "GET" and self.body is not None:
            raise ValueError("a GET request has no body; put the placeholders in the address")
        if not isinstance(self.body, dict | list | None):
            raise ValueError('the body is an object or a list, such as {"message": "{{text}}"}, and not text')
        used = self.placeholders
        if unknown := sorted(name for name in used - PLACEHOLDERS.keys() if not name.startswith(VARIABLE)):
            known = ", ".join([*PLACEHOLDERS, f"{VARIABLE}NAME"])
            raise ValueError(f"{{{{{unknown[0]}}}}} is not a placeholder; the placeholders are {known}")
        if used.isdisjoint({"text", "messages"}):
            raise ValueError("the user's words would not be sent; put {{text}} or {{messages}} in the body or address")
        if self.conversation_id_path and "conversation_id" not in used:
            raise ValueError(
                "the conversation's id is read but never sent back; put {{conversation_id}} in the request"
            )
        return self

    @property
    def placeholders(self) -> set[str]:
        return set(placeholders_in([self.url, self.body]))

    @property
    def capabilities(self) -> frozenset[Capability]:
        used = self.placeholders
        return those_with(
            {
                Capability.HISTORY: used & {"history", "messages"},
                Capability.EVENT_INPUT: "event" in used or self.event_text,
                Capability.DTMF_INPUT: "dtmf" in used,
                Capability.VARIABLE_INPUT: any(name.startswith("variables") for name in used),
                Capability.TOOL_CALLS: self.tool_calls_path,
                Capability.HANDOFFS: self.handoff_path,
                Capability.VARIABLES: self.variables_path,
            }
        )

    def sends_variable(self, name: str) -> bool:
        return not self.placeholders.isdisjoint({"variables", VARIABLE + name})
