"""The work that one page has asked of the pool, each request under a name."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, cast

from core.steps import R
from jobs.computation import Computation
from jobs.limits import NoRoomError
from jobs.pool import Pool
from jobs.request import J, Priority, Request


class Claims:
    def __init__(self, pool: Pool, visitor: str, make_room: Callable[[], None]) -> None:
        self.pool, self.visitor, self._make_room = pool, visitor, make_room
        self._requests: dict[str, Request[Any]] = {}
        self._cancelled: dict[str, int] = {}

    def get(self, name: str) -> Request[Any] | None:
        return self._requests.get(name)

    def submit(self, name: str, jobs: Sequence[J], priority: Priority) -> Request[J]:
        """It takes the place of the last request of that name, unless there is no room."""
        try:
            request = self.pool.submit(self.visitor, jobs, priority, self.get(name))
        except NoRoomError:
            self._make_room()
            request = self.pool.submit(self.visitor, jobs, priority, self.get(name))
        self._requests[name] = request
        return request

    def compute(
        self, name: str, wanted: Computation[R], priority: Priority = Priority.NORMAL
    ) -> Computation[R]:
        """The job that does this work, started if need be. A refusal is its failure."""
        request = self.get(name)
        if request and request.jobs[0].key == wanted.key:
            return cast(Computation[R], request.jobs[0])
        try:
            return self.submit(name, [wanted], priority).jobs[0]
        except NoRoomError as refusal:
            wanted.failure = str(refusal)
            return wanted

    def rename(self, old: str, new: str) -> None:
        self.release(new)
        self._requests[new] = self._requests.pop(old)

    def release(self, name: str) -> None:
        self._cancelled.pop(name, None)
        if request := self._requests.pop(name, None):
            self.pool.release(request)

    def cancel(self, name: str) -> None:
        """Unlike `release`, it is remembered, so that redrawing the page does not restart it."""
        if request := self.get(name):
            self.release(name)
            self._cancelled[name] = hash(request.jobs[0].key)

    def was_cancelled(self, name: str, key: Hashable) -> bool:
        return self._cancelled.get(name) == hash(key)

    def attend(self, present: bool) -> None:
        changed = [one for one in list(self._requests.values()) if one.attended != present]
        for request in changed:
            request.attended = present
        if changed:
            self.pool.wake()

    def release_all(self) -> None:
        for name in list(self._requests):
            self.release(name)
