"""A hosted agent with a mistake in its instructions, and one scripted model that plays it, judges it and helps."""

from tests.support.agents import hosted
from tests.support.servers import approve, data_of, task_of

SHOP = {
    "name": "shop",
    "connector": {"type": "hosted"},
    "instructions": "Be brief. Our courier is Swift.{@startChannel_phone} Spell names out.{@endChannel_phone}",
}
MEND = {"part": "instructions", "name": "", "find": "Our courier is Swift.", "replace": "Our courier is Heron."}
ADVICE = {"cause": "The instructions name the old courier.", "blame": "agent", "fix": "Name Heron.", "edits": []}


def courier_case(number, courier="Heron"):
    expected = {"type": "message", "text": courier, "match": "contains"}
    turn = {"inputs": [{"text": f"Who delivers order {number}?"}], "expectations": [expected]}
    return {"type": "golden", "name": f"Order {number}", "turns": [turn]}


def helper_answer(reply="Here is a change.", **fields):
    return {"reply": reply, "title": "", "edits": [], "replaces": [], "conflicts_with": [], "run_again": False} | fields


def shop_model(**answers):
    """`answers` replaces what it says for a task: `advice`, `helper` or `improvement`. Each may be a function."""
    answers = {
        "advice": ADVICE,
        "helper": helper_answer(title="Name the new courier", edits=[MEND]),
        "improvement": {"fix": "Name Heron.", "edits": [MEND]},
    } | answers

    def script(body):
        if hosted.is_agent_request(body):
            return f"It goes with {'Heron' if 'Heron' in hosted.system_text(body) else 'Swift'}."
        answer = answers.get(task_of(body))
        return approve(body) if answer is None else answer(data_of(body)) if callable(answer) else answer

    return script
