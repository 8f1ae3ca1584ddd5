"""Work for the pool's tests. A worker imports it by this name."""

import os
import time

from core.steps import InputError


def add_up(numbers):
    total = 0
    for number in range(numbers):
        total += number
        time.sleep(0.01)
        yield number / numbers
    return total


def fail(how):
    yield 0
    if how == "exit":
        os._exit(1)
    raise {"input": InputError("No such column."), "bug": OverflowError("too big")}[how]
