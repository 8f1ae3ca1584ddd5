"""The room's answers to one task, for the projector: no names unless the teacher turns them on."""

from typing import Any

import streamlit as st

from classroom import classes
from classroom.room import Room
from classroom.store import Store
from core.feedback.tasks import Task
from core.formatting import NOTHING, count, number
from core.lessons.base import Lesson
from ui.course.catalog import task_titles
from ui.course.charts import best_runs, histogram
from ui.course.room import SECONDS_BETWEEN_LOOKS
from ui.widgets.component import mount
from ui.widgets.markdown import literal
from ui.widgets.teaching import bring_everyone
from ui.workspace.coursework import Coursework
from ui.workspace.tasks import task_at

LEADERS_LISTED = 10


def show(work: Coursework) -> None:
    titles = task_titles(work.store)
    if st.session_state.get("task shown") not in titles:
        st.session_state["task shown"] = _likeliest(work, titles)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = st.selectbox("Task", titles, format_func=titles.__getitem__, key="task shown")
        with_names = st.toggle("Show names", help="On the leaderboard and with written answers.")
        bring_everyone(work, key.replace("/", "?task="), "Bring everyone to this task")
    if found := task_at(key):
        st.container(key="question").header(literal(found[1].question), anchor=False)
        _answers(work.store, key, *found, with_names)


def _likeliest(work: Coursework, titles: dict[str, str]) -> str:
    """The task that the teacher had open, or else the one that was answered last."""
    name, _, query = work.last_link.partition("?task=")
    answers = Room(work.store, classes.current_class(work.store).id).answers
    keys = [f"{name}/{query.partition('&')[0]}", *(answer.task for answer in reversed(answers))]
    return next(key for key in (*keys, *titles) if key in titles)


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _answers(store: Store, key: str, lesson: Lesson[Any], task: Task, with_names: bool) -> None:
    room = Room(store, classes.current_class(store).id, lines_for=key if task.goal else "")
    if task.options:
        _predictions(room, key, task)
    elif task.goal:
        _challenge(room, key, lesson, with_names)
    written = [answer for answer in room.answers_to(key) if answer.written]
    is_secret = bool(task.options) and not st.session_state.get(f"revealed {key}")
    if written and not is_secret:
        rows = [[room.name_of(room.students[a.student_id]), a.written] for a in written]
        columns = ["Name", "Written answer"]
        first = 0 if with_names else 1
        content = {"columns": columns[first:], "rows": [row[first:] for row in rows]}
        mount("table", content | {"label": "Written answers"}, "written")
    elif task.is_written:
        st.markdown("Nobody has answered yet.")


def _predictions(room: Room, key: str, task: Task) -> None:
    votes, is_revealed = room.predictions(key), st.session_state.get(f"revealed {key}")
    here = sum(student.is_here for student in room.students.values())
    right = room.right_answer(key) if is_revealed else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{count(votes.total(), 'prediction')}, with {count(here, 'student')} here.")
        if right:
            st.markdown(f"**The answer: {literal(right)}**")
        elif is_revealed and task.has_right_answer:
            st.markdown("The answer shows as soon as somebody's run has ended.")
        if not is_revealed:
            st.button("Reveal", type="primary", on_click=_reveal, args=(key,))
    counts = {option.text: votes[option.text] for option in task.options}
    mount("chart", histogram(counts, right), "projected")


def _reveal(key: str) -> None:
    st.session_state[f"revealed {key}"] = True


def _challenge(room: Room, key: str, lesson: Lesson[Any], with_names: bool) -> None:
    leaders = room.leaders(key)
    solved = sum(answer.is_solved for answer in leaders)
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        st.markdown(f"{count(len(leaders), 'student')} tried it, and {solved} solved it.")
        shows_settings = st.toggle("Show their settings", help="They give the solution away.")
    runs, rows = [], []
    for place, answer in enumerate(leaders, start=1):
        result = answer.result
        assert result
        name = room.name_of(room.students[answer.student_id])
        row = {"Place": str(place), "Name": name, "Result": room.outcome(answer)}
        row["Score"] = NOTHING if result.score is None else number(result.score, 4)
        row |= {"Attempts": str(answer.attempts), "Settings": result.settings}
        if not with_names:
            del row["Name"]
        if not shows_settings:
            del row["Settings"]
        rows.append(row)
        if result.lines and result.lines[0].y:
            runs.append((f"{place}. {name}" if with_names else f"Place {place}", result.lines[0]))
    chart, board = st.columns([3, 2])
    if runs:
        with chart:
            mount("chart", best_runs(runs, lesson.default.epoch_name), "projected")
    if rows:
        cells = [list(row.values()) for row in rows[:LEADERS_LISTED]]
        with board:
            mount(
                "table", {"label": "Leaderboard", "columns": list(rows[0]), "rows": cells}, "board"
            )
