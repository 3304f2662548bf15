import pytest

from tests.api.calling import Api
from tests.apps.conftest import _database, admin, agent, client, default_model  # noqa: F401
from tests.apps.factories import finished_run, import_csv
from tests.support.agents.library import GOLDENS


@pytest.fixture
def api(admin):  # noqa: F811
    return Api(admin)


@pytest.fixture
def run(agent):  # noqa: F811
    """Of the library's three goldens, of which “Reserve a book” fails."""
    import_csv(agent, GOLDENS)
    return finished_run(agent)
