"""Every task that the current class could be given."""

from classroom import classes, questions
from classroom.store import Store
from core.lessons.catalog import LESSONS
from ui.workspace.tasks import asked


def task_titles(store: Store) -> dict[str, str]:
    """By key, the teacher's own questions first."""
    titles = {}
    for question in questions.questions_of(store, classes.current_class(store).id):
        definition = question.read()
        titles[question.key] = f"{definition.title}: {definition.question[:60]}"
    for lesson in LESSONS.values():
        for task in lesson.tasks.values():
            entry = asked(lesson, task)
            titles[entry.task] = entry.title
    return titles
