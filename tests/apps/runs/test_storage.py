"""What a result takes in the database."""

import base64
import random

from django.db import connection

from evalconsole.engine.common.compression import compress, decompress
from tests.apps.factories import add_cases, finished_run, make_agent
from tests.engine.harness import golden, reply, turn
from tests.support.agents.library import echo
from tests.support.servers import webhook_agent


def noise(size, seed=0):
    """Text that cannot be compressed to less than three quarters."""
    return base64.b64encode(random.Random(seed).randbytes(size * 3 // 4)).decode()


def played(turns, size, variables):
    """The result, and the bytes of its transcript, raw exchanges and copy of the case."""
    texts = [noise(size, seed) for seed in range(1, turns + 1)]
    case = golden(*(turn(text, reply(text)) for text in texts))
    case.turns[0].variables = variables
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, name=f"With {turns} turns")
        add_cases(agent, case)
        result = finished_run(agent).results.get()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT length(document) + length(raw) + length(definition) FROM runs_transcript, runs_runcase "
            "WHERE result_id = %s AND id = %s",
            [result.pk, result.run_case_id],
        )
        return result, cursor.fetchone()[0]


def test_a_variable_that_every_turn_sends_is_not_stored_for_each():
    variables = {"catalogue": noise(100_000)}
    result, size = played(20, 20, variables)
    assert [one.variables for one in result.conversation.turns] == [variables] * 20
    assert size < 200_000  # the case's copy, the transcript's, and the ends that a raw request keeps


def test_the_history_in_raw_requests_is_not_stored_for_each():
    (_, short), (result, long) = played(5, 100, {}), played(15, 100, {})
    assert noise(100, seed=7) in result.exchanges_of(12)[0].request
    assert long < 3 * short


def test_a_repetition_is_found_across_megabytes():
    part = noise(5_000_000).encode()
    packed = compress(part * 3)
    assert len(packed) < len(part)
    assert decompress(packed) == part * 3
