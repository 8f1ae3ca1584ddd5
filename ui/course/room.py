"""Who is here, where, and who is stuck. It has names, so it is not for the projector."""

import streamlit as st

from classroom import classes
from classroom.room import Room
from classroom.store import Store
from classroom.students import Student
from core.lessons.catalog import LESSONS
from ui.widgets.component import mount
from ui.workspace.tasks import task_at

SECONDS_BETWEEN_LOOKS = 1
LONGEST_SHOWN = 60


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def show(store: Store) -> None:
    room = Room(store, classes.current_class(store).id)
    students = sorted(
        room.students.values(),
        key=lambda one: (not room.why_stuck(one), not one.is_here, room.name_of(one).casefold()),
    )
    counts = {
        "Here": sum(student.is_here for student in students),
        "Stuck": sum(bool(room.why_stuck(student)) for student in students),
        "Answers": len(room.answers),
    }
    with st.container(horizontal=True, gap="large"):
        for label, amount in counts.items():
            st.metric(label, amount, width="content")
    if not students:
        st.markdown("Nobody has joined yet. The join link is on the home page.")
        return
    places = {place: _place(place) for place in {student.place for student in students}}
    rows = [_row(room, student, places[student.place]) for student in students]
    columns = ["Name", "Where", "Stuck", "Done", "Latest answer"]
    mount("table", {"label": "The students", "columns": columns, "rows": rows}, "students")


def _row(room: Room, student: Student, place: str) -> list[str]:
    answers = list(room.by_student[student.id].values())
    latest = ""
    if answers:
        answer = answers[-1]
        given = answer.prediction or ("" if answer.attempts else answer.written[:LONGEST_SHOWN])
        latest = " · ".join(filter(None, [answer.title, given, room.outcome(answer)]))
    done = sum(answer.is_done for answer in answers)
    where = place if student.is_here else "Away"
    return [room.name_of(student), where, room.why_stuck(student), str(done), latest]


def _place(place: str) -> str:
    if found := task_at(place):
        lesson, task = found
        return f"{lesson.title}: {task.title}"
    return LESSONS[place].title if place in LESSONS else "Home"
