import os
import tempfile

import pytest
import torch
from hypothesis import HealthCheck, settings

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
