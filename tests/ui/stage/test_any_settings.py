import random

import pytest

from tests.helpers import each_lesson, random_values, seeds
from tests.tables import HOSTILE, HOUSES, MIXED

pytestmark = pytest.mark.usefixtures("without_remedies")

KEEP_IT_SHORT = {
    "epochs": 12,
    "steps": 100,
    "more_epochs": 2,
    "train_size": 30,
    "points": 60,
    "hidden": 16,
    "validation": 0.01,
}
TABLES = [HOUSES, HOSTILE, MIXED, b"x,y\n3,1\n3,1\n"]


@pytest.mark.parametrize("seed", seeds(25))
@each_lesson
def test_no_position_of_the_controls_gives_a_failure_or_a_blank_chart(open_tab, lesson, seed):
    values = random_values(lesson, random.Random(seed), KEEP_IT_SHORT)
    query = {name: str(value).lower() for name, value in values.items()}
    if seed % 3 == 0:
        other = random_values(lesson, random.Random(-seed - 1), KEEP_IT_SHORT)
        query["keep"] = ";".join(f"{name}:{value}".lower() for name, value in other.items())
    flags = {"log": seed % 2 == 0, "luck": seed % 8 == 0, "surface": seed % 5 == 0, "end": True}
    tab = open_tab(lesson.name, **flags, **query).with_table(TABLES[seed % 4]).train()
    assert tab.results["Verdict"] != "–"
    assert not {"nan", "inf", "-inf"} & set(tab.results.values())
    for panel in (panel for panel in tab.chart["panels"] if "data" in panel):
        assert any(len(trace.get("x", ())) for trace in panel["data"])
        for name in ("xaxis", "yaxis", "yaxis2"):
            if name in panel["layout"]:
                low, high = panel["layout"][name]["range"]
                assert low < high
