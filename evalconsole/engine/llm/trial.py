"""Trying a model on the two things that the console asks of it: a structured reply and a tool call."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.http.outbound import Outbound, StatusError
from evalconsole.engine.http.rate_limits import OVERLOADED
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.base import ChatModel, OutputSchema, UserMessage
from evalconsole.engine.llm.structured import ask_for_object
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.model_config import ModelConfig, Provider
from evalconsole.engine.schema.usage import Spending, Spent, metering

PATIENCE = 90  # seconds for each; a local server may have to load the model first

_COLOURS = ["red", "green", "blue"]
_COLOUR = OutputSchema(
    "colour",
    {
        "type": "object",
        "properties": {"colour": {"type": "string", "enum": [*_COLOURS]}},
        "required": ["colour"],
        "additionalProperties": False,
    },
)
_WEATHER = Tool(
    name="get_weather",
    description="Gives the present weather in a city.",
    parameters={"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
)
_ENABLE_TOOLS = (
    "Choose a model that supports tools. vLLM needs --enable-auto-tool-choice and --tool-call-parser, "
    "and llama.cpp needs --jinja."
)


@dataclass(frozen=True)
class TrialResult:
    works: bool
    message: str
    way_out: str = ""
    seconds: float = 0
    spent: Spent | None = None  # `None`: the model never answered
    reached: bool = True  # whether another kind of request could fare better


@dataclass(frozen=True)
class Trial:
    structured_reply: TrialResult
    tool_call: TrialResult | None  # `None`: not tried, as it would have failed in the same way


async def try_model(config: ModelConfig, http: Outbound) -> Trial:
    model = chat_model_for(config, http, Party.CONSOLE)
    first = await _attempt(_structured_reply, model, config, "Choose a model that can answer in JSON, or a larger one.")
    advice = _ENABLE_TOOLS if config.provider is Provider.OPENAI_COMPATIBLE else "Choose a model that supports tools."
    return Trial(first, await _attempt(_tool_call, model, config, advice) if first.reached else None)


async def _attempt(
    ask: Callable[[ChatModel], Awaitable[str]], model: ChatModel, config: ModelConfig, advice: str
) -> TrialResult:
    spending: Spending = {}
    started = time.perf_counter()
    works, way_out, status = False, "", 0
    try:
        with metering(spending):
            async with asyncio.timeout(PATIENCE):
                message = await ask(model)
        works = True
    except TimeoutError:
        message = f"The model gave no answer within {PATIENCE} seconds."
        way_out = "It may still be loading. Test again in a minute."
    except BlockedError as blocked:
        message = str(blocked).replace(", then resume.", ".", 1).replace("Resume after", "Test again after", 1)
    except StatusError as error:
        message, status = str(error), error.status
        about_tools = status != 429 and re.search("tool|function|jinja", error.body, re.I)
        way_out = advice if about_tools else _way_out_of(status, config)
    except FaultError as error:
        message, way_out = str(error), advice if spending else _check_address(config)
    reached = bool(spending) or status in {400, 422, 500}
    return TrialResult(works, message, way_out, time.perf_counter() - started, spending.get("helper"), reached)


def _way_out_of(status: int, config: ModelConfig) -> str:
    if status in {429, OVERLOADED}:
        return "It is overloaded or over its rate limit, which a run would wait out. Test again in a minute."
    if status >= 500:
        return "The fault is on the model's server. Look at its log or its status page, and test again."
    return f"Check the spelling of the model's name. {_check_address(config)}".strip()


def _check_address(config: ModelConfig) -> str:
    if config.provider is Provider.OPENAI_COMPATIBLE:
        return "Check the address: most end in /v1, and “localhost” means the machine that the console runs on."
    if config.provider is Provider.VERTEX and config.has_usual_address:
        return "Check the project, and that the model is offered in that location."
    return "" if config.has_usual_address else "Check the address, or empty it to use the provider's own."


async def _structured_reply(model: ChatModel) -> str:
    def read(answer: JsonObject) -> JsonObject:
        if answer.get("colour") not in _COLOURS:
            raise ValueError("“colour” must be red, green or blue")
        return answer

    answer = await ask_for_object(model, "You name colours.", "What colour is a clear sky?", _COLOUR, read)
    return f"It answered {shorten(show(answer))}."


async def _tool_call(model: ChatModel) -> str:
    question = UserMessage("What is the weather in Lisbon now?")
    completion = await model.complete("Use a tool to answer.", [question], tools=[_WEATHER])
    if not completion.calls:
        said = shorten(completion.refusal or completion.text, 200)
        raise FaultError(model.party, "The model called no tool." + (f" It said: {said}" if said else ""))
    call = completion.calls[0]
    made = shorten(f"{call.name} with {call.broken_args or show(call.args)}", 200)
    if call.name != _WEATHER.name or not isinstance(call.args.get("city"), str):
        raise FaultError(model.party, f"The model should have called {_WEATHER.name} with a city, but called {made}.")
    return f"It called {made}."
