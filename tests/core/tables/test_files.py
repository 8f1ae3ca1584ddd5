"""Tables as people save them, each with its right result."""

from pathlib import Path

import pytest

from tests.core.tables.reading import said, selected

FILES = Path(__file__).parent / "files"


def read(name):
    return selected((FILES / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "feature", "target", "rows", "slope"),
    [
        ("clean.csv", "hours", "score", 5, 2),
        ("semicolons-cp1252.csv", "Durée", "Résultat", 5, 2),
        ("title-and-blank-rows.csv", "hours", "score", 5, 2),
        ("no-header.txt", "Column 1", "Column 2", 5, 2),
        ("missing-cells.csv", "hours", "score", 5, 2),
        ("large-values.csv", "area", "price", 5, 3000),
        ("year-header.csv", "2019", "2020", 6, 1.5),
        ("r-write-table.txt", "dose", "response", 6, 2),
        ("year-month.csv", "month", "visitors", 18, 7 / 30.4),
        ("mixed-code-column.csv", "age", "fare", 40, 0.5),
        ("name-last.csv", "weight", "range", 120, -0.2),
        ("percent-as-text-format.xlsx", "week", "share", 5, 2),
        ("small-units.csv", "load", "stretch", 20, 2.008e-05),
    ],
)
def test_a_line(name, feature, target, rows, slope):
    selection = read(name)
    assert (selection.features, selection.target) == ((feature,), target)
    assert selection.dataset.rows == rows
    assert selection.dataset.best_line[0] == pytest.approx(slope, rel=1e-4)


@pytest.mark.parametrize(
    ("name", "features", "target", "rows", "classes"),
    [
        ("hostile-labels.csv", 2, "kind", 30, 3),
        ("na-is-a-category.csv", 2, "sales", 30, 0),
        ("capped-count.csv", 2, "spend", 36, 0),
        ("zero-one-target.csv", 2, "passed", 60, 2),
        ("merged-groups.xlsx", 2, "kind", 24, 3),
        ("noisy-labels.csv", 3, "y", 275, 2),
        ("nothing-to-learn.csv", 3, "y", 275, 2),
        ("few-validation-rows.csv", 2, "y", 40, 0),
        ("last-batch-of-one.csv", 4, "y", 93, 0),
    ],
)
def test_a_table(name, features, target, rows, classes):
    data = read(name).dataset
    assert (len(data.features), data.target.name, data.rows) == (features, target, rows)
    assert len(data.target.labels or []) == classes


def test_what_was_done_is_said():
    assert "line 3, as score is missing (“NA”); line 6, as hours is empty." in said(
        read("missing-cells.csv")
    )
    assert "“3+” is taken as 3" in said(read("capped-count.csv"))
    assert read("na-is-a-category.csv").dataset.features[0].labels == ["NA", "EU", "AS"]


def test_unsaved_formulas_get_a_message_and_not_another_target():
    selection = read("uncached-formulas.xlsx")
    assert (selection.target, selection.dataset) == ("total", None)
    assert selection.error.startswith("total holds formulas with no saved values. Open the")
