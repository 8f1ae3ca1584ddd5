import pytest

from classroom.store import Store


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "data")
    assert not opened.problem
    yield opened
    opened.close()
