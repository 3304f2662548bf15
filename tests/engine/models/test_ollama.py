"""Against a server that cuts prompts and queues requests as Ollama does."""

import asyncio
import threading
from contextlib import contextmanager

import pytest

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.base import AssistantMessage, UserMessage
from evalconsole.engine.schema.conversation import Image
from evalconsole.engine.schema.model_config import ModelConfig
from tests.connectors.contract import converse
from tests.engine.harness import with_client
from tests.engine.hosted.harness import library, setup_with
from tests.support.servers import Response, chat_model, completion

PICTURE = Image(mime_type="image/png", data="Y2F0")


def reply(tokens, text="Hello", fingerprint="fp_ollama"):
    return Response(completion(text).body | {"system_fingerprint": fingerprint, "usage": {"prompt_tokens": tokens}})


def tokens_in(message):
    content = message["content"]
    text = content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)
    return len(text.split())


def ollama(context=4096):
    """A word is a token. Old messages go first; if that is not enough, half of the context is filled."""

    def answer(body):
        system, *others = map(tokens_in, body["messages"])
        while len(others) > 1 and system + sum(others) > context:
            del others[0]
        read = system + sum(others)
        return reply(read if read <= context else context // 2 + 3)

    return chat_model(answer)


def words(count, word="loan", images=()):
    return UserMessage(" ".join([word] * count), images)


def ask(server, *prompts):
    async def each(http):
        model = chat_model_for(ModelConfig(model="small-1", url=server.url), http, Party.JUDGE)
        return [(await model.complete("Be brief.", messages)).text for messages in prompts]

    return with_client(each)


@pytest.mark.parametrize(
    ("messages", "read"),
    [
        ([words(4435)], "2,051"),
        ([words(4435, "借")], "2,051"),
        ([words(4435, images=[PICTURE])], "2,051"),
        ([words(200), AssistantMessage("Yes"), words(4000)], "4,003"),
        ([words(5000), AssistantMessage("Yes"), words(5)], "8"),
    ],
)
def test_a_cut_prompt_is_an_error_with_its_cause(messages, read):
    with ollama() as server, pytest.raises(FaultError, match=f"only {read} tokens.*OLLAMA_CONTEXT_LENGTH") as cut:
        ask(server, messages)
    assert cut.value.fault.party is Party.JUDGE


@pytest.mark.parametrize("prompt", [words(2049), words(4094), words(3000, "responsibilities")])
def test_a_prompt_that_fits_is_answered_however_few_tokens_it_makes(prompt):
    with ollama() as server:
        assert ask(server, [prompt]) == ["Hello"]


def test_a_prompt_within_what_has_been_read_before_is_sent_only_once():
    with ollama(16_384) as server:
        ask(server, [words(50)], [words(9000)], [words(8000)])
    assert [body.get("max_tokens") for body in server.bodies] == [None, None, 1, None]


@pytest.mark.parametrize("counts", [[0], [3, 7]])
def test_a_release_that_leaves_cached_tokens_out_of_its_count_causes_no_error(counts):
    left = iter(counts)
    with chat_model(lambda _: reply(next(left))) as server:
        assert ask(server, [words(3000)]) == ["Hello"]


def test_another_servers_count_is_not_doubted():
    with chat_model(lambda _: reply(2051, fingerprint="b7000")) as server:
        assert ask(server, [words(20_000)]) == ["Hello"]
    assert len(server.requests) == 1


@contextmanager
def ollama_with_a_queue(conversations):
    """Serves the first request once all have come. One that had to wait behind it is never served in time."""
    everyone, over, busy = threading.Barrier(conversations, timeout=30), threading.Event(), threading.Lock()

    def answer(_):
        if not all_came.is_set():
            if everyone.wait():
                over.wait()
                return reply(9, "Late")
            all_came.set()
        if not busy.acquire(blocking=False):
            return reply(9, "Late")
        over.wait(0.02)  # long enough for a request that is sent meanwhile to arrive
        busy.release()
        return reply(9)

    all_came = threading.Event()
    with chat_model(answer) as server:
        try:
            yield server
        finally:
            over.set()


def test_no_request_of_an_agent_is_timed_while_it_waits_behind_another():
    async def together(http):
        setup = setup_with(library(timeout=15), server)
        return await asyncio.gather(*(converse(setup, http, ["Hi", "Bye"]) for _ in range(4)))

    with ollama_with_a_queue(4) as server:
        turns = [turn for conversation in with_client(together) for turn in conversation]
    assert [turn.reply for turn in turns] == ["Hello"] * 8
