import asyncio
import hashlib

import pytest

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges.base import BUILT_IN
from evalconsole.engine.judges.builtin.decisions import WEIGHTS
from evalconsole.engine.llm.local.probe import PROBE


def test_a_doubtful_check_is_an_error_where_the_local_model_is_forbidden(match):
    with pytest.raises(FaultError, match="EVALCONSOLE_LOCAL_MODEL") as raised:
        match(
            "Your plan renews on the first of the month. You can cancel it in the app, and you keep access until the "
            "period ends. Unused credits are lost when it does. Would you like me to cancel it now?",
            "The plan is renewed at the start of every month. If you cancel, your access lasts for the rest of the "
            "period, after which the credits expire. Tell me what you would like to do.",
        )
    assert raised.value.fault.party == Party.JUDGE


@pytest.mark.parametrize(
    "reply",
    ["How about Trattoria della Nonna in São Paulo?", "Rue de la Paix, Paris.", "Try crème brûlée.", "東京 is lovely."],
)
def test_foreign_names_are_not_another_language(match, reply):
    assert match(reply, f"Okay. {reply}").score == 4


def test_a_reply_in_the_wrong_language_fails(match):
    verdict = match(
        "Your order has been shipped and is on its way.", "Ihre Bestellung wurde versandt und ist unterwegs."
    )
    assert (verdict.score, verdict.reason) == (1, "The reply is in German, and the expected one in English.")


def test_a_stated_language_is_believed(judge):
    assert asyncio.run(judge.same_value("spaghetti alla carbonara", "Spaghetti alla Carbonara", language="en_GB")).met
    assert asyncio.run(judge.same_value("1.500", "1500", language="de")).met
    assert not asyncio.run(judge.same_value("1.500", "1500", language="en")).met


def test_the_judges_version_rises_with_its_weights():
    """Results name the version, so that a comparison can tell a change of the judge from a change of the agent."""
    digest = hashlib.sha256(WEIGHTS.read_bytes() + PROBE.read_bytes()).hexdigest()
    assert (BUILT_IN, digest[:12]) == ("Built-in judge 10", "d5577a5290f2")


@pytest.mark.parametrize(("old", "new"), [("K7781Q", "M2290Z"), ("$40", "$45")])
def test_a_long_argument_may_not_swap_an_id_or_an_amount(judge, old, new):
    note = "The reader of loan K7781Q was charged $40 for a late atlas, disagrees, and wants a person to look into it."
    assert not asyncio.run(judge.same_value(note, f"Please help. {note.replace(old, new)}")).met
