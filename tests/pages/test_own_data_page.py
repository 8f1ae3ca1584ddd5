import pytest

from tests.helpers import until
from tests.tables import CLEAN, HOSTILE, HOUSES, MIXED

pytestmark = pytest.mark.usefixtures("without_remedies")


def read(page):
    until(lambda: not page.state.claims.get("reading") or not page.rerun())
    return page


def paste(page, content):
    if "Table" in [tab.label for tab in page.rerun().app.tabs]:
        page.open_tab("Table")
    return read(page.set("text_area", "Or paste cells", content.decode()))


@pytest.fixture
def pasted(open_page):
    return lambda content, **query: paste(open_page("own_data", **query), content)


def test_a_small_table_is_fitted_whole_and_its_gaps_are_named(pasted):
    page = pasted(CLEAN.encode() + b"7,NA\n")
    assert (page.results["Rows used"], page.results["Best-fit slope"]) == ("5", "2.0000")
    for sentence in ("y = 2x + 1.", "trained whole", "line 7, as effect is missing"):
        assert sentence in page.text
    assert page.train().results["Verdict"] == "Converged"
    assert "Evaluate on test set" not in page.buttons
    lines = page.traces(0)
    exact = lines["Least squares on the training rows"]["y"]
    assert page.chart["player"]["captions"][-1].endswith("model y = 2x + 1")
    assert lines["Model"]["meta"]["frames"]["y"][-1] == pytest.approx(exact)


def test_several_features_are_drawn_as_predicted_against_actual(open_tab):
    rows = "".join(f"{i % 7},{i % 5},{1000 + 30 * (i % 7) - 80 * (i % 5)}\n" for i in range(60))
    tab = open_tab("own_data").with_table(f"a,b,price\n{rows}".encode()).train()
    dots = tab.traces(0)["Validation rows"]
    assert len(dots["x"]) == 9
    untrained, *_, trained = dots["meta"]["frames"]["y"]
    assert trained == pytest.approx(dots["x"], abs=0.01)
    assert untrained != pytest.approx(dots["x"], abs=10)


def test_the_example_trains_compares_and_is_tested(open_page):
    page = read(open_page("own_data", epochs="40").click("Use an example"))
    page.from_menu("Compare", "Race the schedulers").finish()
    assert len(page.table) == 9
    assert float(page.table[0]["Validation loss"]) == pytest.approx(
        page.history.last("validation_loss"), rel=1e-3
    )
    assert float(page.press("Evaluate on test set").finish().results["Test accuracy"][:-1]) > 75
    assert "sepal" not in page.stage["link"]


def test_another_table_takes_the_old_curves_and_the_old_tuning_away(pasted):
    page = pasted(HOUSES).type(lr=0.00001, epochs=7, layers=1).train()
    paste(page.from_menu("Compare", "Keep this run"), CLEAN.encode())
    assert (page.results["Best-fit slope"], page.results["Verdict"]) == ("2.0000", "–")
    assert page.query == pasted(CLEAN.encode()).query


def test_a_refused_file_leaves_the_table_and_its_run_in_place(pasted):
    page = pasted(HOUSES, epochs="5").train()
    before = page.results
    assert "Pasted cells stays in place" in paste(page, b"just words").app.error[0].value.replace(
        "\\", ""
    )
    assert page.results == before


def test_a_look_at_the_test_set_is_remembered_for_the_table_whatever_its_features(pasted):
    def look(page):
        return page.train().press("Evaluate on test set").finish().sentence

    page = pasted(MIXED, epochs="5")
    assert "no longer unseen" not in look(page)
    read(page.open_tab("Table").set("multiselect", "Features", ["rooms"]))
    assert "judged 2 models" in look(page)
    assert "no longer unseen" not in look(paste(page, HOSTILE))


def test_an_ambiguous_table_waits_for_the_answer(pasted):
    page = pasted(b"a;b\n1;1.500\n2;3.000\n")
    assert "Say which decimal mark" in page.text
    read(page.set("selectbox", "Decimal mark", "Comma: 1.234,5"))
    assert page.results["Best-fit slope"] == "1500.0000"


def test_no_other_visitor_sees_the_table_and_the_cache_drops_it_with_the_tab(open_tab, pool):
    tab = open_tab("own_data", epochs=5).with_table(HOUSES).train()
    assert not open_tab("own_data").results
    assert any(job.private for job in pool.cache)
    tab.workspace.close()
    assert not any(job.private for job in pool.cache)


@pytest.mark.parametrize("size", ["e-200", "e200"])
def test_a_column_of_extreme_size_gets_a_result_or_a_message(pasted, pool, size):
    page = pasted(("x,y\n" + "".join(f"{i}{size},{2 * i}\n" for i in range(1, 9))).encode())
    workers = list(pool.workers)
    assert page.app.error or page.train().results["Verdict"] == "Converged"
    assert "could not be computed" not in page.text
    assert not any(worker.is_lost for worker in workers)
