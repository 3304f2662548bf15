import pytest

from tests.api.calling import Api
from tests.apps.conftest import _database, admin, agent, client, default_model  # noqa: F401
from tests.apps.factories import finished_run, import_csv, make_agent
from tests.support.agents.library import GOLDENS, echo_goldens
from tests.support.servers import Response, webhook_agent


@pytest.fixture
def api(admin):  # noqa: F811
    return Api(admin)


@pytest.fixture
def run(agent):  # noqa: F811
    """Of the library's three goldens, of which “Reserve a book” fails."""
    import_csv(agent, GOLDENS)
    return finished_run(agent)


@pytest.fixture
def moody():
    """An agent with three cases. Put a case's words into `wrong` or `down` to have it fail or err."""

    def answer(request):
        text = request["input"]["text"]
        return Response(400, b"") if text in agent.down else [] if text in agent.wrong else text

    with webhook_agent(answer) as server:
        agent = make_agent(server.url)
        agent.wrong, agent.down = set(), set()
        import_csv(agent, echo_goldens(3))
        yield agent
