from collections import Counter

import pytest

from tests.api.conftest import api  # noqa: F401
from tests.apps.conftest import _database, admin, agent, client, default_model  # noqa: F401
from tests.apps.factories import import_csv, make_agent
from tests.support.agents.library import echo_goldens
from tests.support.servers import Response, webhook_agent


@pytest.fixture
def moody(default_model):  # noqa: F811
    """Ten cases. `moody.plays("PF", {3: "E"})` gives their repeats their outcomes: pass, fail or error."""
    plan, calls = {}, Counter()

    def answer(request):
        text = request["input"]["text"]
        calls[text] += 1
        outcomes = plan.get(int(text.split()[1]), plan["all"])
        outcome = outcomes[calls[text] % len(outcomes)]
        return {"P": text, "F": {"steps": []}, "E": Response({}, status=500)}[outcome]

    with webhook_agent(answer) as server:
        moody = make_agent(server.url, concurrency=1)
        moody.plays = lambda outcomes, others=(): (plan.clear(), plan.update(others, all=outcomes))
        import_csv(moody, echo_goldens(10))
        yield moody
