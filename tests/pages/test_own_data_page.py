import random

import pytest

from core.lessons.own_data.settings import OWN_DATA
from jobs.visitors import visitors
from tests.helpers import (
    finish,
    from_menu,
    metrics,
    named,
    open_page,
    press,
    random_values,
    rerun,
    scenes,
    table_of,
    text_of,
)
from tests.tables import CLEAN, HOSTILE, HOUSES, MIXED


def pasted(content, **query):
    app = open_page("own_data", **query)
    return paste(app, content)


def paste(app, content):
    app.text_area[0].set_value(content.decode())
    return rerun(app)


def test_a_small_table_is_fitted_whole_and_its_gaps_are_named():
    app = pasted(CLEAN.encode() + b"7,NA\n")
    assert (metrics(app)["Rows used"], metrics(app)["Best-fit slope"]) == ("5", "2.0000")
    for sentence in ("y = 2x + 1.", "trained whole", "line 7, as effect is missing"):
        assert sentence in text_of(app)
    assert metrics(finish(press(app, "Train")))["Verdict"] == "Converged"
    assert "Evaluate on test set" not in [button.label for button in app.button]
    lines = {trace["name"]: trace for trace in scenes(app)[0]["panels"][0]["data"]}
    exact = lines["Least squares on the training rows"]["y"]
    assert scenes(app)[0]["player"]["captions"][-1].endswith("model y = 2x + 1")
    assert lines["Model"]["meta"]["frames"]["y"][-1] == pytest.approx(exact)


def test_several_features_are_drawn_as_predicted_against_actual():
    rows = "".join(f"{i % 7},{i % 5},{1000 + 30 * (i % 7) - 80 * (i % 5)}\n" for i in range(60))
    app = finish(press(pasted(f"a,b,price\n{rows}".encode()), "Train"))
    _, dots = scenes(app)[0]["panels"][0]["data"]
    assert (dots["name"], len(dots["x"])) == ("Validation rows", 9)
    untrained, *_, trained = dots["meta"]["frames"]["y"]
    assert trained == pytest.approx(dots["x"], abs=0.01)
    assert untrained != pytest.approx(dots["x"], abs=10)


def test_the_example_trains_compares_and_is_tested():
    app = finish(
        from_menu(press(open_page("own_data"), "Use an example"), "Compare", "Race the schedulers")
    )
    assert len(table_of(app)) == 9
    assert float(metrics(press(app, "Evaluate on test set"))["Test accuracy"][:-1]) > 80
    assert "sepal" not in str(app.query_params)


def test_another_table_takes_the_old_curves_away():
    app = finish(press(pasted(HOUSES), "Train"))
    app.session_state["own_data_tabs"] = "Table"
    rerun(app).text_area[0].set_value(CLEAN)
    app.session_state["own_data_tabs"] = "Table"
    assert (metrics(rerun(app))["Best-fit slope"], metrics(app)["Verdict"]) == ("2.0000", "–")


def test_an_ambiguous_table_waits_for_the_answer():
    app = pasted(b"a;b\n1;1.500\n2;3.000\n")
    assert "Say which decimal mark" in text_of(app)
    named(app.selectbox, "Decimal mark").select("Comma: 1.234,5")
    assert metrics(rerun(app))["Best-fit slope"] == "1500.0000"


def test_no_other_visitor_sees_the_table_and_no_shared_cache_holds_it():
    finish(press(pasted(HOUSES), "Train"))
    assert not metrics(open_page("own_data"))
    assert not any(settings.private for settings in visitors().pool._cache)


@pytest.mark.parametrize("seed", range(24))
def test_no_position_of_the_controls_gives_a_traceback(seed):
    values = random_values(
        OWN_DATA, random.Random(seed), {"epochs": 30, "more_epochs": 2, "hidden": 16}
    )
    table = [HOUSES, HOSTILE, MIXED, b"x,y\n3,1\n3,1\n"][seed % 4]
    app = pasted(
        table, luck=str(seed % 5 == 0), **{name: str(value) for name, value in values.items()}
    )
    app.session_state["own_data_Export"] = True
    assert metrics(finish(press(app, "Train")))["Verdict"] != "–"
