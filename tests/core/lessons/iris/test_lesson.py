import numpy as np
import pytest

from core.lessons.iris.lesson import LESSON
from core.lessons.iris.settings import IrisSettings
from tests.helpers import held_out_scores, trained

PRESETS = LESSON.presets


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (PRESETS["Stopped too early"], "0.0938 63.08% 65%"),
        (PRESETS["Long enough"], "0.0524 98.46% 95%"),
        (IrisSettings(epochs=10_000), "0.0573 96.92% 95%"),
        (PRESETS["Unlucky start"], "0.1111 34.62% 25%"),
        (PRESETS["Wider network"], "0.0119 98.46% 90%"),
    ],
)
@pytest.mark.long
def test_results(settings, expected):
    history, test = trained(settings).history, held_out_scores(settings)["accuracy"]
    assert f"{history.last('loss'):.4f} {history.last('accuracy'):.2%} {test:.0%}" == expected


@pytest.mark.long
def test_the_weights_spoiled_the_unlucky_run():
    def accuracy(**changes):
        return trained(PRESETS["Unlucky start"].replace(**changes)).history.last("accuracy")

    assert accuracy(split_seed=4) < 0.4
    assert accuracy(seed=10) > 0.9


@pytest.mark.long
def test_the_unlucky_run_is_plain_backpropagation_and_escapes_in_time():
    """NumPy takes a tenth of the time for the 60,000 epochs."""
    settings = PRESETS["Unlucky start"]
    problem = settings.problem()
    flowers, species = (part.numpy() for part in problem.training)
    first, second = (weight.detach().numpy().T.copy() for weight in problem.model.parameters())
    labels, losses = np.eye(3)[species], []
    for _ in range(60_000):
        hidden = 1 / (1 + np.exp(-flowers @ first))
        outputs = 1 / (1 + np.exp(-hidden @ second))
        errors = outputs - labels
        losses.append(np.vdot(errors, errors) / errors.size / 2)
        blame = errors * outputs * (1 - outputs) / errors.size
        first -= 0.1 * flowers.T @ (blame @ second.T * hidden * (1 - hidden))
        second -= 0.1 * hidden.T @ blame
    np.testing.assert_allclose(trained(settings).history.epochs["loss"], losses[:15_001], rtol=1e-4)
    assert (outputs.argmax(axis=1) == species).mean() > 0.6


def test_the_marked_flowers_are_those_that_numpy_gets_wrong():
    settings = PRESETS["Stopped too early"]
    turn, (flowers, species) = trained(settings), settings.problem().training
    first, second = turn.weights.values()
    scores = 1 / (1 + np.exp(-flowers.numpy() @ first.T)) @ second.T
    marked = np.unpackbits(turn.history.epochs["wrong"][-1], count=130)
    assert marked.tolist() == (scores.argmax(axis=1) != species.numpy()).tolist()


def test_adam_is_ahead_of_sgd_on_a_modern_network():
    modern = IrisSettings(
        activation="relu", loss="cross_entropy", bias=True, layers=2, hidden=8, epochs=200, lr=0.01
    )
    sgd, adam = (trained(modern.replace(optimizer=name)).history for name in ("sgd", "adam"))
    assert adam.last("accuracy") > 0.95
    assert adam.last("loss") < sgd.last("loss")
