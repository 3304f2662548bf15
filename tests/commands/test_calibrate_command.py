from itertools import cycle

from tests.support.agents.library import echo_goldens
from tests.support.servers import call, say, webhook_agent


def test_calibrate_proposes_then_applies_and_tells_of_an_unstable_agent(console):
    looks, charges = cycle([[], call("get_loan", {"id": 1}, {})]), []
    calibrate = ("calibrate", "--agent", "library", "--repeats", "2")
    with webhook_agent(lambda request: [*next(looks), *charges, say(request["input"]["text"])]) as agent:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(1))
        assert "1 of 1 golden would change. Add --apply" in console.cli(*calibrate).stdout
        assert console.json(*calibrate, "--apply")["applied"] == 1
        assert console.json("run", "--agent", "library", "--repeats", "2")["counts"]["passed"] == 2
        charges += call("charge", {"amount": 4}, {})
        assert "Unstable: Turn 1, unexpected tool call (charge)" in console.cli(*calibrate, "--apply", status=1).stdout
