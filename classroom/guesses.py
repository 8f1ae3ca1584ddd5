"""Slows the guessing of a key or a code, without shutting out whoever makes a typo."""

import threading
import time

from cachetools import LRUCache

TOO_MANY = "There have been too many wrong tries. Wait ten seconds, then try again."


class Allowance:
    def __init__(self, most: int, seconds_for_another: float) -> None:
        self.most, self.seconds_for_another = most, seconds_for_another
        self._left, self._counted_at = float(most), time.monotonic()

    @property
    def left(self) -> float:
        regained = (time.monotonic() - self._counted_at) / self.seconds_for_another
        return min(self._left + regained, self.most)

    def change(self, by: int) -> None:
        self._left, self._counted_at = self.left + by, time.monotonic()


class Guesses:
    """An address can be forged or shared, so all addresses together have an allowance too."""

    def __init__(self) -> None:
        self._of_all = Allowance(100, seconds_for_another=1)
        self._by_address: LRUCache[str, Allowance] = LRUCache(maxsize=5000)
        self._lock = threading.Lock()

    def allow(self, address: str) -> bool:
        """Counts a try before it is looked at, so that many at once get no further."""
        with self._lock:
            own = self._by_address.setdefault(address, Allowance(8, seconds_for_another=5))
            if min(own.left, self._of_all.left) < 1:
                return False
            own.change(-1)
            self._of_all.change(-1)
            return True

    def was_right(self, address: str) -> None:
        with self._lock:
            self._of_all.change(1)
            if own := self._by_address.get(address):
                own.change(1)
