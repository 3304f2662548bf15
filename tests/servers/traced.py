"""Talks to a real agent that reports through the real OpenTelemetry SDK: `python -m tests.servers.traced NAME WORDS...`

The exporter and the frameworks are set up by the environment alone, as docs/traces.md tells users to.
"""

import asyncio
import sys
from contextlib import suppress

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor


async def adk(texts):
    from google.adk.runners import InMemoryRunner
    from google.genai import types

    from tests.servers.adk.library.agent import root_agent

    runner = InMemoryRunner(root_agent, app_name="library")
    await runner.session_service.create_session(app_name="library", user_id="reader", session_id="visit")
    for text in texts:
        message = types.Content(role="user", parts=[types.Part(text=text)])
        with suppress(RuntimeError):
            async for _ in runner.run_async(user_id="reader", session_id="visit", new_message=message):
                pass


async def pydantic_ai(texts):
    from tests.servers.pydantic_agent import Agent, State, StateDeps, agent

    Agent.instrument_all()
    history = None
    for text in texts:
        with suppress(RuntimeError):
            options = {"message_history": history, "conversation_id": "visit", "deps": StateDeps(State())}
            async with agent.run_stream(text, **options) as run:
                await run.get_output()
                history = run.all_messages()


if __name__ == "__main__":
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    asyncio.run({"adk": adk, "pydantic_ai": pydantic_ai}[sys.argv[1]](sys.argv[2:]))
    provider.shutdown()
