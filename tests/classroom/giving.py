from classroom import answers, students
from classroom.answers import Asked, Line, Result

GUESS = Asked("iris/flat", "Iris: flat", "Which?")
CHALLENGE = Asked("iris/plateau", "Iris: plateau", "Get off it.")
ESSAY = Asked("iris/qabc", "Iris: essay", "Why?")


def named(store, name):
    students.rename(store, students.student_for(store, name), name)
    return students.student_for(store, name)


def predicts(store, student, choice, right="B"):
    answers.predict(store, student, GUESS, choice)
    if right:
        answers.record(store, student, GUESS.task, Result(choice == right, "So.", "Since.", right))


def tries(store, student, miss):
    lines = [Line("This run", [0, 1, 2], [3, 2, miss])]
    result = Result(
        miss < 0.1, "So.", "Since.", "", f"rate {miss}", f"lr={miss}", miss, miss, lines
    )
    answers.attempt(store, student, CHALLENGE, f"lr={miss}")
    answers.record(store, student, CHALLENGE.task, result)
