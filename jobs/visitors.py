"""What the server holds for each open tab, and for how long.

A brief network drop ends a Streamlit connection, so presence is judged by the tab's own signs
of life instead. A tab in the background gives one about once a minute.
"""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from core.settings import Settings
from jobs.pool import Pool, usable_cores
from jobs.watch import Watch

SECONDS_UNTIL_GONE = 150


class Visitor:
    def __init__(self, pool: Pool) -> None:
        self.id = secrets.token_urlsafe(24)  # routes have no other access check
        self.pool = pool
        self.watches: dict[str, Watch] = {}
        self.belongings: dict[str, Any] = {}  # whatever must not outlive the visit
        self.seen_at = time.monotonic()
        self.is_connected: Callable[[], bool] = lambda: False
        self.on_leaving: Callable[[], None] = lambda: None
        self._lock = threading.Lock()  # a new rerun can start before the last has ended

    def watch(self, lesson: str, runs: Sequence[Settings], restart: bool = False) -> Watch:
        with self._lock:
            watch = self.pool.watch(runs, self.watches.get(lesson), restart)
            self.watches[lesson] = watch
        return watch

    def forget(self, lesson: str) -> None:
        with self._lock:
            if watch := self.watches.pop(lesson, None):
                self.pool.release(watch)

    def attend(self, present: bool = True) -> None:
        """Runs wait while their tab is closed. They go on if it turns out to be back."""
        self.seen_at = time.monotonic()
        for watch in list(self.watches.values()):
            watch.attended = present

    def leave(self) -> None:
        self.on_leaving()
        for lesson in list(self.watches):
            self.forget(lesson)
        self.belongings.clear()


class Visitors:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._present: dict[str, Visitor] = {}
        threading.Thread(target=self._keep_sweeping, daemon=True).start()

    def admit(self) -> Visitor:
        visitor = Visitor(self.pool)
        self._present[visitor.id] = visitor
        return visitor

    def find(self, visitor_id: str) -> Visitor | None:
        return self._present.get(visitor_id)

    def sweep(self) -> None:
        for visitor in list(self._present.values()):
            if time.monotonic() - visitor.seen_at <= SECONDS_UNTIL_GONE:
                continue
            if visitor.is_connected():  # the browser has put the tab to sleep
                visitor.attend(present=False)
            else:
                self._present.pop(visitor.id, None)
                visitor.leave()

    def _keep_sweeping(self) -> None:
        while True:
            time.sleep(5)
            self.sweep()


_starting = threading.Lock()
_visitors: Visitors | None = None


def visitors() -> Visitors:
    """The server's visitors. The first call starts the workers."""
    global _visitors
    with _starting:
        _visitors = _visitors or Visitors(Pool(usable_cores()))
        return _visitors
