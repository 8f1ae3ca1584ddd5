"""An experiment, and the link that holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from core.comparisons import MOST_KEPT, other_seeds
from core.fields import Switch
from core.lesson import Lesson, S
from core.settings import Settings

Query = dict[str, list[str]]

_FLAGS = ("log", "luck", "surface")
_EXTRAS = (*_FLAGS, "hide", "keep")


@dataclass(frozen=True)
class Experiment(Generic[S]):
    settings: S
    kept: tuple[S, ...] = ()
    luck: bool = False
    log: bool = False
    surface: bool = False
    hide: tuple[str, ...] = ()

    @property
    def compared(self) -> list[S]:
        """The current run, then the kept ones that differ from it."""
        return [self.settings, *(run for run in self.kept if run != self.settings.essence())]

    @property
    def runs(self) -> list[S]:
        """Everything to compute: the compared runs, then each one's repeats with other seeds."""
        compared = self.compared
        return compared + [repeat for run in compared if self.luck for repeat in other_seeds(run)]


def to_query(lesson: Lesson[S], experiment: Experiment[S]) -> Query:
    settings = experiment.settings
    main = ("lr", f"{settings.unit}s", "scheduler")
    query = {name: [text] for name, text in _changes(settings, lesson.default, main).items()}
    query |= {flag: ["true"] for flag in _FLAGS if getattr(experiment, flag)}
    if experiment.kept:
        changes = (_changes(run, settings.essence()) for run in experiment.kept)
        query["keep"] = [";".join(map(":".join, change.items())) or "same" for change in changes]
    if experiment.hide:
        query["hide"] = [",".join(experiment.hide)]
    return query


def from_query(lesson: Lesson[S], query: Query) -> tuple[Experiment[S], list[str]]:
    """The experiment in a link, and a notice for each part of the link that was not usable."""
    given = {name: values[-1] for name, values in query.items() if values}
    settings, notices = lesson.default.adjusted(given)
    flags = {flag: _flag(flag, given, notices) for flag in _FLAGS}
    controls = [*settings.kinds(), "preset"]
    hide = [name for name in given.get("hide", "").replace(" ", "").split(",") if name]
    if unknown := [name for name in hide if name not in controls]:
        notices.append(
            f"hide = {', '.join(unknown)[:40]} cannot be used: it takes {', '.join(controls)}."
        )
    if unknown := [name for name in given if name not in (*settings.kinds(), *_EXTRAS)]:
        notices.append(f"This page has no setting {', '.join(unknown)[:80]}, so that is ignored.")
    hidden = tuple(name for name in controls if name in hide)
    if idle := [name for name in given if name in settings.kinds() and not settings.uses(name)]:
        notices.append(f"With these settings, {', '.join(idle)} has no effect.")
    kept = _kept(settings.essence(), query.get("keep", []), notices)
    return Experiment(settings, kept, hide=hidden, **flags), notices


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
