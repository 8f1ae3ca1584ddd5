"""All that a link says: the current run, those beside it, and how they are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from core.feedback.comparisons import other_seeds
from core.feedback.tasks import Task
from core.lessons.base import Lesson
from core.training.branching import before_last_change
from core.training.history import History
from core.training.settings import S
from ui.charts.parts import DASHES, KEPT, MODEL, Curve
from ui.workspace.differences import describe, differences


@dataclass(frozen=True)
class Experiment(Generic[S]):
    settings: S
    kept: tuple[S, ...] = ()
    luck: bool = False
    log: bool = False
    surface: bool = False
    end: bool = False  # a page that steps through its run starts at the end
    projector: bool = False
    hide: tuple[str, ...] = ()
    task: str | None = None

    @cached_property
    def compared(self) -> list[S]:
        """The current run, then the kept ones that differ from it."""
        current = self.settings.canonical()
        return [current, *(run for run in self.kept if run != current)]

    @cached_property
    def ghost(self) -> S | None:
        """Where a steered run would have gone. Among other curves it would only confuse."""
        return None if len(self.compared) > 1 else before_last_change(self.compared[0])

    @cached_property
    def runs(self) -> list[S]:
        """Everything to compute, the current run first."""
        repeats = [repeat for run in self.compared for repeat in self._repeats(run)]
        beside = filter(None, [self.ghost, self.compared[0].companion])
        return list(dict.fromkeys([*self.compared, *repeats, *beside]))

    def curves(self, histories: Sequence[History]) -> list[Curve[S]]:
        """`histories` belong to `runs`, in that order."""
        history_of: dict[S | None, History] = dict(zip(self.runs, histories, strict=True))
        differing, curves = differences(*self.compared), []
        for run in self.compared:
            label = describe(run, differing) or "This run"
            repeats = tuple(history_of[repeat] for repeat in self._repeats(run))
            curve = Curve(run, history_of[run], label, MODEL, repeats=repeats)
            if curves:
                slot = self.kept.index(run)
                dash = DASHES[slot // 3 % len(DASHES)]
                curves.append(replace(curve, colour=KEPT[slot % len(KEPT)], dash=dash))
            else:
                ghost, companion = history_of.get(self.ghost), history_of.get(run.companion)
                curves.append(replace(curve, ghost=ghost, companion=companion))
        return curves

    def _repeats(self, run: S) -> list[S]:
        return other_seeds(run) if self.luck else []


def with_task(
    lesson: Lesson[S], experiment: Experiment[S], task: Task, chosen: Mapping[str, Any]
) -> Experiment[S]:
    """The task's own runs, with only its unlocked settings taken from `chosen`."""
    settings, *others = task.settings(lesson.default)
    unlocked = {name: chosen[name] for name in task.unlocked if name in chosen}
    return replace(
        experiment,
        settings=settings.adjusted(unlocked)[0],
        kept=tuple(run.canonical() for run in others),
        luck=False,
        hide=tuple(name for name in experiment.hide if name not in task.unlocked),
        task=task.id,
    )
