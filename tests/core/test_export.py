import csv
import io
import os
import subprocess
import sys
from unittest.mock import MagicMock

import nbformat
import pytest
import torch

from core.export import files
from core.export.keras_code import keras_code
from core.export.recipes import recipe_for
from core.export.script import notebook, script
from core.lessons import PAGES
from core.lessons.gradient_descent.settings import DESCENT, DescentSettings
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from tests.helpers import held_out_scores, trained
from tests.tables import HOSTILE, HOUSES, LABELS, MIXED, dataset_of
from ui import words


def own(content, **settings):
    return OwnDataSettings(table=dataset_of(content), epochs=12, **settings)


SMALL_MNIST = MnistSettings(train_size=200, epochs=4, hidden=16, validation=0.01)
EVERY_PAGE = [
    DescentSettings(steps=20),
    SlopeSettings(epochs=30),
    FiveStepsSettings(epochs=9, batch_size=3, order="shuffled"),
    IrisSettings(epochs=20),
    SMALL_MNIST,
    own(MIXED),
]
METHODS = [{"scheduler": name} for name in SCHEDULERS] + [
    {"optimizer": name} for name in OPTIMIZERS
]
SPECIAL = [
    DESCENT.presets["Off the mountain"],
    DESCENT.presets["Himmelblau"],
    DescentSettings(function="custom", formula="2^x/sqrt(2) - (-3)|x| + e^-x"),
    SlopeSettings(scheduler="halve", watch="sampled", loss="mse", lr=0.01),
    FiveStepsSettings(zero_grad=False, epochs=50, order="reversed"),
    IrisSettings(epochs=30, layers=2, hidden=5, activation="relu", loss="cross_entropy", bias=True),
    SMALL_MNIST.replace(dropout=0.3, layers=2, weight_decay=0.01, order="sorted"),
    SMALL_MNIST.replace(scheduler="one_cycle", more_epochs=2),
    own(HOSTILE, layers=1),
    own(HOUSES),
    own(HOUSES, scale=False, lr=1e-5),
]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    torch.set_default_dtype(torch.float32)


def lay_out_files(settings):
    for name, content in recipe_for(settings).files.items():
        with open(name, "wb") as file:  # noqa: PTH123
            file.write(content())


def execute(settings, code):
    lay_out_files(settings)
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize(
    "settings", [run.replace(**method) for run in EVERY_PAGE for method in METHODS] + SPECIAL
)
def test_the_script_has_the_apps_losses_and_prints_its_results(settings, capsys):
    history = trained(settings).history
    code = script(settings, history.epochs_done)
    assert execute(settings, code)["losses"] == pytest.approx(history.epochs["loss"][1:], rel=1e-6)
    lesson = next(page for page in PAGES if type(page.default) is type(settings))
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    for label, value in lesson.results(settings, history).items():
        assert printed[label] == words.result(label, value) or float(
            printed[label]
        ) == pytest.approx(value, rel=1e-9)


@pytest.mark.parametrize("settings", [IrisSettings(epochs=20), SMALL_MNIST, own(HOSTILE)])
def test_the_script_opens_the_test_set_only_if_the_page_did(settings, capsys):
    assert "Test accuracy" not in script(settings, settings.epochs)
    execute(settings, script(settings, settings.epochs, with_test=True))
    assert f"Test accuracy: {held_out_scores(settings)['accuracy']:.2%}" in capsys.readouterr().out


@pytest.mark.parametrize("settings", EVERY_PAGE)
def test_the_notebook_is_valid_and_plots_the_losses(settings, monkeypatch):
    matplotlib = MagicMock()
    monkeypatch.setitem(sys.modules, "matplotlib", matplotlib)
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", matplotlib.pyplot)
    expected = trained(settings).history.epochs["loss"][1:]
    book = nbformat.reads(notebook(settings, settings.length), as_version=4)
    nbformat.validate(book)
    execute(settings, "\n".join(cell.source for cell in book.cells if cell.cell_type == "code"))
    assert matplotlib.pyplot.plot.call_args.args[1] == pytest.approx(expected, rel=1e-6)


def keras_losses(runs):
    """In a process of its own, since Keras changes PyTorch's global state."""
    for settings in runs:
        lay_out_files(settings)
    program = "".join(
        f"{keras_code(run)}\nprint('losses', *history.history['loss'])\n" for run in runs
    )
    environment = {**os.environ, "KERAS_BACKEND": "torch", "KERAS_HOME": "."}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    return [
        list(map(float, line.split()[1:]))
        for line in output.splitlines()
        if line.startswith("losses")
    ]


def test_keras_follows_the_same_iris_curve():
    base = IrisSettings(epochs=15)
    runs = [base.replace(lr=0.02, optimizer=name) for name in OPTIMIZERS if name != "rmsprop"]
    runs += [base.replace(lr=2, scheduler=name) for name in ("drop", "step", "exponential", "cosine")]
    runs.append(base.replace(loss="cross_entropy", bias=True, activation="tanh", layers=2))
    for settings, losses in zip(runs, keras_losses(runs), strict=True):
        assert losses == pytest.approx(trained(settings).history.updates["loss"], rel=5e-3), (
            settings
        )


def test_keras_learns_mnist_as_well():
    base = MnistSettings(train_size=2000, epochs=2, validation=0.01)
    runs = [
        base,
        base.replace(optimizer="rmsprop", scheduler="warmup_cosine", dropout=0.1),
        base.replace(scheduler="plateau"),
    ]
    for settings, losses in zip(runs, keras_losses(runs), strict=True):
        assert losses[-1] == pytest.approx(trained(settings).history.last("loss"), rel=0.3)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_history_has_every_update_of_every_run_and_its_text_stays_text():
    runs = [("-x^2", SMALL_MNIST), ("rate 1", SMALL_MNIST.replace(lr=1, epochs=1))]
    rows = rows_of(files.history_csv([(label, run, trained(run).history) for label, run in runs]))
    history, first = trained(SMALL_MNIST).history, [row for row in rows if row["run"] == "'-x^2"]
    assert len(rows) == (1 + 28) + (1 + 7)
    assert [float(row["batch_loss"]) for row in first[1:]] == history.updates["loss"].tolist()
    assert [(int(row["epoch"]), float(row["loss"])) for row in first if row["loss"]] == list(
        enumerate(history.epochs["loss"])
    )


def test_labels_in_the_offered_table_are_no_formulas():
    kinds = {row["kind"] for row in rows_of(files.table_csv(own(HOSTILE).data))}
    assert kinds == {"'" + LABELS[0], *LABELS[1:]}


def test_the_weights_load_safely_and_are_those_that_the_script_reaches():
    saved = files.state_dict(trained(SMALL_MNIST).snapshots[4])
    model = execute(SMALL_MNIST, script(SMALL_MNIST, 4))["model"]
    torch.testing.assert_close(torch.load(io.BytesIO(saved), weights_only=True), model.state_dict())
