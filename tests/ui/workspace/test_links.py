import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.lessons.gradient_descent.lesson import LESSON as DESCENT
from core.lessons.mnist.lesson import LESSON as MNIST
from tests.helpers import each_lesson, random_values
from ui.workspace.experiment import Experiment
from ui.workspace.links import from_query, to_query


def read(lesson, **query):
    return from_query(lesson, {name: [value] for name, value in query.items()})


def test_a_number_is_used_exactly_and_the_rest_is_the_default_preset():
    experiment, notices = read(DESCENT, lr="0.0537")
    assert experiment.settings == DESCENT.presets["Find the valley"].replace(lr=0.0537)
    assert not notices


@pytest.mark.parametrize(
    ("name", "text", "notice"),
    [
        (
            "lr",
            "fast",
            "lr = fast cannot be used: it must be a number from 0.0000001 to 100. Using 0.001",
        ),
        ("lr", "nan", "Using 0.001 instead"),
        ("epochs", "9999", "a whole number from 1 to 200. Using 200 instead"),
        ("epochs", "2.7", "Using 3 instead"),
        ("train_size", "60000", "from 10 to 54000. Using 54000 instead"),
        ("order", "Shuffled", "one of shuffled, given, sorted. Using shuffled instead"),
        ("rate", "1", "no setting rate"),
        ("keep", "lr=1", "keep = lr=1 is left out"),
        ("keep", "lr:-1", "In keep, lr = -1 cannot be used"),
        ("drop_at", "3", "drop_at has no effect"),
        ("hide", "lr,colour", "hide = colour cannot be used"),
    ],
)
def test_an_unusable_value_gets_a_notice(name, text, notice):
    [given_notice] = read(MNIST, **{name: text})[1]
    assert notice in given_notice


@each_lesson
def test_a_link_reproduces_any_experiment(lesson):
    draw = random.Random(0)
    for _ in range(100):
        settings = lesson.default.adjusted(random_values(lesson, draw, {}))[0].canonical()
        other = lesson.default.adjusted(random_values(lesson, draw, {}))[0].canonical()
        experiment = Experiment(settings, (other, settings), luck=True, log=True, hide=("lr",))
        assert from_query(lesson, to_query(lesson, experiment)) == (experiment, [])


@each_lesson
@given(data=st.data())
def test_any_link_gives_valid_settings(lesson, data):
    names = st.sampled_from([*lesson.default.fields(), "hide", "log", "keep", "luck", "task"])
    texts = st.text(max_size=12) | st.floats().map(str) | st.integers().map(str)
    query = data.draw(st.dictionaries(names, st.lists(texts, max_size=2)))
    settings = from_query(lesson, query)[0].settings
    assert settings.replace() == settings
