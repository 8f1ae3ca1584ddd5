import numpy as np
import pytest
import torch
from torch import nn

from core.lessons.boundary.model import EDGE, make_data
from core.lessons.boundary.network import Health
from core.lessons.boundary.settings import BoundarySettings
from core.steps import InputError
from core.training.cost import check_cost, cost_of
from core.training.history import History
from core.training.run import advance
from tests.helpers import trained

SHORT = BoundarySettings(epochs=3, points=100, batch_size=16)


def model_at(settings, weights):
    model = settings.model_factory()
    nn.utils.vector_to_parameters(torch.tensor(weights), model.parameters())
    return model


@pytest.mark.parametrize(
    ("dataset", "is_blue"),
    [("circle", lambda x, y: np.hypot(x, y) < 2), ("xor", lambda x, y: x * y > 0)],
)
def test_without_noise_the_shape_decides_the_label(dataset, is_blue):
    for table in BoundarySettings(dataset=dataset, noise=0).tables.values():
        x, y, labels, _ = table.T
        assert (is_blue(x, y) == labels).all()
        assert (len(labels), labels.mean()) == (200, 0.5)


@pytest.mark.parametrize("dataset", BoundarySettings.fields()["dataset"].options)
def test_noise_keeps_points_on_the_plane(dataset):
    table = BoundarySettings(dataset=dataset, noise=2).tables["training"]
    assert np.abs(table[:, :2]).max() <= EDGE


def test_points_by_hand_leave_the_others_where_they_were():
    before, after = SHORT.tables, SHORT.replace(added="1.5:-2:blue", removed="0,2").tables
    assert after["training"].tolist() == [*before["training"][1:].tolist(), [1.5, -2, 1, 100]]
    assert after["validation"].tolist() == before["validation"][1:].tolist()


def test_features_are_what_their_names_say():
    settings = BoundarySettings(features="sin_y,xy,x2,x")
    inputs, _ = make_data(np.array([[2.0, -3, 1, 0]]), settings.feature_names)
    assert inputs[0].tolist() == pytest.approx([2, 4, -6, -0.14112], abs=1e-5)


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("widths", "4,4,4,4,4,4,4", "reduce the layers to 6"),
        ("widths", "4,9", "reduce each layer to 8"),
        ("widths", "4,0", "each layer needs a unit"),
        ("widths", "four", "4,2 or none"),
        ("widths", "9" * 5000, "4,2 or none"),
        ("features", "", "one or more of x, y"),
        ("features", "x,z", "one or more of x, y"),
        ("added", "5:0:blue", "from -4 to 4"),
        ("added", "nan:0:blue", "must read like"),
        ("added", "0:0:blue," * 41, "holds 40"),
        ("removed", ",".join(map(str, range(26))), "at most 25 of 100"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_list_is_refused_with_what_to_do(name, text, advice):
    settings, (notice,) = SHORT.adjusted({name: text})
    assert settings == SHORT
    assert advice in notice


def test_fewer_points_never_leave_a_set_empty():
    many_removed = SHORT.replace(removed=",".join(str(n) for n in range(40) if n % 4 < 2))
    settings, notices = many_removed.adjusted({"points": 20})
    assert "at most 5 of 20" in notices[0]
    assert advance(settings).history.finished


def test_too_many_updates_are_refused():
    settings = BoundarySettings(points=1000, batch_size=1, epochs=2000)
    with pytest.raises(InputError, match="fewer epochs or a larger batch"):
        check_cost(settings, cost_of(settings))


def test_the_records_do_not_depend_on_how_a_run_is_cut_into_turns():
    settings = SHORT.replace(penalty="l1")
    history, checkpoint = History(), None
    while not history.finished:
        turn = advance(settings, checkpoint, seconds=0)
        history, checkpoint = history.then(turn.history), turn.next
    for name, column in trained(settings).history.epochs.items():
        assert np.array_equal(history.epochs[name], column), name


def test_a_gradient_size_is_the_root_mean_square_of_the_step_over_the_rate():
    settings = SHORT.replace(optimizer="sgd", lr=0.5, batch_size=64)
    epochs = trained(settings).history.epochs
    moves = settings.network.layers(epochs["weights"][2] - epochs["weights"][1])
    sizes = [(matrix / 0.5).square().mean().sqrt().item() for matrix, _ in moves]
    assert epochs["gradient_sizes"][2] == pytest.approx(sizes, rel=1e-4)


def test_l1_presses_more_weights_to_nothing_than_no_penalty():
    def tiny_share(penalty):
        settings = BoundarySettings(penalty=penalty, strength=0.01, scheduler="cosine")
        epochs = trained(settings).history.epochs
        return np.mean(np.abs(epochs["weights"][-1, -1]) < 0.01)

    assert tiny_share("l1") > 0.2 > 0.05 > tiny_share("none")


@pytest.mark.parametrize(
    ("changes", "state", "is_so"),
    [
        ({"activation": "relu", "lr": 3}, Health.DEAD, lambda out: (out == 0).all(dim=0)),
        (
            {"init_scale": 10, "lr": 1},
            Health.SATURATED,
            lambda out: (1 - out**2 < 0.05).double().mean(dim=0) >= 0.9,
        ),
    ],
)
def test_units_are_marked_by_what_the_real_model_gives(changes, state, is_so):
    settings = SHORT.replace(**changes)
    history = trained(settings).history
    model = model_at(settings, history.epochs["weights"][-1, -1])
    inputs, _ = make_data(settings.tables["training"], settings.feature_names)
    expected = is_so(torch.cat([model[:2](inputs), model[:4](inputs)], dim=1)).tolist()
    assert any(expected)
    assert (history.facts["health"] == state).tolist() == expected
