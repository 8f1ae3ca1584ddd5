import csv
import io

import numpy as np
import pytest

from core.data import mnist
from core.export.files import CELLS_PER_STEP, history_csv
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.own_data.files import table_csv
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import finish
from core.tables.dataset import Variable, make_dataset
from core.training.history import History
from tests.core.export.exporting import SMALL_MNIST, lay_out_files, own, program_of, trained
from tests.tables import HOSTILE, LABELS


def rows_of(steps):
    return list(csv.DictReader(io.StringIO(finish(steps).decode("utf-8-sig"))))


def history_rows(**runs):
    columns = program_of(next(iter(runs.values()))).columns
    labelled = [(label, run, trained(run).history) for label, run in runs.items()]
    return rows_of(history_csv(columns, labelled))


def test_history_has_every_update_of_every_run_and_its_text_stays_text():
    rows = history_rows(**{"-x^2": SMALL_MNIST, "rate 1": SMALL_MNIST.replace(lr=1, epochs=1)})
    history, first = trained(SMALL_MNIST).history, [row for row in rows if row["run"] == "'-x^2"]
    assert len(rows) == (1 + 28) + (1 + 7)
    assert [float(row["batch_loss"]) for row in first[1:]] == history.updates["loss"].tolist()
    assert [int(row["epoch"]) for row in first[:9]] == [0, 1, 1, 1, 1, 1, 1, 1, 2]
    assert [(int(row["epoch"]), float(row["loss"])) for row in first if row["loss"]] == list(
        enumerate(history.epochs["loss"])
    )


def test_history_has_only_the_columns_that_occur():
    curve, surface = DescentSettings(steps=2), DescentSettings(function="saddle", steps=2)
    assert ",".join(history_rows(curve=curve)[0]) == "run,update,epoch,lr,batch_loss,loss,x"
    rows = history_rows(curve=curve, surface=surface)
    assert [row["run"] for row in rows if row["y"]] == ["surface", "surface", "surface"]


def test_a_run_that_has_not_begun_has_only_its_first_row():
    rows = rows_of(history_csv(["loss"], [("new", SMALL_MNIST, History())]))
    assert rows == [{"run": "new", "update": "0", "epoch": "0", "lr": "", "batch_loss": ""}]


def test_labels_in_the_offered_table_are_no_formulas():
    kinds = {row["kind"] for row in rows_of(table_csv(own(HOSTILE)))}
    assert kinds == {"'" + LABELS[0], *LABELS[1:]}


def test_a_long_table_is_written_in_steps_with_every_digit():
    x, y = np.random.default_rng(0).normal(size=(2, CELLS_PER_STEP + 7))
    settings = OwnDataSettings(table=finish(make_dataset([Variable("x", x)], Variable("y", y))))
    assert list(table_csv(settings)) == pytest.approx([0.5, 1], abs=0.001)
    assert [float(row["y"]) for row in rows_of(table_csv(settings))] == y.tolist()


def test_mnist_is_laid_out_as_keras_has_it():
    lay_out_files(SMALL_MNIST)
    with np.load("mnist.npz") as file:
        for name, part, rows in (("train", "train", 60_000), ("test", "t10k", 10_000)):
            images, labels = file[f"x_{name}"], file[f"y_{name}"]
            assert (images.shape, images.dtype, labels.dtype) == ((rows, 28, 28), "uint8", "uint8")
            assert np.array_equal(images, mnist(part)[0])
            assert np.array_equal(labels, mnist(part)[1])
