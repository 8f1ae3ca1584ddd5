"""The server's handle on one worker process."""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from core.run import Stretch
from core.settings import Settings
from jobs.worker import BACKGROUND_FLAG


class WorkerDiedError(Exception):
    pass


class Worker:
    def __init__(self, background: bool) -> None:
        self.background = background
        self._start()

    def _start(self) -> None:
        # multiprocessing would re-run the page script, which Streamlit installs as __main__.
        self.process = subprocess.Popen(
            [sys.executable, "-m", "jobs.worker", *[BACKGROUND_FLAG] * self.background],
            cwd=Path(__file__).parent.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def replace_if_dead(self) -> None:
        if self.process.poll() is not None:
            self.end()
            self._start()

    def advance(self, settings: Settings, checkpoint: bytes, seconds: float) -> Stretch:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        try:
            pickle.dump((settings, checkpoint, seconds), requests)
            requests.flush()
            stretch: Stretch = pickle.load(replies)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            self.end()
            raise WorkerDiedError from error
        return stretch

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
