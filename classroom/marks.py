"""A class's marks as CSV: a row for each student."""

import csv
import io

from classroom.answers import Answer
from classroom.room import Room
from core.formatting import spreadsheet_text

PARTS = ("answer", "result", "attempts", "in writing")


def marks_csv(room: Room) -> bytes:
    titles = {answer.task: answer.title for answer in room.answers}
    tasks = sorted(titles)
    header = ["name", "number", "score"]
    header += [f"{titles[task]} ({task}): {part}" for task in tasks for part in PARTS]
    rows: list[list[object]] = [[*header]]
    for student in sorted(room.students.values(), key=lambda one: room.name_of(one).casefold()):
        answers = room.by_student[student.id]
        if student.name or answers:
            score = sum(room.outcome(answer) in ("right", "solved") for answer in answers.values())
            cells = [cell for task in tasks for cell in _cells(room, answers.get(task))]
            rows.append([room.name_of(student), student.id, score, *cells])
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _cells(room: Room, answer: Answer | None) -> list[object]:
    if answer is None:
        return ["", "", 0, ""]
    if not answer.attempts:  # a question that is answered in writing
        return [answer.written, room.outcome(answer), 1, ""]
    given = answer.prediction or (answer.result.settings if answer.result else "")
    return [given, room.outcome(answer), answer.attempts, answer.written]
