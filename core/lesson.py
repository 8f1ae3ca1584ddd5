"""What the app needs to know about a lesson, apart from how its page looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from core.history import History
from core.settings import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Lesson(Generic[S]):
    name: str  # also its path in a link
    title: str
    question: str
    presets: Mapping[str, S]
    headlines: Mapping[str, str]  # label on screen → column of the history's epochs
    comparisons: Mapping[str, tuple[S, ...]] = field(default_factory=dict)

    @property
    def default(self) -> S:
        """Every setting at its declared default, which is the default preset."""
        return type(next(iter(self.presets.values())))()

    def results(self, history: History) -> dict[str, float]:
        return {
            label: history.last(column)
            for label, column in self.headlines.items()
            if column in history.epochs or not (history.epochs or history.finished)
        }

    def preset_of(self, settings: S) -> str | None:
        values = _values_in_force(settings)
        matches = (
            name for name, preset in self.presets.items() if _values_in_force(preset) == values
        )
        return next(matches, None)


def _values_in_force(settings: Settings) -> dict[str, object]:
    return {name: settings.value(name) for name in settings.kinds() if settings.uses(name)}
