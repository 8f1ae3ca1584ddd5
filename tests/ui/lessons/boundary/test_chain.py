import re

import pytest
import torch
from torch import nn

from core.formatting import number
from core.lessons.boundary.backpropagation import Weight, backpropagate, penalty_gradient
from core.lessons.boundary.model import make_data
from core.lessons.boundary.settings import BoundarySettings
from core.training.run import advance
from tests.helpers import trained
from tests.ui.lessons.chains import checked_gradients, value_of
from tests.visiting import Tab
from ui.lessons.boundary.chain import explanation
from ui.lessons.boundary.frames import recorded_frames

SHORT = BoundarySettings(epochs=2, points=100)
CLICKED = {"layer": "0", "unit": "1", "source": "0", "point": "3"}


def gradients_by_autograd(settings, update, point):
    """From a run that is trained anew up to that update, not from what was recorded."""
    problem = settings.problem()
    weights = advance(settings, until=update).weights
    problem.model.load_state_dict({name: torch.tensor(w) for name, w in weights.items()})
    inputs, labels = make_data(point[None], settings.feature_names)
    problem.loss_fn(problem.model(inputs), labels).backward()
    return [layer.weight.grad for layer in problem.model if isinstance(layer, nn.Linear)]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"widths": "none", "features": "x2,sin_y,xy"},
        {"widths": "3,4,2", "activation": "relu", "penalty": "l1", "seed": 1},
        {"widths": "2,2,2,2,2,2", "activation": "sigmoid"},
        {"widths": "2,3", "activation": "linear", "penalty": "l2", "strength": 0.1},
    ],
    ids=str,
)
@pytest.mark.parametrize("row", [0, 7])
def test_for_every_weight_the_chain_adds_up_to_autograds_gradient(changes, row):
    settings = SHORT.replace(**changes)
    frame = recorded_frames(settings, trained(settings).history).at(3)
    point = settings.tables["training"][row]
    backward = backpropagate(settings, frame.weights[0], point)
    for layer, gradients in enumerate(gradients_by_autograd(settings, 3, point)):
        for unit, source in torch.ones_like(gradients).nonzero().tolist():
            weight, expected = Weight(layer, unit, source), gradients[unit, source].item()
            penalty = penalty_gradient(settings, backward.layers[layer].matrix[unit, source])
            assert backward.gradient(weight) + penalty == pytest.approx(expected, 1e-3, 1e-9)

            markup = explanation(settings, frame, weight, point)["markup"]
            printed = checked_gradients(markup)[-1]
            assert printed == pytest.approx(expected, rel=0.06 if abs(expected) > 0.01 else 0.006)
            assert value_of(re.search(r"Autograd gives (\S+)\.", markup)[1]) == printed


def test_the_route_answers_with_the_numbers_of_the_moment_on_screen():
    tab = Tab("boundary", epochs=2, points=100)
    for update in (0, 3):
        markup = tab.post("detail", values=CLICKED, update=update)["markup"]
        expected = gradients_by_autograd(SHORT, update, SHORT.tables["training"][3])[0][1, 0]
        assert f"update {update}" in markup
        assert f"Autograd gives {number(expected.item())}." in markup


@pytest.mark.parametrize(
    "wrong", [{"layer": "3"}, {"unit": "6"}, {"source": "-1"}, {"point": "50"}, {"point": "a"}]
)
def test_what_the_network_does_not_have_gets_no_answer(wrong):
    assert Tab("boundary", epochs=2, points=100).post("detail", values=CLICKED | wrong) is None


def test_an_unanswered_task_gives_no_trained_numbers_away():
    markup = Tab("boundary", task="feature").post("detail", values=CLICKED | {"unit": "0"})[
        "markup"
    ]
    assert "update 0" in markup
