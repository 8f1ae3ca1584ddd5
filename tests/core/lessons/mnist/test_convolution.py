from itertools import pairwise

import numpy as np
import pytest
import torch
from numpy.lib.stride_tricks import sliding_window_view

from core.data import mnist
from core.lessons.mnist import problem
from core.lessons.mnist.feature_maps import feature_maps
from core.lessons.mnist.glimpses import is_due
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from core.lessons.mnist.model import RandomShift, to_inputs
from core.lessons.mnist.readings import SHIFTS, accuracies_when_moved, example_of, read_moved_digit
from core.steps import InputError, finish
from core.training.cost import check_cost, cost_of
from core.training.history import History
from core.training.run import advance, run
from core.training.snapshots import Snapshot
from tests.helpers import trained

SMALL = CONVOLUTION.replace(train_size=600, batch_size=32, epochs=1, validation=0.01)
TINY = SMALL.replace(train_size=50, batch_size=4, epochs=2, shift=2, dropout=0.2)


def network(settings=SMALL):
    return Snapshot(settings, settings.total_updates, trained(settings).weights)


def moved(images, down, right):
    padded = np.pad(images, [(0, 0), (4, 4), (4, 4)])
    return np.roll(padded, (down, right), axis=(1, 2))[:, 4:-4, 4:-4]


def scores_of(settings, images):
    with torch.no_grad():
        return network(settings).model()(to_inputs(torch.tensor(images)))


def test_the_convolution_learns_with_few_weights():
    history = trained(SMALL).history
    assert history.facts["weight_count"] == 16 * 26 + 32 * 401 + 10 * 513 == 18_378
    assert history.last("validation_accuracy") > 0.75


def test_shift_moves_each_training_image_its_own_way_and_no_other_image():
    torch.manual_seed(0)
    image = mnist("train")[0][:1].numpy()
    inputs, layer = to_inputs(torch.tensor(image)).repeat(400, 1), RandomShift(2)
    expected = {
        to_inputs(torch.tensor(moved(image, down, right))).numpy().tobytes()
        for down in range(-2, 3)
        for right in range(-2, 3)
    }
    assert {row.numpy().tobytes() for row in layer(inputs)} == expected
    assert torch.equal(layer.eval()(inputs), inputs)


def test_glimpses_leave_the_numbers_alone(monkeypatch):
    watched = trained(TINY).history
    monkeypatch.setattr(problem, "is_due", lambda *_: False)
    assert np.array_equal(run(TINY).updates["loss"], watched.updates["loss"])


def test_turns_change_neither_glimpses_nor_shifts():
    history, checkpoint = History(), None
    while not history.finished:
        turn = advance(TINY, checkpoint, seconds=0)
        history, checkpoint = history.then(turn.history), turn.next
    for column in ("loss", "glimpse"):
        assert list(history.updates[column]) == list(trained(TINY).history.updates[column])


def test_the_last_glimpse_is_of_the_finished_network():
    last = trained(SMALL).history.updates["glimpse"][-1]
    answers = scores_of(SMALL, mnist("train")[0][-24:].numpy()).argmax(dim=1)
    assert list(last.answers) == answers.tolist()
    weight = trained(SMALL).weights["1.weight"].ravel()
    filters = np.frombuffer(last.filters, np.int8)
    assert filters == pytest.approx(127 * weight / np.abs(weight).max(), abs=0.51)


def test_the_default_run_has_few_glimpses():
    settings = LESSON.default
    updates = range(1, settings.total_updates + 1)
    assert 40 < sum(is_due(update, settings.updates_per_epoch) for update in updates) < 60


@pytest.mark.parametrize("settings", [SMALL, TINY])
@pytest.mark.parametrize("digit", [-1, [[[10, 10], [90, 10], [40, 120]]]])
def test_each_cell_follows_from_its_patch(settings, digit):
    layers = finish(feature_maps(network(settings), digit))
    shapes = [(1, 28, 28), (16, 24, 24), (16, 12, 12), (32, 8, 8), (32, 4, 4), (10, 1, 1)]
    assert [layer.maps.shape for layer in layers] == shapes
    for before, layer in pairwise(layers):
        if layer.kind == "pooling":
            blocks = sliding_window_view(before.maps, (2, 2), axis=(1, 2))[:, ::2, ::2]
            expected = blocks.max(axis=(3, 4)).clip(min=0)
        else:
            patches = sliding_window_view(before.maps, layer.weight.shape[2:], axis=(1, 2))
            sums = np.einsum("irckl,oikl->orc", patches, layer.weight)
            expected = sums + layer.bias[:, None, None]
        np.testing.assert_allclose(layer.maps, expected, atol=1e-4)


def test_a_moved_digit_is_read_at_every_shift():
    row = example_of(7, 1000)
    images, labels = mnist("train")
    assert labels[row] == 7
    shown, [probabilities] = finish(read_moved_digit([network()], row))
    expected = np.concatenate([moved(images[row][None].numpy(), 0, right) for right in SHIFTS])
    assert np.array_equal(shown, expected)
    np.testing.assert_allclose(probabilities, scores_of(SMALL, expected).softmax(1), atol=1e-5)


def test_accuracy_on_moved_digits_is_measured():
    images, labels = (part[-600:] for part in mnist("train"))
    [accuracies] = finish(accuracies_when_moved([network()]))
    at = dict(zip(SHIFTS, accuracies, strict=True))
    answers = scores_of(SMALL, moved(images.numpy(), 0, 3)).argmax(dim=1)
    history = trained(SMALL).history
    assert at[3] == history.facts["moved_accuracy"] == (answers == labels).double().mean()
    assert at[0] == history.last("validation_accuracy")


def test_the_cost_counts_every_place_of_a_filter():
    forward = 16 * 24 * 24 * 25 + 32 * 8 * 8 * 400 + 5120
    expected = 3 * forward * 54_000 * 2
    assert cost_of(CONVOLUTION).multiplications == pytest.approx(expected, rel=0.01)
    endless = CONVOLUTION.replace(epochs=200)
    with pytest.raises(InputError, match="Reduce the epochs"):
        check_cost(endless, cost_of(endless))
    fitted, [notice] = LESSON.default.replace(batch_size=4096).adjusted({"model": "conv"})
    assert fitted.batch_size == 1024
    assert "1024" in notice


def test_a_dense_networks_shape_does_not_tell_convolutions_apart():
    assert CONVOLUTION.replace(hidden=7, layers=3).canonical() == CONVOLUTION
