"""What a visitor has on one lesson's page."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from core.feedback.comparisons import MOST_KEPT
from core.feedback.tasks import Judgement, Task
from core.lessons.base import Lesson
from core.settings.fields import Text
from core.training.settings import RunSettings, S
from ui.workspace.claims import Claims
from ui.workspace.coursework import Coursework
from ui.workspace.drag import Drag
from ui.workspace.experiment import Experiment
from ui.workspace.links import Query, from_query, query_text, to_query
from ui.workspace.playback import Playback
from ui.workspace.tasks import find_task

T = TypeVar("T")


@dataclass
class Attempt:
    """A task and settings that the student has committed to. The judgement follows the run."""

    task: str
    settings: RunSettings
    prediction: str | None
    judgement: Judgement | None = None


class LessonState(Generic[S]):
    def __init__(self, lesson: Lesson[S], claims: Claims, coursework: Coursework) -> None:
        self.lesson, self.claims, self.coursework = lesson, claims, coursework
        self.lock = threading.RLock()  # the page's script and the routes both come here
        self.experiment = Experiment(lesson.default)
        self.edits = 0  # each is one step of the browser's Back
        self.notices: list[str] = []
        self.typos: dict[str, str] = {}  # rejected text stays in its box, to be corrected
        self.playback: Playback[S] | None = None
        self.drag: Drag[S] | None = None
        self.wants_training = False
        self.position: int | None = None  # on a page that steps through its run
        self.steers_from: int | None = None  # the update from which the rate's slider acts
        self.remedied: list[S] = []  # the runs that advice has led away from, in order
        self.last_remedy_was_a_guess = False
        self.tested: list[int] = []  # the hash of each model that was scored on the test set
        self.committed: Attempt | None = None
        self.before_task = self.experiment  # what Leave the task goes back to
        self.revealed: Experiment[S] | None = None  # on the projector
        self.page_shows_run = False  # whether a part outside the stage was drawn from the run
        self._attached: dict[str, Any] = {}
        self._extras: dict[type, Any] = {}

    @property
    def settings(self) -> S:
        return self.experiment.settings

    @property
    def link(self) -> str:
        return query_text(to_query(self.lesson, self.experiment))

    @property
    def task(self) -> Task | None:
        return find_task(self.lesson, self.experiment.task)

    @property
    def attempt(self) -> Attempt | None:
        """What the student has committed to for the open task, as its controls now stand."""
        attempt = self.committed
        if attempt is None or attempt.task != self.experiment.task:
            return None
        return attempt if attempt.settings.canonical() == self.settings.canonical() else None

    @property
    def conceals_run(self) -> bool:
        task = self.task
        return bool(task and not task.is_written and not self.attempt)

    @property
    def awaits_reveal(self) -> bool:
        return self.experiment.projector and not self.task and self.revealed != self.experiment

    def is_locked(self, name: str) -> bool:
        return bool(self.task and name not in self.task.unlocked)

    def can_change(self, name: str) -> bool:
        return not (self.is_locked(name) or name in self.experiment.hide)

    def key(self, name: str) -> str:
        """Of a Streamlit widget."""
        return f"{self.lesson.name}_{name}"

    def extra(self, kind: type[T]) -> T:
        """This page's one object of a kind that only its lesson knows, such as an upload."""
        if kind not in self._extras:
            self._extras[kind] = kind()
        extra: T = self._extras[kind]
        return extra

    def open_link(self, query: Query) -> None:
        experiment, notices = from_query(self.lesson, query)
        if experiment.task and not self.experiment.task:
            hidden = ["hide", *",".join(query.get("hide", [])).replace(",", " ").split()]
            outside = {name: values for name, values in query.items() if name in hidden}
            self.before_task = from_query(self.lesson, outside)[0]
        self._take(experiment)
        self.notices = notices
        self._keep_typos({name: values[-1] for name, values in query.items() if values})

    def update(self, **changes: Any) -> None:
        """Change parts of the experiment."""
        self.edit(replace(self.experiment, **changes))

    def edit(self, experiment: Experiment[S]) -> None:
        with self.lock:
            self._take(experiment)
            self.edits += 1

    def changed(self, values: Mapping[str, Any]) -> tuple[S, list[str]]:
        """Other settings make another run, which has not been continued."""
        allowed = {name: value for name, value in values.items() if not self.is_locked(name)}
        return self.settings.adjusted({"more_epochs": 0} | allowed)

    def change(self, **values: Any) -> None:
        """Change settings."""
        settings, notices = self.changed(values)
        self.update(settings=settings)
        self.notices = notices
        self._keep_typos(values)

    def choose_preset(self, name: str) -> None:
        preset, notices = self.lesson.presets[name].replace(**self._attached), list[str]()
        if preset.can_run:
            preset, notices = self.lesson.starting_settings(preset)
        # What another preset brought along goes with it. The visitor's own kept runs stay.
        brought = {run for runs in self.lesson.kept_with.values() for run in runs}
        own = [run for run in self.experiment.kept if run not in brought]
        kept = (*own, *self.lesson.kept_with.get(name, ()))
        self.update(settings=self.keeping_hidden(preset), kept=kept[-MOST_KEPT:])
        self.notices = notices

    def keeping_hidden(self, settings: S) -> S:
        """A value whose control is hidden is the teacher's, and nothing else may change it."""
        hidden = (name for name in self.experiment.hide if name in settings.fields())
        return settings.adjusted({name: self.settings.chosen(name) for name in hidden})[0]

    def move_on(self, old: S, new: S) -> None:
        """Run `new`, keeping `old` beside it."""
        kept = tuple(dict.fromkeys([*self.experiment.kept, old.canonical()]))
        self.update(settings=new, kept=kept[-MOST_KEPT:])
        self.wants_training = True
        if len(kept) > MOST_KEPT:
            self.notices = [f"Only {MOST_KEPT} runs can be kept, so the oldest made way."]

    def attach(self, **data: Any) -> None:
        """Give every run on this page something that no preset or link holds: a table."""
        self._attached = data
        self._take(self.experiment)

    def forget_runs(self) -> None:
        self.playback = None
        for name in ("runs", "preview", "remedy", "snapshot", "test"):
            self.claims.release(name)

    def close(self) -> None:
        """Streamlit may hold this object for a while yet, so it must hold no table."""
        with self.lock:
            self.claims.release_all()
            self.playback = self.revealed = self.committed = None
            self._attached, self._extras, self.remedied = {}, {}, []
            self.experiment = self.before_task = Experiment(self.lesson.default)

    def _take(self, experiment: Experiment[S]) -> None:
        if self._attached:
            runs = (experiment.settings, *experiment.kept)
            settings, *kept = (run.replace(**self._attached) for run in runs)
            experiment = replace(experiment, settings=settings, kept=tuple(kept))
        if experiment.settings != self.settings or experiment.task != self.experiment.task:
            self.position = self.steers_from = None
            self.remedied, self.last_remedy_was_a_guess = [], False
        self.experiment, self.notices, self.typos = experiment, [], {}

    def _keep_typos(self, wanted: Mapping[str, Any]) -> None:
        self.typos = {
            name: wanted[name]
            for name, field in self.settings.fields().items()
            if isinstance(field, Text)
            and name in wanted
            and wanted[name] != self.settings.value(name)
        }
