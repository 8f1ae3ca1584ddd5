"""Whatever is printed as a sum must check on a calculator."""

import random
import re
from decimal import Decimal, localcontext

import pytest

from core.lessons.catalog import LESSONS
from core.lessons.five_steps.moments import last_position, moment_at
from core.training.run import run
from tests.helpers import random_values
from tests.visiting import drawn
from ui.lessons.five_steps.sums import arithmetic

NUMBER = r"\d+(?:\.\d+)?(?:e[-+]\d+)?"
SUM = re.compile(rf"((?:{NUMBER}|[ ()²×/+−])+) = (−?{NUMBER})")


def assert_checks(line):
    """The sum, worked out in decimals, is within half of the result's last digit."""
    sums = SUM.findall(line)
    assert sums, line
    for left, right in sums:
        python = left.translate({ord("−"): "-", ord("×"): "*", ord("²"): "**2"})
        with localcontext(prec=60):
            value = eval(re.sub(NUMBER, r'Decimal("\g<0>")', python), {"Decimal": Decimal})
            result = Decimal(right.replace("−", "-"))
            last_digit = Decimal(1).scaleb(result.as_tuple().exponent)
            # Zeros at the end are not printed, so "2" stands for 2.0 at least.
            allowed = min(last_digit / 2, max(abs(result) / 200, Decimal("0.05")))
            assert abs(value - result) <= allowed * Decimal("1.000001"), line


def random_settings(name, seed):
    lesson = LESSONS[name]
    values = random_values(lesson, random.Random(seed), {"epochs": 12, "steps": 25})
    return lesson.default.adjusted(values | ({"optimizer": "sgd"} if seed % 2 else {}))[0]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("name", ["gradient_descent", "linear_slope"])
def test_every_printed_update_checks(name, seed):
    start, *updates = drawn(LESSONS[name], random_settings(name, seed))["player"]["captions"]
    assert start.startswith("Start")
    for caption in updates:
        for update in caption.split("←")[1:]:
            assert_checks(update)


@pytest.mark.parametrize("seed", range(60))
def test_every_sum_of_the_five_steps_checks(seed):
    settings = random_settings("five_steps", seed)
    history = run(settings)
    for position in range(1, last_position(history) + 1):
        moment = moment_at(settings, history, position)
        if moment.step != "zero_grad":
            for line in arithmetic(settings, moment):
                assert_checks(line)
