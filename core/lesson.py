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

    def results(self, settings: S, history: History) -> dict[str, float]:
        """The headline results that such a run has. They are NaN until it has them."""
        return {
            label: history.last(column)
            for label, column in self.headlines.items()
            if settings.reports(column)
        }

    def preset_of(self, settings: S) -> str | None:
        matches = (name for name, preset in self.presets.items() if _is_set_as(settings, preset))
        return next(matches, None)


def _is_set_as(settings: Settings, preset: Settings) -> bool:
    return all(
        getattr(settings, name) in (getattr(preset, name), preset.value(name))
        for name in settings.kinds()
        if settings.uses(name)
    )
