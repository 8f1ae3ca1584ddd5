"""The course: three lectures, each a row of experiments and a homework set."""

import tomllib
from dataclasses import dataclass

from core.data import FOLDER
from core.lessons.catalog import LESSONS
from ui.workspace.experiment import Experiment
from ui.workspace.links import query_text, to_query


@dataclass(frozen=True)
class Step:
    minutes: int
    lesson: str
    do: str
    sees: str
    ask: str = ""  # a task has its own question
    preset: str = ""
    task: str = ""
    query: str = ""

    @property
    def link(self) -> str:
        lesson, query = LESSONS[self.lesson], self.query
        if self.task:
            query = f"task={self.task}"
        elif self.preset:
            kept = lesson.kept_with.get(self.preset, ())
            query = query_text(to_query(lesson, Experiment(lesson.presets[self.preset], kept)))
        return f"{self.lesson}?{query}".removesuffix("?")

    @property
    def question(self) -> str:
        return self.ask or LESSONS[self.lesson].tasks[self.task].question


@dataclass(frozen=True)
class Lecture:
    number: int
    title: str
    steps: list[Step]
    homework: list[str]

    @property
    def homework_set(self) -> str:
        return f"lecture-{self.number}"

    def minutes_of(self, position: int) -> str:
        start = sum(step.minutes for step in self.steps[:position])
        return f"{start}–{start + self.steps[position].minutes}"


def _read() -> list[Lecture]:
    entries = tomllib.loads((FOLDER / "lectures.toml").read_text(encoding="utf-8"))["lecture"]
    return [
        Lecture(number, entry["title"], [Step(**step) for step in entry["step"]], entry["homework"])
        for number, entry in enumerate(entries, start=1)
    ]


LECTURES = _read()


@dataclass
class Presentation:
    """Where a tab is in a lecture. One place past its steps is the homework."""

    lecture: Lecture
    position: int = 0
    takes_the_room: bool = False
    on_projector: bool = False
    has_moved: bool = True  # and the page has yet to follow

    @property
    def step(self) -> Step | None:
        steps = self.lecture.steps
        return steps[self.position] if self.position < len(steps) else None

    def move(self, by: int) -> None:
        self.position = min(max(self.position + by, 0), len(self.lecture.steps))
        self.has_moved = True
