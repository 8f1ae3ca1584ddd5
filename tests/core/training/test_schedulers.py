import math

import pytest
import torch
from pytest import approx

from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.mnist.settings import MnistSettings
from core.training.run import run, set_up
from core.training.schedulers import SCHEDULERS

BY_THE_CLOCK = [
    name
    for name, entry in SCHEDULERS.items()
    if entry.advances != "loss" and name not in ("constant", "by_hand")
]


def rates(steps, **settings):
    return run(DescentSettings(function="parabola", lr=0.1, steps=steps, **settings)).updates["lr"]


def schedule_for(**values):
    _, _, schedule = set_up(DescentSettings(lr=0.1, **values))
    return schedule


def rates_given(losses, **values):
    schedule, used = schedule_for(**values), []
    for loss in losses:
        used.append(schedule.rate)
        schedule.react_to(loss)
    return used


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"scheduler": "constant"}, [0.1] * 3),
        ({"scheduler": "drop", "drop_at": 2, "final_lr": 0.003}, [0.1, 0.1, 0.003, 0.003]),
        ({"scheduler": "drop", "drop_at": 0, "final_lr": 0.003}, [0.003] * 2),
        ({"scheduler": "step", "every": 2}, [0.1, 0.1, 0.01, 0.01, 0.001, 0.001]),
        ({"scheduler": "exponential", "decay": 0.5}, [0.1, 0.05, 0.025]),
        ({"scheduler": "cosine"}, [0.1, 0.0854, 0.05, 0.0146]),
        ({"scheduler": "warmup_cosine", "warmup": 0.4}, [0.05, 0.1, 0.0854, 0.05, 0.0146]),
        ({"scheduler": "one_cycle"}, [0.004]),
        ({"scheduler": "one_cycle"}, [0.004, 0.1]),
        ({"scheduler": "by_hand", "changes": "2:0.01,3:0.5"}, [0.1, 0.1, 0.01, 0.5, 0.5]),
        ({"scheduler": "by_hand", "changes": "2:0,0:0.3,9:1"}, [0.3, 0.3, 0, 0]),
    ],
)
def test_whole_sequence(settings, expected):
    assert rates(len(expected), **settings) == approx(expected, abs=5e-5)


@pytest.mark.parametrize("warmup", [0.01, 0.1, 0.3, 0.5, 0.9])
@pytest.mark.parametrize("steps", [1, 2, 3, 10])
@pytest.mark.parametrize("scheduler", ["one_cycle", "warmup_cosine"])
def test_short_runs_stay_between_zero_and_the_peak(scheduler, steps, warmup):
    used = rates(steps, scheduler=scheduler, warmup=warmup)
    assert len(used) == steps
    assert all(0 < rate <= 0.1 + 1e-12 for rate in used)


@pytest.mark.filterwarnings("ignore:Detected call")
def test_one_cycle_leaves_momentum_alone():
    schedule = schedule_for(scheduler="one_cycle", optimizer="momentum", momentum=0.5)
    schedule.after_update()
    assert schedule.optimizer.param_groups[0]["momentum"] == 0.5


def test_one_cycle_counts_the_short_last_batch():
    settings = MnistSettings(train_size=65, batch_size=64, epochs=5, scheduler="one_cycle")
    used = run(settings).updates["lr"]
    assert len(used) == 10
    assert used.argmax() == 2
    assert used[-1] == approx(0.001 / 25 / 1e4)


def test_cosine_does_not_climb_back_when_continued():
    used = run(MnistSettings(train_size=64, epochs=2, more_epochs=3, scheduler="cosine")).updates[
        "lr"
    ]
    assert used == approx([0.001 * (1 + math.cos(math.pi * min(t, 3) / 4)) / 2 for t in range(10)])


@pytest.mark.parametrize("loss", [1.0, -41.0])
def test_plateau_on_a_flat_loss(loss):
    used = rates_given([loss] * 10, scheduler="plateau", patience=2)
    assert used == approx([0.1] * 4 + [0.01] * 3 + [0.001] * 3)


def test_halve_compares_with_the_previous_loss_and_halves_on_a_tie():
    used = rates_given([1, 5, 4, 4, 3, 0], scheduler="halve")
    assert used == approx([0.1, 0.1, 0.05, 0.05, 0.025, 0.025])


def test_by_hand_leaves_the_optimizers_memory_alone():
    x = torch.tensor(5.0, dtype=torch.float64, requires_grad=True)
    optimizer, path = torch.optim.Adam([x]), [5.0]
    for rate in (0.1, 0.1, 0.01, 0.5, 0.5):
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        (x * x).backward()
        optimizer.step()
        path.append(x.item())
    steered = {"scheduler": "by_hand", "changes": "2:0.01,3:0.5", "optimizer": "adam"}
    settings = DescentSettings(function="parabola", start=5, lr=0.1, steps=5, **steered)
    assert run(settings).epochs["x"] == approx(path, abs=1e-12)


def test_by_hand_counts_updates_and_not_epochs():
    settings = MnistSettings(train_size=96, epochs=2, scheduler="by_hand", changes="2:0.01")
    assert run(settings).updates["lr"].tolist() == [0.001] * 2 + [0.01] * 4


@pytest.mark.parametrize("changes", ["3", "a:1", "-1:0.1", "1:nan", "1:-0.1", "1:101", "1:1,1:2"])
def test_unusable_changes_are_refused(changes):
    with pytest.raises(ValueError, match="changes"):
        DescentSettings(scheduler="by_hand", changes=changes)


def test_halve_has_no_floor():
    assert rates_given([1] * 110, scheduler="halve")[-1] < 1e-33


@pytest.mark.parametrize("steps", [10, 1000])
@pytest.mark.parametrize("scheduler", BY_THE_CLOCK)
def test_defaults_act_within_a_run_of_any_length(scheduler, steps):
    assert rates(steps, scheduler=scheduler)[-1] < 0.011
