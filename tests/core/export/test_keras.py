"""What can be told without Keras. tests/browser/test_exports_for_real.py runs the code."""

import subprocess
import sys
from itertools import product

import pytest

from core.export.keras import keras_code
from core.lessons.iris.settings import IrisSettings
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from tests.core.export.exporting import SMALL_MNIST, program_of


def assert_tidy(runs, folder):
    """Ruff also finds any name that the code uses and does not define."""
    for number, settings in enumerate(runs):
        (folder / f"run_{number}.py").write_text(keras_code(program_of(settings), settings))
    for command in (["format", "--diff"], ["check", "--select", "E,F,W", "--ignore", "E402"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--isolated", "--line-length", "100"]
        report = subprocess.run(ruff, cwd=folder, capture_output=True, encoding="utf-8")
        assert report.returncode == 0, report.stdout


def test_every_optimizer_and_scheduler_gives_tidy_code(tmp_path):
    networks = [
        IrisSettings(),
        IrisSettings(loss="cross_entropy", bias=True, weight_decay=0.1, more_epochs=3),
        SMALL_MNIST.replace(dropout=0.1, order="sorted", changes="0:0.1,5:0"),
    ]
    runs = [
        network.replace(optimizer=optimizer, scheduler=scheduler)
        for network, optimizer, scheduler in product(networks, OPTIMIZERS, SCHEDULERS)
    ]
    assert_tidy(runs, tmp_path)


@pytest.mark.parametrize(
    ("kind", "entries", "like"),
    [
        ("optimizer", OPTIMIZERS, "adam"),
        ("scheduler", SCHEDULERS, "cosine"),
        ("scheduler", SCHEDULERS, "step"),
        ("scheduler", SCHEDULERS, "plateau"),
    ],
)
def test_the_code_says_what_it_has_no_version_of(kind, entries, like, monkeypatch, tmp_path):
    monkeypatch.setitem(entries, "new", entries[like])
    monkeypatch.setitem(IrisSettings.fields()[kind].options, "new", "New")
    settings = IrisSettings(more_epochs=2, **{kind: "new"})
    remark = f'# There is no Keras version of the {kind} "{entries[like].label}"'
    assert remark in keras_code(program_of(settings), settings)
    assert_tidy([settings], tmp_path)
