"""The server's handle on one worker process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

Order = tuple[Callable[..., Any], tuple[Any, ...]]  # a function and its arguments

BACKGROUND_FLAG = "--background"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
CHECKS_UNTIL_HUNG = 5  # counted, not timed, since a laptop may sleep in the middle of a turn
MOST_SECONDS_IN_A_TURN = 60
MOST_BYTES = 3e9


class WorkerLostError(Exception):
    """It died or hung, which need not be the fault of its order."""


class Worker:
    def __init__(self, background: bool) -> None:
        self.background = background
        self.chores: list[Order] = []  # to be carried out before its next turn
        self.is_busy = self.is_lost = False
        self._turn: _Turn | None = None
        # multiprocessing would re-run the page script, which Streamlit installs as __main__.
        command = [sys.executable, "-m", "jobs.worker"]
        self.process = subprocess.Popen(
            [*command, BACKGROUND_FLAG] if background else command,
            cwd=Path(__file__).parent.parent,
            env=os.environ | ONE_THREAD,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def carry_out(self, order: Order) -> tuple[Any, str | None]:
        """The result, or the cause of a failure."""
        orders, replies = self.process.stdin, self.process.stdout
        assert orders and replies
        self._turn = turn = _Turn()
        try:
            pickle.dump(order, orders, protocol=5)
            orders.flush()
            reply: tuple[Any, str | None] = pickle.load(replies)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            self.end()
            if turn.excess:
                return None, turn.excess
            raise WorkerLostError from error
        finally:
            self._turn = None
        return reply

    def check(self) -> None:
        """Called once a second. Kills a worker that has stopped working, or passed a limit."""
        turn = self._turn
        if turn is None:
            return
        turn.checks += 1
        if turn.checks == 1:  # nearly every turn ends before a second look
            return
        with suppress(psutil.Error):
            # On Windows, a virtual environment's Python is a launcher with the worker as its child.
            family = [psutil.Process(self.process.pid)]
            family += family[0].children()
            turn.note(
                cpu_seconds=sum(sum(process.cpu_times()[:2]) for process in family),
                memory=sum(process.memory_info().rss for process in family),
            )
            if turn.excess or turn.idle_checks >= CHECKS_UNTIL_HUNG:
                self.process.kill()

    def end(self) -> None:
        self.is_lost = True
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


class _Turn:
    def __init__(self) -> None:
        self.checks = self.idle_checks = 0
        self.cpu_seconds: list[float] = []
        self.excess: str | None = None

    def note(self, cpu_seconds: float, memory: int) -> None:
        stood_still = self.cpu_seconds[-1:] == [cpu_seconds]
        self.idle_checks = self.idle_checks + 1 if stood_still else 0
        self.cpu_seconds.append(cpu_seconds)
        if cpu_seconds - self.cpu_seconds[0] > MOST_SECONDS_IN_A_TURN:
            self.excess = f"One step of this took over {MOST_SECONDS_IN_A_TURN} seconds, the limit."
        elif memory > MOST_BYTES:
            self.excess = f"This took over {MOST_BYTES / 1e9:.0f} GB of memory, the limit."
