import hashlib
import math
import os
import pickle
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import torch
from filelock import FileLock

from core.lessons.catalog import LESSONS
from core.settings.fields import Choice, Number, Switch
from core.training.run import advance
from tests.tables import MIXED, dataset_of

ROOT = Path(__file__).parent.parent


def for_each(lessons):
    return pytest.mark.parametrize("lesson", list(lessons), ids=lambda lesson: lesson.name)


each_lesson = for_each(LESSONS.values())
each_quick_lesson = for_each(one for one in LESSONS.values() if one.starts_by_itself)
each_lesson_with_train = for_each(one for one in LESSONS.values() if not one.starts_by_itself)


def seeds(amount):
    """The first quarter runs with `make test`, and the rest with the long tests."""
    return [
        pytest.param(seed, marks=() if seed < amount / 4 else pytest.mark.long)
        for seed in range(amount)
    ]


def runnable(lesson, table=MIXED):
    """The lesson's default settings, with a table if it needs one."""
    default = lesson.default
    return default if default.can_run else default.replace(table=dataset_of(table))


def shortened(settings):
    """The same experiment, at a size that takes a few hundredths of a second."""
    small = {settings.length_setting: 6, "train_size": 100, "validation": 0.01}
    return settings.adjusted(small)[0]


@cache
def trained(settings):
    """The whole run as one turn. All the processes of a test session compute it only once."""
    if settings.private:
        return _as_in_a_worker(settings)
    name = hashlib.sha256(repr(settings.canonical()).encode()).hexdigest()
    file = Path(os.environ["TRAINED_RUNS"]) / name
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            file.write_bytes(pickle.dumps(_as_in_a_worker(settings)))
        return pickle.loads(file.read_bytes())


def _as_in_a_worker(settings):
    torch.set_flush_denormal(True)
    try:
        return advance(settings)
    finally:
        torch.set_flush_denormal(False)


def held_out_scores(settings):
    problem = settings.trained(trained(settings).weights)
    return problem.score(problem.test_set())


def assert_same(one, other):
    """Two histories, to the last bit."""
    for table in ("updates", "epochs"):
        np.testing.assert_equal(dict(getattr(one, table)), dict(getattr(other, table)))
    assert one.failure == other.failure
    np.testing.assert_equal(dict(one.facts), dict(other.facts))


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def random_values(lesson, draw, at_most):
    """A position for each control: often an end of its range, else anywhere in it."""
    values = {}
    for name, kind in lesson.default.fields().items():
        if isinstance(kind, Choice):
            values[name] = draw.choice(list(kind.options))
        elif isinstance(kind, Switch):
            values[name] = draw.random() < 0.5
        elif isinstance(kind, Number) and (name in at_most or draw.random() < 0.7):
            low, high = kind.bounds(lesson.default)
            high = min(high, at_most.get(name, high))
            inside = draw.uniform(low, high)
            if low > 0:
                inside = math.exp(draw.uniform(math.log(low), math.log(high)))
            values[name] = draw.choice([low, high, *[round(inside) if kind.whole else inside] * 3])
    return values
