"""An experiment, and the link that holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from core.fields import Switch
from core.lesson import Lesson, S
from core.settings import Settings

Query = dict[str, list[str]]

_FLAGS = ("log",)


@dataclass(frozen=True)
class Experiment(Generic[S]):
    settings: S
    log: bool = False
    hide: tuple[str, ...] = ()


def to_query(lesson: Lesson[S], experiment: Experiment[S]) -> Query:
    settings = experiment.settings
    main = ("lr", f"{settings.unit}s", "scheduler")
    query = {name: [text] for name, text in _changes(settings, lesson.default, main).items()}
    query |= {flag: ["true"] for flag in _FLAGS if getattr(experiment, flag)}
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
    if unknown := [name for name in given if name not in (*settings.kinds(), *_FLAGS, "hide")]:
        notices.append(f"This page has no setting {', '.join(unknown)[:80]}, so that is ignored.")
    hidden = tuple(name for name in controls if name in hide)
    return Experiment(settings, hide=hidden, **flags), notices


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
