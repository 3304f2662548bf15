"""What waits for a model goes to it together, and gets the answer that it would get alone."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Cascade, Costly, Linear
from evalconsole.engine.judges.builtin.runtime.batching import Batcher
from evalconsole.engine.judges.builtin.runtime.encoders import (
    ENGLISH_ENTAILMENT,
    SIMILARITY,
    entailment_logits,
    token_vectors,
)
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from evalconsole.engine.llm.local.files import prepare
from evalconsole.engine.llm.local.granite import EARLY_LAYERS, LAYERS
from evalconsole.engine.llm.local.model import Prompt
from evalconsole.engine.llm.local.session import Session

TEXTS = [
    "No.",
    "The ferry leaves at noon, unless the wind is too strong.",
    "渡し船は正午に出ます。",
    "It is late. " * 30,
]


def asked_while_busy(answer, questions):
    """Each question takes its length in tenths of a batch. Gives the batches, and each asker's future."""
    batches, go_on = [], threading.Event()

    def record(batch):
        batches.append(batch)
        assert go_on.wait(20)
        return answer(batch)

    batcher = Batcher(record, lambda question: len(question) / 10, seats=1)
    with ThreadPoolExecutor(len(questions)) as threads:
        futures = []
        for question in questions:
            futures.append(threads.submit(batcher.ask, question))
            while question not in batcher._open or not batches:
                time.sleep(0.001)
        go_on.set()
    return batches, futures


def test_waiting_questions_go_together_in_order_and_a_long_one_goes_alone():
    questions = ["first", "ab", "cde", "ab", "much too long", "f", "g"]
    batches, futures = asked_while_busy(lambda batch: [one.upper() for one in batch], questions)
    assert batches == [["first"], ["ab", "cde"], ["much too long"], ["f", "g"]]
    assert [future.result() for future in futures] == [one.upper() for one in questions]


def test_a_failure_reaches_all_of_its_batch_and_no_other():
    _, futures = asked_while_busy(lambda batch: list(map(int, batch)), ["1", "2", "x", "1234567890"])
    assert [type(future.exception()) for future in futures] == [type(None), ValueError, ValueError, type(None)]


def test_the_small_models_give_each_text_exactly_what_it_gets_alone():
    prepare([ENGLISH_ENTAILMENT, SIMILARITY], None, lambda *_: None)
    entailment, similarity = Session(ENGLISH_ENTAILMENT), Session(SIMILARITY)
    for compute, session, batch in (
        (entailment_logits, entailment, list(zip(TEXTS, reversed(TEXTS), strict=True))),
        (token_vectors, similarity, [similarity.encode(text) for text in TEXTS]),
    ):
        for one, together in zip(batch, compute(session, batch), strict=True):
            assert np.array_equal(together, compute(session, [one])[0])


@pytest.mark.local_model
@pytest.mark.parametrize("layers", [EARLY_LAYERS, LAYERS])
def test_the_local_model_gives_each_prompt_exactly_what_it_gets_alone(layers):
    same, opposite = (prompts.sentences("The shop is open.", f"The shop is {one}.") for one in ("open now", "closed"))
    asked = [
        Prompt((prompts.INSTRUCTIONS, same), prompts.MEAN_THE_SAME),
        Prompt((prompts.INSTRUCTIONS, opposite), prompts.MEAN_THE_SAME),
        Prompt((prompts.INSTRUCTIONS, opposite), prompts.OPPOSITE),
        Prompt(("Answer Yes or No.",), "Is snow white?"),
    ]
    with runtime_for(Options()).models()._local.use() as model:
        together = model.odds(asked, layers)
        model._remembered.clear()
        assert [model.odds([one], layers)[0] for one in asked] == together
    assert together[0] > together[1] < together[2]


@pytest.mark.local_model
def test_a_text_that_is_too_long_for_the_local_model_fails_alone():
    models = runtime_for(Options()).models()
    materials = ["The door is red. ", "The door is blue. ", "The door is green. " * 1000, "The door is white. "]
    with ThreadPoolExecutor(4) as threads:
        futures = [threads.submit(models.odds, prompts.INSTRUCTIONS, [one], "Is it red?") for one in materials]
    assert [isinstance(future.exception(), FaultError) for future in futures] == [False, False, True, False]


@pytest.mark.local_model
def test_the_likeliest_tokens_are_those_of_the_exact_output_layer():
    with runtime_for(Options()).models()._local.use() as model:
        session = model._session
        for state in model.states([Prompt(("Reply in kind.",), text) for text in TEXTS[:3]], LAYERS):
            exact = np.einsum("ij,j->i", session._embeddings, state.ravel(), dtype=np.float32)
            assert session.likeliest(state)[:5] == np.argsort(-exact)[:5].tolist()


@pytest.mark.parametrize("cheap", [-9, -3, -2.9, -1, 0, 1, 2.9, 3, 9])
@pytest.mark.parametrize("costly", [-4, -1, 0, 1, 4])
def test_a_costly_feature_is_left_out_only_where_it_could_not_change_the_decision(cheap, costly):
    small = Linear(bias=0, weights={"cheap": 1, "costly": -0.5})
    cascade = Cascade(small=small, doubt=(-1, 1), local=Linear(bias=0.1, weights={"small models": 1}))
    measured = []
    lazily = cascade.decide({"cheap": cheap, "costly": Costly(lambda: measured.append(1) or costly, 4)}, float)
    assert lazily == cascade.decide({"cheap": cheap, "costly": costly}, float)
    assert bool(measured) == (abs(cheap) < 3)
