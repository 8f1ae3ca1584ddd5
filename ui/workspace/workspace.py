"""All that the server holds for one tab of one visitor, and for how long.

A workspace outlives its websocket: a reload or a dropped network finds it again. Presence is
judged by the tab's own signs of life, of which a tab in the background gives one a minute.
"""

import secrets
import threading
import time
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any, Protocol

from classroom.store import shared_store
from core.lessons.base import Lesson
from core.training.settings import S
from jobs.pool import Pool, shared_pool
from ui.workspace.claims import Claims
from ui.workspace.coursework import Coursework
from ui.workspace.lectures import Presentation
from ui.workspace.state import LessonState

SECONDS_UNTIL_GONE = 150
SECONDS_FOR_A_RELOAD = 3


class Session(Protocol):
    def is_connected(self) -> bool: ...
    def close(self) -> None: ...


class Workspace:
    def __init__(self, visitor: str, tab: str, pool: Pool, make_room: Callable[[], None]) -> None:
        self.visitor, self.tab = visitor, tab
        self.token = secrets.token_urlsafe(24)  # its routes have no other access check
        self.lessons: dict[str, LessonState[Any]] = {}
        self.coursework = Coursework(shared_store(), visitor)
        self.address = ""  # that a teacher has chosen for the join link
        self.presentation: Presentation | None = None
        self.scrolls = 0  # each asks the browser to scroll to the top
        self.serials = count(1)  # so that the browser can tell the later of two scenes
        self.session: Session | None = None
        self.seen_at = time.monotonic()
        self.is_open = True
        self._pool, self._make_room = pool, make_room

    def state_of(self, lesson: Lesson[S]) -> LessonState[S]:
        if lesson.name not in self.lessons:
            claims = Claims(self._pool, self.visitor, self._make_room)
            self.lessons.setdefault(lesson.name, LessonState(lesson, claims, self.coursework))
        return self.lessons[lesson.name]

    def connect(self, session: Session) -> None:
        earlier, self.session = self.session, session
        if earlier and earlier != session:
            earlier.close()

    def attend(self, present: bool = True) -> None:
        """Work waits while its tab is closed. It goes on if the tab turns out to be back."""
        self.seen_at, self.is_open = time.monotonic(), present
        for state in list(self.lessons.values()):
            state.claims.attend(present)

    def close(self) -> None:
        for state in list(self.lessons.values()):
            state.close()
        if self.session:
            self.session.close()


class Workspaces:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._by_token: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def of(self, visitor: str, tab: str) -> Workspace:
        with self._lock:
            for workspace in self._by_token.values():
                if (workspace.visitor, workspace.tab) == (visitor, tab):
                    return workspace
            workspace = Workspace(visitor, tab, self.pool, self.make_room)
            self._by_token[workspace.token] = workspace
            return workspace

    def find(self, token: str) -> Workspace | None:
        return self._by_token.get(token)

    def make_room(self) -> None:
        """What closed tabs still hold must never be the reason for a refusal."""
        for workspace in self._unseen_for(SECONDS_FOR_A_RELOAD):
            if not workspace.is_open:
                self._drop(workspace)

    def sweep(self) -> None:
        for workspace in self._unseen_for(SECONDS_UNTIL_GONE):
            if workspace.session and workspace.session.is_connected():
                for state in list(workspace.lessons.values()):  # the browser has put it to sleep
                    state.claims.attend(present=False)
            else:
                self._drop(workspace)

    def keep_sweeping(self) -> None:
        while True:
            time.sleep(5)
            self.sweep()

    def _unseen_for(self, seconds: float) -> list[Workspace]:
        with self._lock:
            now = time.monotonic()
            return [one for one in self._by_token.values() if now - one.seen_at > seconds]

    def _drop(self, workspace: Workspace) -> None:
        with self._lock:
            self._by_token.pop(workspace.token, None)
        workspace.close()


@cache
def workspaces() -> Workspaces:
    """The server's."""
    registry = Workspaces(shared_pool())
    threading.Thread(target=registry.keep_sweeping, daemon=True).start()
    return registry
