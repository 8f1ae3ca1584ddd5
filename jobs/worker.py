"""A worker process: it calls the functions that it is sent, one at a time.

Orders arrive on standard input, which closes when the server ends, however it ends.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import nullcontext, suppress
from typing import Any

import psutil

from core.steps import InputError, finish
from jobs.process import BACKGROUND_FLAG, Order


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not corrupt a reply
    if BACKGROUND_FLAG in sys.argv:
        _lower_priority()
    _warm_up()
    with suppress(EOFError, OSError):
        while True:
            pickle.dump(_carry_out(pickle.load(sys.stdin.buffer)), replies, protocol=5)
            replies.flush()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def _warm_up() -> None:
    gc.disable()  # collecting during the imports would find nothing, and takes a fifth of them
    import torch  # only now, so that the slow import already runs at the lower priority

    from core.lessons.catalog import LESSONS
    from core.tables.load import Reading, load
    from core.training.run import advance

    torch.set_num_threads(1)
    # Adam's averages for idle weights decay into subnormal numbers, which CPUs handle slowly.
    torch.set_flush_denormal(True)
    # Optimizers label each call for a profiler that is never on: a quarter of a small model's time.
    torch.autograd.profiler.record_function = nullcontext  # type: ignore[assignment, misc]
    for lesson in LESSONS.values():
        if not lesson.default.private and lesson.starts_by_itself != (BACKGROUND_FLAG in sys.argv):
            advance(lesson.default, seconds=0)
    finish(load(b"x,y\n1,2\n2,4\n3,5\n", Reading()))
    gc.freeze()  # or each full collection would walk all of PyTorch's objects
    gc.enable()


def _carry_out(order: Order) -> tuple[Any, str | None]:
    """The function's result, or the cause of its failure."""
    function, arguments = order
    try:
        return function(*arguments), None
    except InputError as error:
        return None, str(error)
    except MemoryError:
        return None, "There was not enough memory for this. Try something smaller."
    except Exception as error:  # one visitor's odd input must not end everybody's worker
        traceback.print_exc()
        return None, f"This could not be computed: {str(error)[:200] or type(error).__name__}."


if __name__ == "__main__":
    main()
