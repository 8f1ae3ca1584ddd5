import numpy as np
import pytest

from core.tables.line import best_line
from tests.core.tables.reading import chosen, said, selected
from tests.tables import MIXED, dataset_of


def scaled_by(exponent):
    return "x,z,y\n" + "".join(f"{i}e{exponent},{i * i},{2 * i + 1}\n" for i in (4, 1, 7, 3))


@pytest.mark.parametrize("exponent", [-99, -30, 30, 99])
def test_extreme_units_give_their_line(exponent):
    data = chosen(scaled_by(exponent), "y", ("x",)).dataset
    assert data.best_line == pytest.approx((2 * 10.0**-exponent, 1), rel=1e-9, abs=0)
    assert data.features[0].largest == float(f"7e{exponent}")
    assert data.sharpness(scaled=True) == pytest.approx(1)


@pytest.mark.parametrize(
    ("exponent", "cause"), [(-200, "too small"), (-320, "too small"), (200, "too large")]
)
def test_numbers_whose_squares_do_not_fit_get_a_message(exponent, cause):
    text = scaled_by(exponent)
    assert selected(text).features == ("z",)
    assert cause in said(selected(text))
    assert cause in chosen(text, "y", ("x",)).error
    assert cause in chosen(text, "x").error


def test_one_tiny_number_is_zero_and_one_huge_number_is_a_gap():
    selection = selected("p,y\n0.5,1\n1e-200,2\n0.25,4\n1e308,3\n")
    assert selection.dataset.features[0].values.tolist() == [0.5, 0, 0.25]
    assert "“1e-200” is taken as 0" in said(selection)
    assert selection.rows_left_out == 1


def test_the_best_line_is_numpys():
    x, noise = np.random.default_rng(0).normal(size=(2, 50))
    assert best_line(x + 2000, 3 * x + noise) == pytest.approx(
        np.polyfit(x + 2000, 3 * x + noise, 1)
    )
    assert best_line(np.full(3, 0.1), np.arange(3.0)) is None
    assert best_line(x, np.full(50, 0.1)) == (0, pytest.approx(0.1))


def test_sharpness_is_the_largest_singular_value_squared():
    data = dataset_of(MIXED)
    assert data.sharpness(False) == pytest.approx(np.linalg.norm(data.inputs(), 2) ** 2 / 70)
    assert [variable.largest for variable in data.features] == [0, 5]
