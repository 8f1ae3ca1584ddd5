import os
import tempfile

import pytest
import torch
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.helpers", "tests.visiting")

# No test may touch the store of whoever runs it.
STORE_FOLDER = tempfile.TemporaryDirectory()
os.environ["DESCENT_LAB_DATA_DIR"] = STORE_FOLDER.name

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As in a worker, so that the numbers are the same to the last bit.
torch.set_num_threads(1)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's processes inherit the folder
        folder = tempfile.TemporaryDirectory(prefix="trained-")
        config.add_cleanup(folder.cleanup)
        os.environ["TRAINED_RUNS"] = folder.name


@pytest.fixture(scope="session")
def pool():
    """The server's own pool, on one core: a worker takes seconds to start."""
    from jobs.pool import shared_pool

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("jobs.pool.usable_cores", lambda: 1)
        # At their low priority, the workers would starve on a busy machine.
        patch.setattr("jobs.process.BACKGROUND_FLAG", "--at-normal-priority")
        yield shared_pool()
        shared_pool().close()


@pytest.fixture
def visits(pool):
    """Tabs that are closed after the test, so that their runs take no more turns."""
    tabs = []
    yield tabs
    for tab in tabs:
        tab.workspace.close()


@pytest.fixture
def open_tab(visits):
    """`open_tab("iris", lr=0.5)` is a lesson's stage, driven through its routes."""
    from tests.visiting import Tab

    def open_tab(lesson, **query):
        visits.append(Tab(lesson, **query))
        return visits[-1]

    return open_tab


@pytest.fixture
def open_page(visits):
    """Like `open_tab`, but with the Streamlit parts around the stage, and so slower."""
    from tests.visiting import Page

    def open_page(lesson, **query):
        visits.append(Page(lesson, **query))
        return visits[-1]

    return open_page


@pytest.fixture
def without_remedies(monkeypatch):
    """Each search for a remedy trains for up to two seconds, which most tests can do without."""
    monkeypatch.setattr("ui.stage.advice._add_remedy", lambda *arguments: None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
