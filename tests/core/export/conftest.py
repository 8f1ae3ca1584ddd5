import pytest
import torch


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    """One folder for all the tests, so that mnist.npz is made once."""
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(autouse=True)
def in_downloads(downloads, monkeypatch):
    monkeypatch.chdir(downloads)
    yield
    torch.set_flush_denormal(False)  # a script turns it on
