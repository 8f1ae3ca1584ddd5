import gzip
import hashlib
import math

import pytest
import torch
from pytest import approx

from core import data
from core.lessons.mnist.lesson import LESSON
from core.lessons.mnist.problem import Tally
from core.lessons.mnist.settings import MnistSettings
from core.training.problem import Update
from core.training.run import run
from tests.helpers import held_out_scores, trained

PRESETS = LESSON.presets


@pytest.mark.parametrize(
    ("name", "md5"),
    [
        ("train-images-idx3", "6bbc9ace898e44ae57da46a324031adb"),
        ("train-labels-idx1", "a25bea736e30d166cdddb491f175f624"),
        ("t10k-images-idx3", "2646ac647ad5339dbf082846283269ea"),
        ("t10k-labels-idx1", "27ae3e4e09519cfbb04c329615203637"),
    ],
)
def test_files_are_the_published_ones(name, md5):
    content = gzip.decompress((data.FOLDER / "mnist" / f"{name}-ubyte.gz").read_bytes())
    assert hashlib.md5(content).hexdigest() == md5


@pytest.mark.parametrize(
    ("settings", "low", "high"),
    [
        (PRESETS["First network"], 0.973, 0.982),
        (PRESETS["Plain SGD"], 0.84, 0.88),
        (PRESETS["Plain SGD"].replace(lr=0.1), 0.968, 0.98),
        (PRESETS["No shuffling"], 0.15, 0.4),
        (MnistSettings(order="given"), 0.968, 0.982),
        (PRESETS["Rate too high"], 0.08, 0.2),
    ],
)
@pytest.mark.long
def test_accuracy_on_the_test_set(settings, low, high):
    assert low <= held_out_scores(settings)["accuracy"] <= high


@pytest.mark.long
def test_untrained_loss_is_ln_10_and_training_passes_the_softmax_floor():
    losses = trained(MnistSettings()).history.epochs["loss"]
    assert losses[0] == approx(math.log(10), abs=0.03)
    assert losses[-1] < 0.1


@pytest.mark.long
def test_overfitting_preset_turns_upwards():
    losses = trained(PRESETS["Overfitting"]).history.epochs["validation_loss"]
    assert 7 <= losses.argmin() <= 16
    assert (losses.min(), losses[-1]) == approx((0.35, 0.51), abs=0.03)


def test_validation_is_split_off_before_sorting_and_subsetting():
    problem = MnistSettings(order="sorted", train_size=100).problem()
    assert torch.equal(problem.validation[1], data.mnist("train")[1][54_000:])
    assert len(problem.training[1]) == 100


def test_training_never_opens_the_test_set(monkeypatch):
    opened = []
    for module in ("settings", "problem"):
        monkeypatch.setattr(
            f"core.lessons.mnist.{module}.mnist",
            lambda part: opened.append(part) or data.mnist(part),
        )
    run(MnistSettings(train_size=64, epochs=1))
    assert set(opened) == {"train"}


def test_epoch_loss_is_weighted_by_batch_size():
    tally = Tally()
    for rows, loss in [(64, 1.0), (1, 3.0)]:
        tally.add(Update(loss, 0.1, torch.zeros(rows, 10), torch.zeros(rows, dtype=torch.long)))
    assert tally.scores()["loss"] == approx(67 / 65)


@pytest.mark.parametrize("cure", [{"dropout": 0.7}, {"weight_decay": 0.005}])
@pytest.mark.long
def test_dropout_and_weight_decay_ease_overfitting(cure):
    sick = PRESETS["Overfitting"]
    before, after = (trained(run).history for run in (sick, sick.replace(**cure)))
    assert after.last("validation_loss") < before.last("validation_loss") - 0.04
