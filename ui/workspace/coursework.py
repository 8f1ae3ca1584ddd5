"""One tab's way to its student in the store."""

import time
from contextlib import suppress

from classroom import answers, classes, questions, students
from classroom.answers import Answer
from classroom.questions import TaskSet
from classroom.store import Store, StoreError
from classroom.students import Student
from ui.workspace.lectures import LECTURES

SECONDS_BETWEEN_NOTES = 20  # of being here, while the place stays the same


class Coursework:
    def __init__(self, store: Store, cookie: str) -> None:
        self.store, self.cookie = store, cookie
        self.is_teacher = False
        self.place = ""  # a lesson, or a lesson and a task
        self.last_link = ""  # of the teacher's latest experiment, as it is passed on
        self._set_id = ""
        self._opened_at = time.time()

    def student(self) -> Student:
        """Homework stays in the class that set it, even if another class has begun since."""
        student = students.student_for(self.store, self.cookie)
        task_set = self._find_set(self._set_id)
        if task_set and task_set.class_id != student.class_id:
            return students.enter_class(self.store, self.cookie, task_set.class_id)
        return student

    def known_student(self) -> Student | None:
        """It writes nothing and never fails, so that a page can be drawn on a full disk."""
        try:
            return students.find_student(self.store, self.cookie)
        except StoreError:
            return None

    def answers(self) -> dict[str, Answer]:
        student = self.known_student()
        with suppress(StoreError):
            return answers.answers_of(self.store, student) if student else {}
        return {}

    def task_set(self) -> TaskSet | None:
        student = self.known_student()
        return self._find_set(student.set_id) if student else None

    def _find_set(self, set_id: str) -> TaskSet | None:
        """A lecture's homework belongs to whichever class is the current one."""
        for lecture in LECTURES:
            if set_id == lecture.homework_set:
                title = f"Homework: {lecture.title}"
                return TaskSet(
                    set_id, classes.current_class(self.store).id, title, lecture.homework
                )
        return questions.find_set(self.store, set_id) if set_id else None

    def open_set(self, set_id: str) -> bool:
        task_set = self._find_set(set_id)
        if task_set:
            self._set_id = task_set.id
            if (student := self.student()).set_id != task_set.id:
                students.note_set(self.store, student, task_set.id)
        return task_set is not None

    def take_over(self, code: str) -> bool:
        self._set_id = ""
        return students.take_over(self.store, self.cookie, code)

    def note_presence(self, is_in_front: bool = True) -> None:
        """Of a student's tabs, the one in front says where they are."""
        with suppress(StoreError):  # an answer that cannot be saved gets the message
            student = self.student()
            place = self.place if is_in_front else student.place
            is_due = time.time() - student.seen_at > SECONDS_BETWEEN_NOTES
            if is_due or (student.place, student.is_teacher) != (place, self.is_teacher):
                students.note_place(self.store, student, place, self.is_teacher)

    def summons(self) -> tuple[float, str] | None:
        """When and where the teacher last called the room, if that was since this tab opened."""
        with suppress(StoreError):
            current, student = classes.current_class(self.store), self.known_student()
            is_called = student and student.class_id == current.id and not self.is_teacher
            if is_called and current.summoned_at > self._opened_at:
                return current.summoned_at, current.summoned_to
        return None
