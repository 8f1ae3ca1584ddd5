import numpy as np
import pytest
import torch
from PIL import Image

from core.lessons.mnist.drawing import ink, like_mnist
from core.lessons.mnist.settings import MnistSettings
from core.steps import finish
from tests.helpers import trained


@pytest.fixture(scope="module")
def problem():
    return MnistSettings().trained(trained(MnistSettings()).weights)


def read(problem, drawings):
    images = torch.from_numpy(np.stack([like_mnist(drawing) for drawing in drawings]))
    return finish(problem.predict(images)).argmax(dim=1)


@pytest.mark.parametrize(("size", "corner"), [(280, (0, 0)), (20, (130, 130)), (90, (185, 5))])
def test_validation_digits_redrawn_larger_smaller_and_off_centre(problem, size, corner):
    images, labels = (part[:1000] for part in problem.validation)
    drawings = []
    for image in images.view(-1, 28, 28).numpy():
        pad = Image.new("L", (280, 280))
        pad.paste(Image.fromarray(image).resize((size, size), Image.Resampling.BILINEAR), corner)
        drawings.append(np.asarray(pad))
    assert (read(problem, drawings) == labels).float().mean() >= 0.9


@pytest.mark.parametrize("scale", [0.3, 2.5])
def test_strokes_are_read_at_any_size(problem, scale):
    turn = np.linspace(0, 2 * np.pi, 30)
    zero = [np.stack([50 + 30 * np.sin(turn), 50 + 48 * np.cos(turn)], axis=1)]
    one, seven = [[(55, 0), (45, 100)]], [[(10, 5), (80, 0), (40, 100)]]
    drawings = [ink([np.array(stroke) * scale for stroke in digit]) for digit in (zero, one, seven)]
    assert read(problem, drawings).tolist() == [0, 1, 7]


@pytest.mark.parametrize("speck", [[(270, 270)], [(5, 200), (7, 203)], [(150, 60)]])
@pytest.mark.parametrize(
    "digit", [[[(55, 0), (45, 100)]], [[(10, 5), (80, 0)], [(80, 0), (40, 100)]]]
)
def test_a_speck_neither_moves_nor_shrinks_a_digit(digit, speck):
    np.testing.assert_array_equal(like_mnist(ink([*digit, speck])), like_mnist(ink(digit)))


def test_the_short_bar_of_a_seven_is_no_speck():
    seven, bar = [(10, 5), (80, 0), (40, 100)], [(45, 50), (75, 50)]
    assert like_mnist(ink([seven, bar])).sum() > like_mnist(ink([seven])).sum()


def test_the_ink_fits_20_pixels_and_its_mass_is_centred():
    image = like_mnist(ink([[(200, 10), (200, 90), (240, 90)]]))
    assert np.count_nonzero(image.any(axis=1)) == 20
    centre = [np.average(indices, weights=image) for indices in np.indices(image.shape)]
    assert centre == pytest.approx([14, 14], abs=0.5)


def test_a_dot_and_an_empty_pad():
    assert like_mnist(ink([[(5, 5)]])).any()
    assert not like_mnist(np.zeros((280, 280), np.uint8)).any()
