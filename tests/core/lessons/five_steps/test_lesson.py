import pytest
import torch
from pytest import approx

from core.lessons.five_steps.lesson import LESSON
from core.lessons.five_steps.model import SALES, WEATHER
from core.lessons.five_steps.moments import last_position, moment_at
from core.lessons.five_steps.settings import FiveStepsSettings
from core.training.run import run

PRESETS = LESSON.presets
FORGETFUL = PRESETS["Forget zero_grad"]


@pytest.mark.parametrize(
    ("settings", "prediction"),
    [
        (PRESETS["One epoch"], 67.20490),
        (PRESETS["Reversed order"], 66.89344),
        (PRESETS["Keep going"], 165.49905),
        (FORGETFUL, 226.86850),
        (FORGETFUL.replace(zero_grad=True), 126.43374),
        (FORGETFUL.replace(epochs=1), 100.77935),
    ],
)
def test_prediction(settings, prediction):
    assert run(settings).last("test_prediction") == approx(prediction, abs=1e-5)


def test_losses_of_one_epoch():
    history = run(FiveStepsSettings())
    assert history.last("test_loss") == approx(9563.88163, abs=1e-5)
    assert history.updates["loss"] == approx([2280.06, 28234.13, 13.09, 8604.07], abs=0.005)


def test_without_zero_grad_it_swings():
    assert run(FORGETFUL).epochs["test_prediction"][[2, 5]] == approx([174.6, 65.5], abs=0.05)


@pytest.mark.parametrize("zero_grad", [True, False])
@pytest.mark.parametrize("batch_size", [1, 3])
def test_every_moment_is_what_a_debugger_would_see_in_a_plain_loop(batch_size, zero_grad):
    settings = FiveStepsSettings(epochs=2, batch_size=batch_size, zero_grad=zero_grad)
    history, position = run(settings), 0
    weights = torch.tensor([0.5, 0.5, 0], dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.SGD([weights], lr=1e-5)
    inputs = torch.tensor([[*row, 1] for row in WEATHER], dtype=torch.float64)

    def look():
        nonlocal position
        position += 1
        moment = moment_at(settings, history, position)
        assert moment.weights == approx(weights.tolist())
        assert (
            moment.gradients is None
            if weights.grad is None
            else moment.gradients == approx(weights.grad.tolist())
        )
        return moment

    for rows in torch.arange(4).split(batch_size) * 2:
        if zero_grad:
            optimizer.zero_grad()
        assert look().rows == rows.tolist()
        predictions = inputs[rows] @ weights
        assert look().predictions == approx(predictions.tolist())
        loss = ((predictions - torch.tensor(SALES)[rows]) ** 2).mean()
        assert look().loss == approx(loss.item())
        loss.backward()
        look()
        optimizer.step()
        look()
    assert position == last_position(history)
