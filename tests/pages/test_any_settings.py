import random

import pytest

from core.lessons import LESSONS
from tests.helpers import finish, metrics, open_page, press, random_values, scenes

KEEP_IT_SHORT = {"epochs": 40, "more_epochs": 2, "train_size": 60, "hidden": 32, "validation": 0.02}


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_no_position_of_the_controls_gives_a_traceback_or_a_blank_chart(lesson, seed):
    values = random_values(lesson, random.Random(seed), KEEP_IT_SHORT)
    query = {name: str(value).lower() for name, value in values.items()}
    if seed % 3 == 0:
        other = random_values(lesson, random.Random(-seed - 1), KEEP_IT_SHORT)
        query["keep"] = ";".join(f"{name}:{value}".lower() for name, value in other.items())
    flags = {"log": seed % 2 == 0, "luck": seed % 4 == 0, "surface": seed % 5 == 0}
    app = open_page(lesson.name, **{name: str(on) for name, on in flags.items()}, **query)
    app.session_state[f"{lesson.name}_more"] = True
    app.session_state[f"{lesson.name}_Compare"] = True
    if any(button.label == "Train" for button in app.button):
        press(app, "Train")
    finish(app)
    assert not {"nan", "inf", "-inf"} & set(metrics(app).values())
    for panel in scenes(app)[0]["panels"]:
        assert any(len(trace.get("x", ())) for trace in panel["data"])
        for name in ("xaxis", "yaxis", "yaxis2"):
            if name in panel["layout"]:
                low, high = panel["layout"][name]["range"]
                assert low < high
