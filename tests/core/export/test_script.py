import ast
import io
import subprocess
import sys
from dataclasses import replace
from functools import cache

import nbformat
import numpy as np
import pytest
import torch

from core.export import files
from core.export.program import Program
from core.export.script import model_source, notebook, script, training_code
from core.formatting import result
from core.lessons.boundary.settings import BoundarySettings
from core.lessons.catalog import LESSONS
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import finish
from core.tables.dataset import Variable, make_dataset
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from tests.core.export.exporting import (
    EVERY_PAGE,
    SMALL_MNIST,
    execute,
    lesson_of,
    name_of,
    own,
    program_of,
    trained,
)
from tests.tables import HOSTILE, HOUSES, MIXED

DESCENTS = LESSONS["gradient_descent"].presets
CHANGES = "0:0.00002,3:0,5:0.00001,11:0.00003"
METHODS = [{"scheduler": name, "changes": CHANGES} for name in SCHEDULERS]
METHODS += [{"optimizer": name} for name in OPTIMIZERS]
CONTINUED = [
    IrisSettings(epochs=9, more_epochs=6, lr=2, scheduler=name, changes="4:1,11:3")
    for name in SCHEDULERS
]
SPECIAL = [
    DESCENTS["Off the mountain"],
    DESCENTS["Himmelblau"],
    DescentSettings(function="parabola", start=5, lr=0.2, steps=40),  # ends tiny
    DescentSettings(function="parabola", start=5, lr=3, steps=40),  # ends huge
    DescentSettings(function="custom", formula="2^x/sqrt(2) - (-3)|x| + e^-x"),
    DescentSettings(function="custom", formula="x^(2/3) + x^(1/3)", start=-2, steps=10),
    DescentSettings(scheduler="by_hand", changes=",".join(f"{i}:0.0{i}" for i in range(1, 60))),
    SlopeSettings(scheduler="halve", watch="sampled", loss="mse", lr=0.01, epochs=100),
    FiveStepsSettings(zero_grad=False, epochs=50, order="reversed"),
    BoundarySettings(epochs=4, dataset="spiral", widths="8,8", activation="relu", penalty="l1"),
    BoundarySettings(epochs=4, widths="none", features="xy", added="1:-2:blue", removed="0,2"),
    BoundarySettings(epochs=4, init_scale=3, penalty="l2", scheduler="halve"),
    IrisSettings(epochs=30, layers=2, hidden=5, activation="relu", loss="cross_entropy", bias=True),
    SMALL_MNIST.replace(dropout=0.3, layers=2, weight_decay=0.01, order="sorted"),
    SMALL_MNIST.replace(scheduler="one_cycle", more_epochs=2),
    own(HOSTILE, layers=1),
    own(HOUSES),
    own(HOUSES, scale=False, lr=1e-5),
]
RUNS = [run.replace(**method) for run in EVERY_PAGE for method in METHODS] + CONTINUED + SPECIAL


@pytest.fixture(autouse=True)
def unpack_mnist_once(monkeypatch):
    """Unpacking takes several times as long as the short runs here."""
    monkeypatch.setattr(np.lib.npyio.NpzFile, "__getitem__", lambda _, name: unpacked()[name])


@cache
def unpacked(read=np.lib.npyio.NpzFile.__getitem__):
    with np.load("mnist.npz") as file:
        return {name: read(file, name) for name in file.files}


def script_of(settings, **options):
    return script(program_of(settings), settings, trained(settings).history.epochs_done, **options)


def printed(capsys):
    return dict(line.split(": ") for line in capsys.readouterr().out.splitlines())


def test_every_lesson_is_tried():
    assert {lesson_of(settings).name for settings in EVERY_PAGE} == set(LESSONS)


@pytest.mark.parametrize("settings", RUNS, ids=name_of)
def test_the_script_has_the_apps_losses_and_prints_its_results(settings, capsys):
    history = trained(settings).history
    losses = execute(settings, script_of(settings))["losses"]
    assert losses == pytest.approx(history.epochs["loss"][1:], rel=1e-6)
    results = lesson_of(settings).results_of(settings)
    assert printed(capsys) == {
        entry.label: entry.text(history.last(entry.column)) for entry in results
    }


@pytest.mark.parametrize("settings", EVERY_PAGE, ids=name_of)
def test_a_stopped_run_keeps_the_schedule_of_its_plan(settings):
    settings = settings.replace(scheduler="cosine")
    losses = execute(settings, script(program_of(settings), settings, 3))["losses"]
    assert losses == pytest.approx(trained(settings).history.epochs["loss"][1:4], rel=1e-6)


@pytest.mark.parametrize(
    ("settings", "score"),
    [
        (IrisSettings(epochs=20), "accuracy"),
        (SMALL_MNIST, "accuracy"),
        (own(HOSTILE), "accuracy"),
        (own(MIXED), "loss"),
    ],
)
def test_the_script_opens_the_test_set_only_if_the_page_did(settings, score, capsys):
    assert f"Test {score}" not in script_of(settings)
    execute(settings, script_of(settings, with_test=True))
    problem = settings.trained(trained(settings).weights)
    expected = problem.score(problem.test_set())[score]
    assert printed(capsys)[f"Test {score}"] == result(expected, as_percent=score == "accuracy")


@pytest.mark.parametrize("settings", EVERY_PAGE, ids=name_of)
def test_the_script_holds_the_model_file_and_needs_only_torch_and_numpy(settings):
    code, source = script_of(settings), model_source(program_of(settings))
    assert source == (lesson_of(settings).folder / "model.py").read_text(encoding="utf-8")
    assert source.rpartition("import ")[2] in code
    assert set(source.splitlines()) <= set(code.splitlines())
    nodes = list(ast.walk(ast.parse(code)))
    modules = [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names <= {"torch", "numpy"}


def test_the_scripts_are_tidy(tmp_path):
    # A formula keeps its own spacing around powers, so the longer ones are left out.
    runs = [run for run in RUNS if getattr(run, "function", "") not in ("custom", "himmelblau")]
    for number, settings in enumerate(runs):
        code = script(program_of(settings), settings, settings.total_epochs, with_test=True)
        (tmp_path / f"run_{number}.py").write_text(code, encoding="utf-8")
    for command in (["format", "--diff"], ["check", "--select", "E,F,I,W"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--isolated", "--line-length", "100"]
        report = subprocess.run(ruff, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert report.returncode == 0, report.stdout


def test_names_and_labels_stay_text():
    texts = ["a\n# %% Results\nraise SystemExit", 'it\'s "so"', "{{ 1 / 0 }}\\", "é\r\u2028b"]
    numbers = np.arange(24) % 4
    features = [Variable(text, numbers * 1.5 + place) for place, text in enumerate(texts)]
    table = finish(make_dataset(features, Variable(texts[0], numbers, texts)))
    settings = OwnDataSettings(table=table, epochs=3)
    names = execute(settings, script_of(settings))
    assert names["header"] == [*texts, texts[0]]
    assert names["losses"] == pytest.approx(trained(settings).history.epochs["loss"][1:])


def test_a_new_lesson_needs_only_the_blocks_that_differ(tmp_path, capsys):
    model = model_source(LESSONS["linear_slope"].program) + "\n\nloss_fn = nn.MSELoss()\n"
    (tmp_path / "model.py").write_text(model)
    (tmp_path / "script.py.jinja").write_text('{% extends "templates/script.py.jinja" %}')
    names = {}
    exec(script(Program(tmp_path, ("loss",)), SlopeSettings(lr=0.01), 50), names)
    assert names["model"].m.item() == pytest.approx(2)
    assert list(printed(capsys)) == ["Training loss"]


class SignDescent(torch.optim.SGD):
    def step(self):
        for weight in self.param_groups[0]["params"]:
            weight.grad.sign_()
        super().step()


def test_an_optimizer_of_our_own_is_exported_with_its_source(monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "sgd", replace(OPTIMIZERS["sgd"], torch_class=SignDescent))
    settings = DescentSettings(function="parabola", start=5, lr=1)
    assert execute(settings, script(program_of(settings), settings, 3))["losses"] == [16, 9, 4]


def test_the_training_code_runs_from_the_model_to_the_end_of_the_loop():
    settings = IrisSettings(epochs=9, more_epochs=6)
    lines = training_code(program_of(settings), settings).splitlines()
    assert lines[0].startswith("model = make_model(")
    assert "for epoch in range(15):" in lines
    assert "losses.append" in lines[-1]
    assert set(lines) <= set(script_of(settings).splitlines())


@pytest.mark.parametrize("settings", EVERY_PAGE, ids=name_of)
def test_the_notebook_is_valid_and_has_the_apps_losses(settings):
    book = nbformat.reads(notebook(program_of(settings), settings, settings.length), as_version=4)
    nbformat.validate(book)
    *cells, plot = (cell.source for cell in book.cells if cell.cell_type == "code")
    expected = trained(settings).history.epochs["loss"][1:]
    assert execute(settings, "\n".join(cells))["losses"] == pytest.approx(expected, rel=1e-6)
    assert "plt.plot" in plot


@pytest.mark.parametrize("settings", EVERY_PAGE, ids=name_of)
def test_the_weights_load_safely_and_are_those_that_the_script_reaches(settings):
    saved = io.BytesIO(files.state_dict(trained(settings).weights))
    model = execute(settings, script_of(settings))["model"]
    torch.testing.assert_close(torch.load(saved, weights_only=True), model.state_dict())
