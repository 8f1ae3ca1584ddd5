"""Links are on teachers' slides, so each of these must keep giving the numbers that it gave."""

import json
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from core.lessons.catalog import LESSONS
from tests.helpers import trained
from tests.tables import HOSTILE, MIXED, dataset_of
from ui.workspace.links import from_query

PINNED = json.loads((Path(__file__).parent / "pinned_links.json").read_text())


@pytest.mark.parametrize("link", PINNED)
def test_a_link_gives_the_numbers_of_the_first_release(link):
    path, _, query = link.partition("?")
    lesson = LESSONS[path]
    experiment, notices = from_query(lesson, parse_qs(query))
    runs = [run for run in experiment.runs if run != experiment.settings.companion]
    if path == "own_data":
        runs = [one.replace(table=dataset_of(table)) for one in runs for table in (MIXED, HOSTILE)]
    assert not notices
    for settings, pinned in zip(runs, PINNED[link], strict=True):
        values = lesson.final_values(settings, trained(settings).history)
        assert values == pytest.approx(pinned, rel=1e-4)
