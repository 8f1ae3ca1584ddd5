import csv
import io
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom import answers, classes, students
from classroom.answers import Asked, Line, Result
from classroom.guesses import Guesses
from classroom.hand_in import hand_in
from classroom.marks import marks_csv
from classroom.room import Room
from classroom.store import StoreError
from tests.classroom.giving import CHALLENGE, ESSAY, GUESS, named, predicts, tries


def marks(store):
    content = marks_csv(Room(store, classes.current_class(store).id)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(content, newline="")))


def test_the_first_prediction_stands_and_a_solved_challenge_stays_solved(store):
    ada = named(store, "Ada")
    predicts(store, ada, "A", right="")
    predicts(store, ada, "B", right="")
    for miss in (2, 0.01, 0.05, 3):
        tries(store, ada, miss)
    given = answers.answers_of(store, ada)
    assert given[GUESS.task].prediction == "A"
    best = given[CHALLENGE.task]
    assert (best.is_solved, best.result.score, best.attempts, best.tried) == (True, 0.01, 4, "lr=3")


def test_marks_have_a_row_for_each_student_and_none_for_the_teacher(store):
    ada, ben, teacher = (named(store, name) for name in ("Ada", "Ben", "Teacher"))
    students.note_place(store, teacher, "", is_teacher=True)
    students.note_place(store, students.student_for(store, "only looking"), "", is_teacher=False)
    predicts(store, teacher, "A")
    predicts(store, ada, "B", right="")  # she left in mid-run
    predicts(store, ben, "A")
    tries(store, ben, 2)
    tries(store, ben, 0.01)
    answers.write(store, ada, ESSAY, "Because.")
    header, *rows = marks(store)
    assert header[3:6] == [f"Iris: flat (iris/flat): {p}" for p in ("answer", "result", "attempts")]
    assert ["|".join(row) for row in rows] == [
        "Ada|1|1|B|right|1||||0||Because.|written|1|",
        "Ben|2|1|A|wrong|1||rate 0.01|solved|2||||0|",
    ]


@settings(max_examples=40)
@given(name=st.text(max_size=80), text=st.text(max_size=200) | st.just(" =cmd()"))
def test_any_text_stays_text_in_the_marks_and_the_hand_in(store, name, text):
    student = students.student_for(store, "one device")
    students.rename(store, student, name)
    answers.write(store, student, ESSAY, text)
    [answer] = answers.answers_of(store, student).values()
    _, row = marks(store)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)
    assert row[3] in (answer.written, f"'{answer.written}")

    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(hand_in(f"<img>{name}", [answer]))
    assert tags <= {"html", "meta", "title", "style", "h1", "h2", "p", "b", "section", "blockquote"}


def test_too_long_a_text_is_refused_and_the_old_one_stays(store):
    ada = named(store, "Ada")
    answers.write(store, ada, ESSAY, "Short.")
    with pytest.raises(StoreError, match="2,001 characters, and the limit is 2,000"):
        answers.write(store, ada, ESSAY, "x" * 2001)
    with pytest.raises(StoreError, match="limit is 80"):
        students.rename(store, ada, "x" * 81)
    assert marks(store)[1][:4] == ["Ada", "1", "0", "Short."]


def test_a_code_brings_the_work_to_another_device_and_keeps_what_was_done_there(store):
    ada = named(store, "Ada")
    predicts(store, ada, "A")
    on_phone = students.student_for(store, "phone")
    predicts(store, on_phone, "B")
    tries(store, on_phone, 0.01)
    assert not students.take_over(store, "phone", "aaaa-aaaa")
    assert students.take_over(store, "phone", f" {ada.spaced_code.upper()} ")
    given = answers.answers_of(store, students.student_for(store, "phone"))
    assert (given[GUESS.task].prediction, given[CHALLENGE.task].is_solved) == ("A", True)


def test_a_named_students_work_is_not_taken_by_whoever_uses_their_device_next(store):
    ada, ben = named(store, "Ada"), named(store, "Ben")
    tries(store, ada, 0.01)
    students.take_over(store, "Ada", ben.code)
    assert (len(answers.answers_of(store, ada)), len(answers.answers_of(store, ben))) == (1, 0)


def test_a_new_class_is_empty_and_an_old_one_comes_back_whole(store):
    predicts(store, named(store, "Ada"), "A")
    first, before = classes.current_class(store), marks(store)
    classes.start_class(store, "Tuesday")
    assert not answers.answers_of(store, students.student_for(store, "Ada"))
    assert len(marks(store)) == 1
    classes.reopen_class(store, first.id)
    assert marks(store) == before
    assert students.student_for(store, "Ada").name == "Ada"


def test_the_room_ranks_runs_and_knows_who_is_stuck(store, monkeypatch):
    misses = {"Ada": [0.05], "Ben": [3, 2, 1], "Cy": [2, 0.01], "Di": []}
    for name, attempts in misses.items():
        students.note_place(store, named(store, name), CHALLENGE.task, is_teacher=False)
        for miss in attempts:
            tries(store, named(store, name), miss)
    monkeypatch.setattr("classroom.room.SECONDS_UNTIL_STUCK", 0)
    room = Room(store, 1)
    assert [room.students[a.student_id].name for a in room.leaders(CHALLENGE.task)] == [
        "Cy",
        "Ada",
        "Ben",
    ]
    assert list(map(room.why_stuck, room.students.values())) == ["", "3 attempts", "", "0 minutes"]


def test_the_hand_in_of_a_whole_course_is_small_and_has_its_score(store):
    ada = named(store, "Ada")
    lines = [Line("run", list(range(120)), [1 / (1 + n) for n in range(120)])] * 11
    for number in range(40):
        asked = Asked(f"iris/{number}", "Title", "Question")
        answers.predict(store, ada, asked, "A")
        answers.write(store, ada, asked, "é" * 2000)
        answers.record(store, ada, asked.task, Result(number < 25, "So.", "Since.", lines=lines))
    page = hand_in("Ada", list(answers.answers_of(store, ada).values()))
    assert len(page.encode()) < 1_000_000
    assert "answers by Ada" in page
    assert "Score: 25 of 40" in page


def test_guessing_is_slowed_for_one_address_and_for_many_but_right_tries_are_free():
    guesses = Guesses()
    for _ in range(500):
        assert guesses.allow("honest")
        guesses.was_right("honest")
    assert sum(guesses.allow("one") for _ in range(500)) < 12
    assert guesses.allow("honest")
    assert sum(guesses.allow(f"forged {number}") for number in range(5000)) < 120
