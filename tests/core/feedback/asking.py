"""Short ways to ask a lesson's advice about some settings."""

from core.feedback.remedies import find_remedy
from core.lessons.catalog import LESSONS
from core.lessons.gradient_descent.settings import DescentSettings
from core.steps import finish
from tests.helpers import trained

PRESETS = {name: preset for lesson in LESSONS.values() for name, preset in lesson.presets.items()}


def lesson_of(settings):
    return next(lesson for lesson in LESSONS.values() if type(lesson.default) is type(settings))


def history_of(settings):
    return trained(settings).history


def verdict_of(settings):
    return lesson_of(settings).advice.judge(settings, history_of(settings))


def remedy_of(settings, seen=(), fixed=()):
    advice, history = lesson_of(settings).advice, history_of(settings)
    return finish(find_remedy(advice, settings, history, frozenset(seen), frozenset(fixed)))


def formula(text, **more):
    return DescentSettings(function="custom", formula=text, **more)
