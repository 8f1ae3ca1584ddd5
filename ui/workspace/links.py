"""From an experiment to the link that holds it, and back."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from core.feedback.comparisons import MOST_KEPT
from core.lessons.base import Lesson
from core.settings.fields import Switch
from core.training.settings import RunSettings, S
from ui.workspace.experiment import Experiment, with_task
from ui.workspace.tasks import find_task

Query = dict[str, list[str]]

_FLAGS = ("log", "luck", "surface", "end", "projector")
_EXTRAS = (*_FLAGS, "hide", "keep", "task")


def query_text(query: Query) -> str:
    return urlencode(query, doseq=True, safe=",:")


def to_query(lesson: Lesson[S], experiment: Experiment[S]) -> Query:
    settings = experiment.settings
    if task := find_task(lesson, experiment.task):
        start = task.settings(lesson.default)[0]
        values = {"task": task.id, **changed_values(settings, start)}
    else:
        values = changed_values(
            settings, lesson.default, always=("lr", settings.length_setting, "scheduler")
        )
    values |= {flag: "true" for flag in _FLAGS if getattr(experiment, flag)}
    if experiment.hide:
        values["hide"] = ",".join(experiment.hide)
    query = {name: [text] for name, text in values.items()}
    if experiment.kept and not task:
        changes = (changed_values(run, settings.canonical()) for run in experiment.kept)
        query["keep"] = [";".join(map(":".join, change.items())) or "same" for change in changes]
    return query


def for_others(lesson: Lesson[S], experiment: Experiment[S]) -> Experiment[S]:
    """What is passed on to a class: a task as it begins, and never the projector's view."""
    task, experiment = find_task(lesson, experiment.task), replace(experiment, projector=False)
    return with_task(lesson, experiment, task, {}) if task else experiment


def from_query(lesson: Lesson[S], query: Query) -> tuple[Experiment[S], list[str]]:
    """The experiment in a link, and a notice for each part of the link that was not usable."""
    given = {name: values[-1] for name, values in query.items() if values}
    task = find_task(lesson, given.get("task"))
    start = task.settings(lesson.default)[0] if task else lesson.default
    settings, notices = start.adjusted(given)
    named = [name for name in given if name in settings.fields()]

    if unknown := [name for name in given if name not in (*named, *_EXTRAS)]:
        notices.append(f"This page has no setting {', '.join(unknown)[:80]}, so that is ignored.")
    if idle := [name for name in named if not settings.uses(name)]:
        notices.append(f"With these settings, {', '.join(idle)} has no effect.")
    if "task" in given and not task:
        known = ", ".join(lesson.tasks) or "none"
        notices.append(f"task = {given['task'][:40]} cannot be used. This page's tasks: {known}.")
    experiment = Experiment(
        settings,
        kept=_kept(settings.canonical(), query.get("keep", []), notices),
        hide=_hidden(settings, given.get("hide", ""), notices),
        task=None,
        **{flag: _flag(flag, given, notices) for flag in _FLAGS},
    )
    if task is None:
        return experiment, notices
    if locked := [name for name in named if name not in task.unlocked]:
        notices.append(f"The task sets {', '.join(locked)} itself.")
    return with_task(lesson, experiment, task, given), notices


def _hidden(settings: RunSettings, text: str, notices: list[str]) -> tuple[str, ...]:
    controls, names = [*settings.fields(), "preset"], text.replace(",", " ").split()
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
        if not changes.keys() <= current.fields().keys():
            notices.append(
                f"keep = {entry[:40]} is left out: it must read like lr:0.1;optimizer:adam."
            )
            continue
        run, its_notices = current.adjusted(changes)
        runs.append(run.canonical())
        notices += [f"In keep, {notice}" for notice in its_notices]
    return tuple(dict.fromkeys(runs))


def changed_values(
    settings: RunSettings, base: RunSettings, always: tuple[str, ...] = ()
) -> dict[str, str]:
    return {
        name: field.as_text(settings.chosen(name))
        for name, field in settings.fields().items()
        if name in always or (settings.uses(name) and settings.chosen(name) != base.chosen(name))
    }


def _flag(name: str, given: Mapping[str, str], notices: list[str]) -> bool:
    try:
        return Switch(name, "").accept(given.get(name, False), None)
    except ValueError as error:
        notices.append(f"{name} = {given[name][:40]} cannot be used: {error}. Using false instead.")
        return False
