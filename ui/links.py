"""An experiment, and the link that holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from core.comparisons import MOST_KEPT, other_seeds
from core.fields import Switch
from core.lesson import Lesson, S
from core.settings import Settings
from core.tasks import Task, tasks_of

Query = dict[str, list[str]]

_FLAGS = ("log", "luck", "surface", "projector")
_EXTRAS = (*_FLAGS, "hide", "keep", "task")


@dataclass(frozen=True)
class Experiment(Generic[S]):
    settings: S
    kept: tuple[S, ...] = ()
    luck: bool = False
    log: bool = False
    surface: bool = False
    projector: bool = False
    hide: tuple[str, ...] = ()
    task: str | None = None

    @property
    def compared(self) -> list[S]:
        """The current run, then the kept ones that differ from it."""
        return [self.settings, *(run for run in self.kept if run != self.settings.essence())]

    @property
    def runs(self) -> list[S]:
        """Everything to compute: the compared runs, then each one's repeats with other seeds."""
        compared = self.compared
        return compared + [repeat for run in compared if self.luck for repeat in other_seeds(run)]


def with_task(
    lesson: Lesson[S], experiment: Experiment[S], task: Task, chosen: Mapping[str, Any]
) -> Experiment[S]:
    """The task's own runs, with only its unlocked settings taken from `chosen`."""
    settings, *others = task.settings(lesson.default)
    settings = settings.adjusted({name: chosen[name] for name in task.unlocked if name in chosen})[
        0
    ]
    kept = tuple(run.essence() for run in others)
    hide = tuple(name for name in experiment.hide if name not in task.unlocked)
    return replace(experiment, settings=settings, kept=kept, luck=False, hide=hide, task=task.id)


def to_query(lesson: Lesson[S], experiment: Experiment[S]) -> Query:
    settings = experiment.settings
    if experiment.task:
        start = tasks_of(lesson.name)[experiment.task].settings(lesson.default)[0]
        values = {"task": experiment.task, **_changes(settings, start)}
    else:
        values = _changes(settings, lesson.default, always=("lr", f"{settings.unit}s", "scheduler"))
    values |= {flag: "true" for flag in _FLAGS if getattr(experiment, flag)}
    if experiment.hide:
        values["hide"] = ",".join(experiment.hide)
    query = {name: [text] for name, text in values.items()}
    if experiment.kept and not experiment.task:
        changes = (_changes(run, settings.essence()) for run in experiment.kept)
        query["keep"] = [";".join(map(":".join, change.items())) or "same" for change in changes]
    return query


def from_query(lesson: Lesson[S], query: Query) -> tuple[Experiment[S], list[str]]:
    """The experiment in a link, and a notice for each part of the link that was not usable."""
    given = {name: values[-1] for name, values in query.items() if values}
    tasks = tasks_of(lesson.name)
    task = tasks.get(given.get("task", ""))
    start = task.settings(lesson.default)[0] if task else lesson.default
    settings, notices = start.adjusted(given)
    named = [name for name in given if name in settings.kinds()]

    if unknown := [name for name in given if name not in (*named, *_EXTRAS)]:
        notices.append(f"This page has no setting {', '.join(unknown)[:80]}, so that is ignored.")
    if idle := [name for name in named if not settings.uses(name)]:
        notices.append(f"With these settings, {', '.join(idle)} has no effect.")
    if "task" in given and not task:
        known = ", ".join(tasks) or "none"
        notices.append(f"task = {given['task'][:40]} cannot be used. This page's tasks: {known}.")
    experiment = Experiment(
        settings,
        kept=_kept(settings.essence(), query.get("keep", []), notices),
        hide=_hidden(settings, given.get("hide", ""), notices),
        task=None,
        **{flag: _flag(flag, given, notices) for flag in _FLAGS},
    )
    if task is None:
        return experiment, notices
    if locked := [name for name in named if name not in task.unlocked]:
        notices.append(f"The task sets {', '.join(locked)} itself.")
    return with_task(lesson, experiment, task, given), notices


def _hidden(settings: Settings, text: str, notices: list[str]) -> tuple[str, ...]:
    controls, names = [*settings.kinds(), "preset"], text.replace(",", " ").split()
    if unknown := ", ".join(name for name in names if name not in controls):
        notices.append(f"hide = {unknown[:40]} cannot be used: it takes {', '.join(controls)}.")
    return tuple(name for name in controls if name in names)


def _kept(current: S, entries: list[str], notices: list[str]) -> tuple[S, ...]:
    """Each entry lists how a kept run differs from the current one, as in lr:0.1;seed:3."""
    if len(entries) > MOST_KEPT:
        notices.append(f"keep is given {len(entries)} times. Using the first {MOST_KEPT}.")
    runs = []
    for entry in entries[:MOST_KEPT]:
        pairs = (pair.partition(":") for pair in entry.split(";") if pair != "same")
        changes = {name: value for name, _, value in pairs}
        if not changes.keys() <= current.kinds().keys():
            notices.append(
                f"keep = {entry[:40]} is left out: it must read like lr:0.1;optimizer:adam."
            )
            continue
        run, its_notices = current.adjusted(changes)
        runs.append(run.essence())
        notices += [f"In keep, {notice}" for notice in its_notices]
    return tuple(dict.fromkeys(runs))


def _changes(settings: Settings, base: Settings, always: tuple[str, ...] = ()) -> dict[str, str]:
    return {
        name: kind.as_text(getattr(settings, name))
        for name, kind in settings.kinds().items()
        if name in always
        or (settings.uses(name) and getattr(settings, name) != getattr(base, name))
    }


def _flag(name: str, given: Mapping[str, str], notices: list[str]) -> bool:
    try:
        return Switch(name, "").accept(given.get(name, False), None)
    except ValueError as error:
        notices.append(f"{name} = {given[name][:40]} cannot be used: {error}. Using false instead.")
        return False
