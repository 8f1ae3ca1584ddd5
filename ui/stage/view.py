"""What a lesson adds to the stage that all lessons share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from core.lessons.base import Lesson
from core.training.settings import S
from ui.charts.parts import Curve, Json
from ui.workspace.experiment import Experiment
from ui.workspace.state import LessonState


@dataclass(frozen=True)
class Showing(Generic[S]):
    """All that a scene is drawn from."""

    experiment: Experiment[S]
    curves: list[Curve[S]]
    ended: bool
    replay: bool  # every frame for the player, or else only the last
    is_preview: bool = False  # a frame of a drag, which may leave out what no slider changes
    started: bool = True  # or else it waits for Train
    concealed: bool = False  # by a task that has not been answered
    is_rewound: bool = False  # on the projector, until the result is revealed
    position: int | None = None  # on a page that steps through its run

    @property
    def current(self) -> Curve[S]:
        return self.curves[0]


@dataclass(frozen=True)
class Button:
    label: str
    help: str
    press: Callable[[int | None], None]  # it is given the update that is on screen
    primary: bool = False
    disabled: bool = False


class View(ABC, Generic[S]):
    lesson: Lesson[S]

    @abstractmethod
    def chart(self, showing: Showing[S]) -> Json:
        """Its `panels`, and perhaps a `player`, a `caption` or markup to go `below`."""

    def formula(self, settings: S) -> str:
        """MathML to stand before the evidence."""
        return ""

    def facts(self, settings: S) -> dict[str, str]:
        """Headline results that need no run."""
        return {}

    def notes(self, showing: Showing[S]) -> list[str]:
        """Sentences to follow the evidence."""
        return []

    def shows_result(self, showing: Showing[S]) -> bool:
        return showing.ended

    def buttons(self, state: LessonState[S], showing: Showing[S]) -> list[Button]:
        return []

    def detail(
        self, showing: Showing[S], asked: Mapping[str, str], update: int | None
    ) -> Json | None:
        """The answer to a panel's own script, about the moment on screen. It changes nothing."""
        return None

    def while_sliding(self, experiment: Experiment[S]) -> Experiment[S]:
        """The experiment as it is to be shown once a slider has been moved."""
        return experiment
