"""A worker process: it trains one stretch of a run at a time and keeps nothing in between.

Requests arrive on standard input, which closes when the server ends, however it ends.
"""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

import psutil

BACKGROUND_FLAG = "--background"


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not corrupt a reply
    background = BACKGROUND_FLAG in sys.argv
    if background:
        with suppress(psutil.AccessDenied):  # the server's own priority is lower still
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))

    # Imported only now, so that the slow import already runs at the lower priority.
    import torch

    from core.lessons.mnist import MnistSettings
    from core.lessons.slope import SlopeSettings
    from core.run import advance

    torch.set_num_threads(1)
    # Adam's averages for idle weights decay into subnormal numbers, which CPUs handle slowly.
    torch.set_flush_denormal(True)
    advance(MnistSettings() if background else SlopeSettings(), seconds=0)  # warm up
    gc.freeze()  # or each full collection would walk all of PyTorch's objects

    with suppress(EOFError, OSError):
        while True:
            pickle.dump(advance(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
