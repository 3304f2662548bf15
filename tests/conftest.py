import gc
import os

import pytest

from tests.support.console import Console, Databases

gc.set_threshold(50_000)  # the libraries hold millions of objects, which the default would walk again and again


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(("tests/browser/", "tests/system/")):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which TEST_NO_SKIPS forbids: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    with Databases(tmp_path_factory.mktemp("template"), os.environ.get("TEST_DATABASE_URL")) as databases:
        yield databases


@pytest.fixture
def console(tmp_path, databases, request):
    """A fresh install, to be driven through the real command in processes of its own."""
    with Console(tmp_path, databases.copy_into(tmp_path)) as console:
        if request.node.get_closest_marker("local_model"):
            console.environment["EVALCONSOLE_LOCAL_MODEL"] = "on"
        yield console
