"""One visitor's state on one lesson page, kept in step with the address bar."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic

import streamlit as st

from core.fields import Text
from core.lesson import Lesson, S
from core.lessons import PAGES
from core.tasks import Task, tasks_of
from ui.attempts import Attempt
from ui.links import Experiment, Query, from_query, to_query

# A click can leave the browser before the address that we last wrote has arrived there.
SECONDS_AN_ADDRESS_MAY_LAG = 2


class Page(Generic[S]):
    def __init__(self, lesson: Lesson[S]) -> None:
        self.lesson = lesson
        self.experiment = Experiment(lesson.default)
        self.notices: list[str] = []
        self.typos: dict[str, str] = {}  # rejected text stays in its box, to be corrected
        self.wants_training = False
        self.attempts: dict[str, Attempt] = {}
        self.revealed: Experiment[S] | None = None  # on the projector
        self._attached: dict[str, Any] = {}
        self._address: Query | None = None
        self._addressed: Experiment[S] | None = None
        self._outdated: list[tuple[float, Query]] = []

    @staticmethod
    def of(lesson: Lesson[S]) -> "Page[S]":
        page: Page[S] = st.session_state.setdefault(f"page {lesson.name}", Page(lesson))
        return page

    @staticmethod
    def opened() -> list["Page[Any]"]:
        """The pages that this visitor has been to, in teaching order."""
        keys = (f"page {lesson.name}" for lesson in PAGES)
        return [st.session_state[key] for key in keys if key in st.session_state]

    @property
    def task(self) -> Task | None:
        return tasks_of(self.lesson.name).get(self.experiment.task or "")

    @property
    def attempt(self) -> Attempt | None:
        """What the student has committed to for the open task, as its controls now stand."""
        attempt = self.attempts.get(self.experiment.task or "")
        return (
            attempt if attempt and attempt.settings.essence() == self.settings.essence() else None
        )

    @property
    def conceals_run(self) -> bool:
        return bool(self.task and not self.attempt)

    @property
    def awaits_reveal(self) -> bool:
        return self.experiment.projector and not self.task and self.revealed != self.experiment

    @property
    def settings(self) -> S:
        return self.experiment.settings

    def is_locked(self, name: str) -> bool:
        return bool(self.task and name not in self.task.unlocked)

    def key(self, name: str) -> str:
        return f"{self.lesson.name}_{name}"

    def update(self, **changes: Any) -> None:
        self.experiment = self._with_attachments(replace(self.experiment, **changes))
        self.notices, self.typos = [], {}

    def attach(self, **data: Any) -> None:
        """Give every run on this page something that no preset or link holds: a table."""
        self._attached = data
        self.experiment = self._with_attachments(self.experiment)

    def _with_attachments(self, experiment: Experiment[S]) -> Experiment[S]:
        if not self._attached:
            return experiment
        settings, *kept = (
            run.but(**self._attached) for run in (experiment.settings, *experiment.kept)
        )
        return replace(experiment, settings=settings, kept=tuple(kept))

    def change(self, **values: Any) -> None:
        """Other settings make another run, which has not been continued."""
        values = {name: value for name, value in values.items() if not self.is_locked(name)}
        settings, notices = self.settings.adjusted({"more_epochs": 0} | values)
        self.update(settings=settings)
        self.notices = notices
        self._keep_typos(values)

    def _keep_typos(self, wanted: Mapping[str, Any]) -> None:
        self.typos = {
            name: wanted[name]
            for name, kind in self.settings.kinds().items()
            if isinstance(kind, Text)
            and name in wanted
            and wanted[name] != self.settings.value(name)
        }

    def follow_address(self) -> None:
        """Take up a link that is new, such as one from the Back button; else write our own."""
        now = time.monotonic()
        query = {name: st.query_params.get_all(name) for name in st.query_params}
        self._outdated = [entry for entry in self._outdated if entry[0] > now]
        lagging = any(query == old for _, old in self._outdated)
        from_menu = not query and st.session_state.get("arrived") and self._address is not None
        just_changed = self._address is not None and self.experiment != self._addressed
        if query != self._address and not (lagging or from_menu or just_changed):
            linked, self.notices = from_query(self.lesson, query)
            self.experiment = self._with_attachments(linked)
            self._keep_typos(st.query_params)
            self._address, self._addressed = query, None if self.notices else self.experiment
        if query != self._address or self.experiment != self._addressed:
            self._outdated.append((now + SECONDS_AN_ADDRESS_MAY_LAG, query))
            self._address, self._addressed = to_query(self.lesson, self.experiment), self.experiment
            st.query_params.from_dict(self._address)
