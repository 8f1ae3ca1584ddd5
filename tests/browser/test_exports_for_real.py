"""The exports in real Keras and in a real Jupyter kernel. They are slow, and need no browser."""

import base64
import io
import json
import os
import subprocess
import sys
from itertools import product

import nbformat
import pytest
import torch
from nbclient import NotebookClient
from PIL import Image

from core.export.keras import keras_code
from core.export.script import notebook, script
from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from tests.core.export.exporting import (
    EVERY_PAGE,
    SMALL_MNIST,
    lay_out_files,
    lesson_of,
    name_of,
    program_of,
    trained,
)

IRIS = IrisSettings(epochs=12, hidden=4, bias=True, changes="0:0.2,3:0,5:0.05,13:0.1")
SGD_RATE, ADAPTIVE_RATE = 2, 0.1

RUN_EACH = """
import json, sys
for package in json.loads(sys.argv[1]):
    sys.modules[package] = None  # as if it were not installed
outcomes = []
for code in json.load(sys.stdin):
    names = {}
    exec(code, names)
    outcomes.append({"backend": names["keras"].backend.backend(), **names["history"].history})
print("\\n" + json.dumps(outcomes))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    lay_out_files(IRIS, folder)
    lay_out_files(SMALL_MNIST, folder)
    return folder


@pytest.fixture
def run_keras(folder, tmp_path):
    """In a process of its own, by default with only PyTorch and with Keras never used before."""

    def run_keras(programs, missing=("tensorflow", "jax"), **variables):
        environment = {name: os.environ[name] for name in os.environ if name != "KERAS_BACKEND"}
        environment |= {"KERAS_HOME": str(tmp_path), "OMP_NUM_THREADS": "1", **variables}
        output = subprocess.check_output(
            [sys.executable, "-c", RUN_EACH, json.dumps(missing)],
            input=json.dumps(programs),
            cwd=folder,
            env=environment,
            encoding="utf-8",
        )
        return json.loads(output.splitlines()[-1])

    return run_keras


def code_of(settings):
    return keras_code(program_of(settings), settings)


def iris_with(optimizer, **more):
    is_sgd = OPTIMIZERS[optimizer].torch_class is torch.optim.SGD
    return IRIS.replace(optimizer=optimizer, lr=SGD_RATE if is_sgd else ADAPTIVE_RATE, **more)


def assert_same_iris_curves(runs, run_keras):
    for settings, outcome in zip(runs, run_keras(list(map(code_of, runs))), strict=True):
        # Adam's epsilon is in another place, as the code says.
        tolerance = 3e-4 if settings.optimizer in ("adam", "adamw") else 2e-5
        expected = trained(settings).history.updates["loss"]
        assert outcome["loss"] == pytest.approx(expected, rel=tolerance), settings


def test_keras_follows_the_iris_curve_with_every_optimizer_and_scheduler(run_keras):
    runs = [
        iris_with(optimizer, scheduler=scheduler, weight_decay=decay, more_epochs=more)
        for optimizer, scheduler in product(OPTIMIZERS, SCHEDULERS)
        for decay, more in ((0, 0), (0.02, 5))
    ]
    assert_same_iris_curves(runs, run_keras)


def test_keras_follows_the_iris_curve_off_the_usual_settings(run_keras):
    stuck = [
        iris_with("momentum", scheduler=name, epochs=30, patience=1, factor=0.5).replace(lr=20)
        for name in ("halve", "plateau")
    ]
    for settings in stuck:
        assert len(set(trained(settings).history.updates["lr"])) > 2
    others = [
        IrisSettings(epochs=15),
        IrisSettings(epochs=15, weight_decay=0.1),
        IRIS.replace(loss="cross_entropy", activation="tanh", layers=2),
        IRIS.replace(activation="relu", layers=4, split_seed=7, seed=3),
        iris_with("adagrad", initial_sum=0.5),
        iris_with("adam", beta1=0, beta2=0.5),
        iris_with("sgd", scheduler="drop", drop_at=0, final_lr=1),
        iris_with("sgd", scheduler="by_hand", changes=""),
    ]
    shortest = [
        iris_with("sgd", scheduler=name, epochs=epochs, more_epochs=3)
        for name, epochs in product(("cosine", "warmup_cosine", "one_cycle"), (1, 2, 3))
    ]
    assert_same_iris_curves(stuck + others + shortest, run_keras)


def test_keras_learns_mnist_as_well(run_keras):
    base = MnistSettings(train_size=2000, epochs=2, validation=0.01)
    runs = [
        base,
        base.replace(optimizer="rmsprop", scheduler="warmup_cosine", dropout=0.1),
        base.replace(scheduler="plateau"),
    ]
    for settings, outcome in zip(runs, run_keras(list(map(code_of, runs))), strict=True):
        assert outcome["loss"][-1] == pytest.approx(trained(settings).history.last("loss"), rel=0.3)


def test_keras_follows_the_mnist_curve_if_it_is_given_the_same_start(run_keras, tmp_path):
    base = SMALL_MNIST.replace(order="given", optimizer="nesterov", lr=0.05, weight_decay=0.01)
    runs = [base.replace(scheduler=name, more_epochs=1, changes="9:0.01") for name in SCHEDULERS]
    runs.append(base.replace(order="sorted"))
    start = tmp_path / "start.pt"
    torch.save([weight.detach().t() for weight in base.model_factory().parameters()], start)
    load = f"import torch\nmodel.set_weights(torch.load({str(start)!r}))\n"
    programs = [code_of(run).replace("model.compile", load + "model.compile") for run in runs]
    for settings, outcome in zip(runs, run_keras(programs), strict=True):
        epochs = trained(settings).history.epochs
        assert outcome["loss"] == pytest.approx(epochs["loss"][1:], rel=1e-4), settings
        assert outcome["val_loss"] == pytest.approx(epochs["validation_loss"][1:], rel=1e-4)


def test_keras_runs_on_torch_even_after_it_has_saved_its_default(run_keras, tmp_path):
    assert run_keras([code_of(IRIS)])[0]["backend"] == "torch"
    assert json.loads((tmp_path / "keras.json").read_text())["backend"] == "tensorflow"
    assert run_keras([code_of(IRIS)])[0]["backend"] == "torch"


def test_a_chosen_backend_is_left_alone(folder, tmp_path):
    """Only the lines before `import keras` run, since no second backend need be installed."""
    choose = code_of(IRIS).partition("import keras")[0] + "print(os.environ.get('KERAS_BACKEND'))"

    def backend_with(**variables):
        environment = {name: os.environ[name] for name in os.environ if name != "KERAS_BACKEND"}
        environment |= {"KERAS_HOME": str(tmp_path), **variables}
        return subprocess.check_output([sys.executable, "-c", choose], env=environment, text=True)

    assert backend_with(KERAS_BACKEND="jax") == "jax\n"
    (tmp_path / "keras.json").write_text('{"backend": "numpy"}')
    assert backend_with() == "None\n"


def results_of(settings):
    history = trained(settings).history
    entries = lesson_of(settings).results_of(settings)
    return [f"{entry.label}: {entry.text(history.last(entry.column))}" for entry in entries]


def test_the_default_mnist_script_prints_the_pages_results(folder):
    settings = MnistSettings(epochs=1)
    (folder / "mnist.py").write_text(script(program_of(settings), settings, 1), encoding="utf-8")
    output = subprocess.check_output([sys.executable, "-I", "mnist.py"], cwd=folder, text=True)
    assert output.splitlines() == results_of(settings)


@pytest.mark.parametrize("settings", EVERY_PAGE, ids=name_of)
def test_the_notebook_runs_in_a_kernel_and_draws_the_losses(settings, folder, monkeypatch):
    # Importing Streamlit picks a backend that shows nothing, and the kernel would inherit it.
    monkeypatch.delenv("MPLBACKEND", raising=False)
    lay_out_files(settings, folder)
    book = nbformat.reads(notebook(program_of(settings), settings, settings.length), as_version=4)
    # A kernel closes a figure once it is shown, so it is kept here to be looked at.
    keep = "import matplotlib.pyplot as plt\nshow = plt.show\n"
    keep += "plt.show = lambda: (globals().update(axes=plt.gca()), show())[1]"
    look = "print(axes.get_xlabel(), *axes.lines[0].get_ydata())"
    book.cells.insert(-1, nbformat.v4.new_code_cell(keep))
    book.cells.append(nbformat.v4.new_code_cell(look))
    NotebookClient(book, timeout=120, resources={"metadata": {"path": folder}}).execute()

    printed, figure, line = (output for cell in book.cells for output in cell.get("outputs", []))
    assert printed.text.splitlines() == results_of(settings)
    picture = Image.open(io.BytesIO(base64.b64decode(figure.data["image/png"]))).convert("RGB")
    first_line_colour = (31, 119, 180)
    assert first_line_colour in [colour for _, colour in picture.getcolors(2**24)]
    x_label, *losses = line.text.split()
    assert x_label == settings.epoch_name
    expected = trained(settings).history.epochs["loss"][1:]
    assert list(map(float, losses)) == pytest.approx(expected, rel=1e-6)
