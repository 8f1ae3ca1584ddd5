"""A class as its teacher sees it."""

import time
from collections import Counter

from classroom.answers import Answer, answers_in_class
from classroom.store import Store
from classroom.students import Student, students_of

SECONDS_UNTIL_STUCK = 180
ATTEMPTS_UNTIL_STUCK = 3


class Room:
    def __init__(self, store: Store, class_id: int, lines_for: str = "") -> None:
        # Read first, so that every answer's student is among those read next.
        answers = answers_in_class(store, class_id, lines_for)
        answered = {answer.student_id for answer in answers}
        self.students = {
            student.id: student
            for student in students_of(store, class_id)
            if not student.is_teacher
            and (student.name or student.is_here or student.id in answered)
        }
        self.answers = [answer for answer in answers if answer.student_id in self.students]
        self.by_student: dict[int, dict[str, Answer]] = {number: {} for number in self.students}
        for answer in self.answers:
            self.by_student[answer.student_id][answer.task] = answer
        self._right_answers = {
            answer.task: answer.result.right_answer
            for answer in answers
            if answer.result and answer.result.right_answer
        }

    def name_of(self, student: Student) -> str:
        return student.name or f"Student {student.id}"

    def why_stuck(self, student: Student) -> str:
        """Empty unless they are here, at a task, and getting nowhere."""
        answer = self.by_student[student.id].get(student.place)
        if not student.is_here or "/" not in student.place or (answer and answer.is_done):
            return ""
        if answer and answer.attempts >= ATTEMPTS_UNTIL_STUCK:
            return f"{answer.attempts} attempts"
        seconds = time.time() - student.arrived_at
        return f"{seconds // 60:.0f} minutes" if seconds >= SECONDS_UNTIL_STUCK else ""

    def answers_to(self, task: str) -> list[Answer]:
        return [answer for answer in self.answers if answer.task == task]

    def predictions(self, task: str) -> Counter[str]:
        return Counter(filter(None, (answer.prediction for answer in self.answers_to(task))))

    def right_answer(self, task: str) -> str:
        """Known once anybody's run has ended."""
        return self._right_answers.get(task, "")

    def leaders(self, task: str) -> list[Answer]:
        """Best first. Of equals, whoever needed fewer attempts."""
        ranked = [(a.result.order, a.attempts, a) for a in self.answers_to(task) if a.result]
        return [answer for *_, answer in sorted(ranked, key=lambda entry: entry[:2])]

    def outcome(self, answer: Answer) -> str:
        """A prediction that was left in mid-run is marked by how the run ended for others."""
        if answer.prediction is None:
            if not answer.attempts:
                return "written" if answer.written else ""
            return "solved" if answer.is_solved else "not solved"
        if answer.result and answer.result.success is None:
            return "answered"
        if answer.result:
            return "right" if answer.result.success else "wrong"
        if right := self.right_answer(answer.task):
            return "right" if answer.prediction == right else "wrong"
        return "not run"
