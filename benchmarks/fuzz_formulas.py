"""Random formulas through the parser, a run, its verdict, the rate map and the exported code.

They are read here, as the server reads them, and used in a process that is set up like a worker.
"""

import multiprocessing
import os
import sys
import time
import warnings
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import psutil
import torch

from core.lessons.gradient_descent.formula import parse
from core.lessons.gradient_descent.lesson import LESSON
from core.lessons.gradient_descent.rate_map import rate_map
from core.training.run import run

FORMULAS = 500
SECONDS_ALLOWED = 20
MEGABYTES_ALLOWED = 1000
LEAVES = [*"xxxxxye012", "pi", ".5", "1e308", "3e-308", "1e-308", "1e-200", "1e15", "999"]
FORMS = [
    *(f"{name}(#)" for name in ("sin", "tan", "cosh", "tanh", "exp", "ln", "sqrt", "abs", "-")),
    *("#+#", "#-#", "(#)*(#)", "(#)/(#)", "(#)^(#)", "(#)^2", "(#)^(1/3)", "(#)^(-2/3)"),
]
RANGES = [(-5, 5), (-5, 5), (0, 1), (-1000, 1000), (999, 999.01)]


def random_formula(draw: Random, depth: int) -> str:
    if not depth or draw.random() < 0.1:
        return draw.choice(LEAVES)
    text = draw.choice(FORMS)
    for below in (depth - 1, min(depth - 1, 2)):
        text = text.replace("#", random_formula(draw, below), 1)
    return text


def readable_formula(seed: int) -> str:
    draw = Random(seed)
    while True:
        formula = random_formula(draw, draw.choice([1, 2, 3, 4, 6, 25]))
        try:
            parse(formula)
        except ValueError:
            continue
        return formula


def exercise(formula: str, seed: int, with_map: bool = True) -> float:
    """Raises if anything is wrong. Returns the longest time for which it could not be set aside."""
    draw, began = Random(seed), time.process_time()
    low, high = draw.choice(RANGES)
    wanted = {"function": "custom", "formula": formula, "x_min": low, "x_max": high, "steps": 10}
    wanted |= {"start": draw.choice([0, low, draw.uniform(low, high)])}
    settings, _ = LESSON.default.adjusted(wanted | {"lr": 10 ** draw.uniform(-5, 1)})
    assert settings.formula == formula
    expression = settings.landscape.expression
    with warnings.catch_warnings(action="error"):
        history = run(settings)
        verdict = LESSON.advice.judge(settings, history)
        assert not {"nan", "inf"} & set(verdict.evidence.replace(".", " ").split()), verdict
        list(LESSON.advice.suggestions(settings, history, verdict))
        ElementTree.fromstring(expression.mathml())
        start = torch.tensor(settings.start_point, dtype=torch.float64)
        height = eval(expression.python(), {"torch": torch, **dict(zip("xy", start, strict=False))})
        torch.testing.assert_close(height, settings.landscape(*start), equal_nan=True)
        moments = [began, time.process_time()]
        if with_map and not settings.landscape.is_surface:
            moments += [time.process_time() for _ in rate_map(settings.landscape, settings.steps)]
    return max(later - earlier for earlier, later in pairwise(moments))


def _become_like_a_worker() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    run(LESSON.default)  # the first run imports much of PyTorch


def main(first_seed: int = 0) -> None:
    faults, longest, megabytes = 0, (0.0, ""), 0.0
    with multiprocessing.get_context("spawn").Pool(1, _become_like_a_worker) as pool:
        worker = psutil.Process(pool.apply(os.getpid))
        for seed in range(first_seed, first_seed + FORMULAS):
            formula = readable_formula(seed)
            try:
                seconds = pool.apply_async(exercise, (formula, seed)).get(SECONDS_ALLOWED)
                longest = max(longest, (seconds, formula))
            except multiprocessing.TimeoutError:
                sys.exit(f"Seed {seed}, {formula}: no answer in {SECONDS_ALLOWED} s")
            except Exception as error:
                faults += 1
                print(f"Seed {seed}, {formula}: {error!r}", flush=True)
            megabytes = max(megabytes, worker.memory_info().rss / 2**20)
            if megabytes > MEGABYTES_ALLOWED:
                sys.exit(f"Seed {seed}, {formula}: {megabytes:.0f} MB")
    print(f"{FORMULAS} formulas, {faults} faults, at most {megabytes:.0f} MB")
    print(f"The longest step took {longest[0] * 1000:.0f} ms, for {longest[1]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
