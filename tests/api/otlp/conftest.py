import pytest

from tests.api.otlp.exporting import Exporter
from tests.apps.factories import make_agent


@pytest.fixture
def exporter(admin):
    return Exporter(admin, make_agent())
