"""An agent's declarations and the way to reach it: the content of an agent file, a draft or a version."""

from operator import not_
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject, Model, Name, Secret, Texts
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.common.time_zones import known_zone
from evalconsole.engine.schema.connectors import ConnectorConfig as ConnectorConfig
from evalconsole.engine.schema.connectors.base import Url as Url
from evalconsole.engine.schema.connectors.native import HostedConfig as HostedConfig
from evalconsole.engine.schema.connectors.native import SampleConfig as SampleConfig
from evalconsole.engine.schema.connectors.native import WebhookConfig as WebhookConfig

VariableType = Literal["string", "integer", "number", "boolean", "object", "array"]


class Variable(Model):
    name: Name
    type: VariableType = "string"
    default: Json = None  # `None`: not sent until something sets it
    description: str = ""


class Fake(Model):
    """Answers the calls whose arguments match `args`."""

    args: JsonObject = {}
    response: Json = None
    error: str | None = None
    variables: JsonObject = {}  # set when it answers, in a hosted agent


class ToolFake(Fake):
    name: str


class CannedAction(Model):
    type: Literal["canned"] = "canned"
    answers: list[Fake] = []  # the first that matches answers the call


class HttpAction(Model):
    """`{name}` in the path or query takes that argument; the rest go in the query (GET, DELETE) or a JSON body."""

    type: Literal["http"] = "http"
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "POST"
    url: Url
    headers: dict[str, Secret] = {}


class McpAction(Model):
    """The tool of the same name on an MCP server."""

    type: Literal["mcp"] = "mcp"
    url: Url
    headers: dict[str, Secret] = {}


Action = Annotated[CannedAction | HttpAction | McpAction, Field(discriminator="type")]


class Tool(Model):
    name: Name
    description: str = ""
    parameters: JsonObject = {"type": "object"}
    action: Action | None = None  # what a hosted agent's call does
    sets: dict[Name, str] = {}  # for a hosted agent: variable -> path in the result, such as `order.items[0].id`
    fakes: list[Fake] = []
    safe_to_run: bool = False  # a test may really call it, though it is not known only to read
    read_only: bool | None = Field(default=None, exclude_if=lambda stated: stated is None)  # `None`: not stated
    optional: bool = Field(default=False, exclude_if=not_)  # no golden minds whether it is called
    compare: dict[str, Literal["ignore", "semantic"]] = Field(default={}, exclude_if=not_)  # by argument, in all tests

    @property
    def arguments(self) -> dict[str, JsonObject]:
        """Each one's schema."""
        properties = self.parameters.get("properties")
        members = properties.items() if isinstance(properties, dict) else []
        return {name: one if isinstance(one, dict) else {} for name, one in members}

    @property
    def may_change_things(self) -> bool:
        writes = isinstance(self.action, HttpAction) and self.action.method != "GET"
        return (writes or isinstance(self.action, McpAction)) and not self.safe_to_run


class SubAgent(Model):
    name: Name
    description: str = ""
    instructions: str = ""
    tools: list[Name] = []
    handoffs: list[Name] = []


class Document(Model):
    """Reference text that a reply may draw on."""

    name: Name
    text: str


def checked_documents(documents: list[Document]) -> list[Document]:
    if len(documents) > limits.DOCUMENTS:
        raise ValueError(f"that makes {len(documents):,} documents, and the limit is {limits.DOCUMENTS:,}")
    if (length := sum(len(document.text) for document in documents)) > limits.DOCUMENT_CHARACTERS:
        limit = limits.DOCUMENT_CHARACTERS
        raise ValueError(f"that makes {length:,} characters in the agent's documents, and the limit is {limit:,}")
    for document in documents:
        if not document.text or document.text.isspace():
            raise ValueError(f"the document “{document.name}” has no text")
    return documents


class Rule(Model):
    """What holds for every reply, in every test."""

    name: Name
    must_not_contain: Texts = Field(default=[], exclude_if=not_)  # in any case
    must_not_match: Texts = Field(default=[], exclude_if=not_)
    max_latency: float | None = Field(default=None, gt=0, exclude_if=not_)  # seconds
    judged: str = Field(default="", pattern=r"^$|\S", exclude_if=not_)

    @model_validator(mode="after")
    def _can_be_checked(self) -> Self:
        if not (self.must_not_contain or self.must_not_match or self.max_latency or self.judged):
            raise ValueError("a rule needs must_not_contain, must_not_match, max_latency or judged")
        if problem := next(filter(None, map(pattern_problem, self.must_not_match)), None):
            raise ValueError(problem)
        return self


class AgentSpec(Model):
    name: Name
    description: str = ""
    connector: ConnectorConfig
    concurrency: int = Field(default=8, ge=1, le=1000)  # conversations at once, across all workers
    timeout: float = Field(default=60, gt=0, le=3600)  # seconds for one call
    main_agent: Name = "agent"  # the name under which it speaks before any hand-off, and is handed back to
    instructions: str = ""  # the main agent's
    global_instructions: str = ""  # for the main agent and every sub-agent
    main_tools: list[Name] | None = None  # `None`: every tool that no sub-agent lists
    main_handoffs: list[Name] | None = None  # `None`: every sub-agent
    variables: list[Variable] = []
    tools: list[Tool] = []
    sub_agents: list[SubAgent] = []
    documents: Annotated[list[Document], AfterValidator(checked_documents)] = []  # for the judge, not the agent
    rules: list[Rule] = Field(default=[], exclude_if=not_)
    time_zone: Annotated[str, AfterValidator(known_zone)] = Field(  # of `{{today}}`
        default="UTC", exclude_if=lambda name: name == "UTC"
    )

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        for kind, parts in (
            ("variable", self.variables),
            ("tool", self.tools),
            ("sub-agent", self.sub_agents),
            ("document", self.documents),
            ("rule", self.rules),
        ):
            names = [part.name for part in parts]
            if len(set(names)) < len(names):
                raise ValueError(f"the {kind} “{max(names, key=names.count)}” is declared twice")
        return self

    @property
    def defaults(self) -> JsonObject:
        return {variable.name: variable.default for variable in self.variables if variable.default is not None}

    def tested_as(self, draft: "AgentSpec") -> "AgentSpec":
        """With the draft's rules and ways to compare calls, which belong to the tests and so hold for any version."""
        stated = {tool.name: {"compare": tool.compare, "optional": tool.optional} for tool in draft.tools}
        tools = [tool.model_copy(update=stated.get(tool.name)) for tool in self.tools]
        return self.model_copy(update={"tools": tools, "rules": draft.rules, "time_zone": draft.time_zone})
