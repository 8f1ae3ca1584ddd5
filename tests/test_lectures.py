from urllib.parse import parse_qs

import pytest

from core.lessons.catalog import LESSONS
from scripts.guide import GUIDE, with_lectures
from ui.workspace.lectures import LECTURES
from ui.workspace.links import from_query
from ui.workspace.tasks import task_at


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda lecture: lecture.title)
def test_a_lecture_fills_45_minutes_with_links_and_homework_that_exist(lecture):
    assert sum(step.minutes for step in lecture.steps) == 45
    assert all(map(task_at, lecture.homework))
    for step in lecture.steps:
        lesson = LESSONS[step.lesson]
        experiment, notices = from_query(lesson, parse_qs(step.link.partition("?")[2]))
        assert (notices, bool(step.question)) == ([], True)
        if step.preset:
            assert lesson.preset_of(experiment.settings) == step.preset


def test_the_guide_has_the_lectures_that_the_app_has():
    guide = GUIDE.read_text(encoding="utf-8")
    assert guide == with_lectures(guide), "run: python -m scripts.guide"
