"""Talks to a hosted agent whose model is scripted."""

from dataclasses import dataclass

from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.schema.agents import AgentSpec, ToolFake
from evalconsole.engine.schema.conversation import ToolResult, UserInput
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from tests.engine.harness import with_client
from tests.support.agents.hosted import calls
from tests.support.servers import JsonServer, chat_model, in_order


def library(**fields):
    return AgentSpec(**{"name": "library", "connector": {"type": "hosted"}} | fields)


def canned(name, response, **fields):
    return {"name": name, "action": {"type": "canned", "answers": [{"response": response}]}} | fields


def tool_server(answer):
    """Takes every method, and notes it in `methods`."""
    server = JsonServer(answer if callable(answer) else lambda _: answer)
    server.methods = []

    def handle(handler):
        server.methods.append(handler.command)
        base.do_POST(handler)

    base = server.RequestHandlerClass
    handlers = {f"do_{method}": handle for method in ("GET", "POST", "PUT", "PATCH", "DELETE")}
    server.RequestHandlerClass = type("AnyMethod", (base,), handlers)
    return server


def setup_with(agent, model, **fields):
    return RunSetup(agent=agent, agent_model=ModelConfig(model="scripted", url=model.url), **fields)


@dataclass
class Chat:
    turns: list
    asked: list  # the bodies that the model got

    @property
    def turn(self):
        return self.turns[-1]

    @property
    def results(self):
        return [step for step in self.turn.steps if isinstance(step, ToolResult)]

    @property
    def result(self):
        [only] = self.results
        return only.result


def talk(agent, script, *inputs, opening=None, variables=None, fakes=None, intercepts=(), hosts=(), **setup):
    """`script` is a function, or the model's answers in order. An input is a text or the fields of a `UserInput`."""
    fakes = None if fakes is None else [ToolFake(**fake) for fake in fakes]
    intercepts = [ToolFake(**fake) for fake in intercepts]

    async def converse(http):
        turns, current = [], agent.defaults | (variables or {})
        async with connector_for(setup_with(agent, model, **setup), http).session(
            SessionStart(**opening or {})
        ) as session:
            for one in inputs or ["Hello"]:
                user_input = UserInput(**({"text": one} if isinstance(one, str) else one))
                turns.append(await session.send(user_input, current, fakes, intercepts=intercepts))
                current = turns[-1].variables_after
        return turns

    with chat_model(script if callable(script) else in_order(*script)) as model:
        return Chat(with_client(converse, hosts), model.bodies)


def use(tool, args=None, agent=None, **options):
    """One turn in which the model calls this tool."""
    return talk(library(tools=[tool], **agent or {}), [calls((tool["name"], args or {})), "Done."], **options)
