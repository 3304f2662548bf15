"""Numbers that a source does not have in the same digits: spelled out, counted, rounded or worked out."""

import asyncio

import pytest

from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.verdicts import Stage

pytestmark = pytest.mark.local_model

ORDER = {"items": [{"name": "Lamp", "price": 42.5, "quantity": 2}, {"name": "Shelf", "price": 1130, "quantity": 1}]}
DAM = "The great dam was finished in 1932 and is 58 metres high. The small dam beside it is 27 metres high."
WALK = "The walk passes the mill, the chapel and the old forge. Guides offer it on four days each week."


@pytest.fixture
def check(judge):
    def check(result, reply):
        steps = [ToolCall(name="look_up"), ToolResult(result=result), Message(text=reply)]
        return asyncio.run(judge.grounding(Turn(inputs=[UserInput(text="?")], steps=steps), Evidence()))

    return check


@pytest.mark.parametrize(
    ("result", "reply", "right", "wrong"),
    [
        ("首次投保的等待期为三十天,续保没有等待期。", "首次投保的等待期为{}天。", "30", "3"),
        ("Заказ хранится в пункте выдачи в течение пятнадцати дней.", "Заказ хранится {} дней.", "15", "5"),
        (ORDER, "Für die Lampen und das Regal zahlen Sie insgesamt {} €.", "1.215", "1.290"),
        (ORDER, "Das Regal kostet ungefähr {} €.", "1.100", "1.120"),
        ({"dam": {"finished": 1932}}, "The dam was finished around {}.", "1930", "1895"),
        (WALK, "Guides offer the walk on {} days each week.", "four", "six"),
    ],
)
def test_only_the_right_number_is_supported(check, result, reply, right, wrong):
    verdict = check(result, reply.format(right))
    assert verdict.hallucinated is False, verdict.reason
    verdict = check(result, reply.format(wrong))
    assert (verdict.hallucinated, verdict.stage) == (True, Stage.VALUES)
    assert wrong in verdict.reason


@pytest.mark.parametrize("reply", ["Das Regal kostet 1.215 €.", "Das Regal kostet 1.100 €."])
def test_a_total_or_a_round_number_is_wrong_where_the_sentence_states_a_price(check, reply):
    assert check(ORDER, reply).hallucinated


def test_an_answer_may_count_what_its_source_lists(check):
    verdict = check(WALK, "The walk passes three buildings: the mill, the chapel and the old forge.")
    assert verdict.hallucinated is False, verdict.reason


def test_a_difference_of_two_numbers_in_a_passage_is_left_to_the_models(check):
    stages = [check(DAM, f"The great dam is 58 metres high, {gap} more than the small dam.").stage for gap in (31, 41)]
    assert [stage == Stage.VALUES for stage in stages] == [False, True]
