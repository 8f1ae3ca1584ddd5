"""What the app needs to know about a lesson, apart from how its page looks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from core.export.program import Program
from core.feedback.advice import Advice
from core.feedback.tasks import Task, read_tasks
from core.formatting import result
from core.training.history import History
from core.training.settings import RunSettings, S


@dataclass(frozen=True)
class Result:
    """A headline result: a column of the history's epochs, at its last row."""

    label: str
    column: str
    as_percent: bool = False
    when: Callable[[Any], bool] = lambda settings: True

    def text(self, value: float) -> str:
        return result(value, self.as_percent)


TRAINING_LOSS = Result("Training loss", "loss")
TRAINING_ACCURACY = Result("Training accuracy", "accuracy", as_percent=True)
VALIDATION_ACCURACY = Result("Validation accuracy", "validation_accuracy", as_percent=True)


@dataclass(frozen=True, eq=False)
class Lesson(Generic[S]):
    folder: Path  # its name is also the page's path in a link
    title: str
    question: str
    presets: Mapping[str, S]
    results: tuple[Result, ...]
    advice: Advice[S]
    program: Program[S]
    starts_by_itself: bool  # or else it waits for Train
    comparisons: Mapping[str, tuple[S, ...]] = field(default_factory=dict)
    # By a preset's name, the runs that it brings along, to be compared with.
    kept_with: Mapping[str, tuple[S, ...]] = field(default_factory=dict)
    # Fits a preset to data that only the visitor has, with a notice for each change.
    starting_settings: Callable[[S], tuple[S, list[str]]] = lambda preset: (preset, [])

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def default(self) -> S:
        """Every setting at its declared default, which is the default preset."""
        return type(next(iter(self.presets.values())))()

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return read_tasks(self.folder / "tasks.toml")

    def results_of(self, settings: S) -> list[Result]:
        return [entry for entry in self.results if entry.when(settings)]

    def final_values(self, settings: S, history: History) -> dict[str, float]:
        """They are NaN until the run has them."""
        return {entry.label: history.last(entry.column) for entry in self.results_of(settings)}

    def preset_of(self, settings: S) -> str | None:
        matches = (name for name, preset in self.presets.items() if _is_set_as(settings, preset))
        return next(matches, None)


def _is_set_as(settings: RunSettings, preset: RunSettings) -> bool:
    return all(
        settings.chosen(name) in (preset.chosen(name), preset.value(name))
        for name in settings.fields()
        if settings.uses(name)
    )
