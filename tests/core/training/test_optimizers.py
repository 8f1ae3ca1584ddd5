import math

import pytest
from pytest import approx

from core.lessons.gradient_descent.settings import DescentSettings
from core.training.run import run


def adam(x, g, t, s):
    s["m"] = 0.8 * s["m"] + 0.2 * g
    s["v"] = 0.9 * s["v"] + 0.1 * g * g
    return s["m"] / (1 - 0.8**t) / (math.sqrt(s["v"] / (1 - 0.9**t)) + 1e-8)


def momentum(x, g, t, s):
    s["m"] = 0.5 * s["m"] + g
    return s["m"]


def adagrad(x, g, t, s):
    s["v"] += g * g
    return g / math.sqrt(3 + s["v"])


def rmsprop(x, g, t, s):
    s["v"] = 0.9 * s["v"] + 0.1 * g * g
    return g / (math.sqrt(s["v"]) + 1e-8)


TEXTBOOK = {
    "sgd": lambda x, g, t, s: g,
    "momentum": momentum,
    "nesterov": lambda x, g, t, s: g + 0.5 * momentum(x, g, t, s),
    "adagrad": adagrad,
    "rmsprop": rmsprop,
    "adam": adam,
    "adamw": lambda x, g, t, s: adam(x, g, t, s) + 0.2 * x,
}


@pytest.mark.parametrize("optimizer", TEXTBOOK)
def test_follows_its_textbook_rule_with_its_own_settings(optimizer):
    own = {"momentum": 0.5, "initial_sum": 3, "beta1": 0.8, "beta2": 0.9, "weight_decay": 0.2}
    settings = DescentSettings(
        function="parabola", start=5, lr=0.1, steps=6, optimizer=optimizer, **own
    )
    x, state = 5.0, {"m": 0.0, "v": 0.0}
    for t in range(1, 7):
        x -= 0.1 * TEXTBOOK[optimizer](x, 2 * x, t, state)
    assert run(settings).last("x") == approx(x, abs=1e-7)
