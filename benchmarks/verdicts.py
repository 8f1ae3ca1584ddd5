"""The share of verdicts that are right, and of remedies that help, on generated cases."""

import argparse
import math
import time
from collections.abc import Callable, Sequence
from functools import partial

import torch
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.random_runs import is_borne_out, longer, random_settings
from benchmarks.random_tables import allowed_outcomes, random_table
from core.feedback.advice import Advice
from core.feedback.remedies import find_remedy
from core.feedback.verdict import Outcome
from core.lessons.catalog import LESSONS
from core.lessons.own_data.settings import OwnDataSettings, starting_settings
from core.steps import finish
from core.training.history import History
from core.training.run import run
from core.training.settings import RunSettings

FIRST_SEED = 50_000  # the rules were tuned on seeds below 20,000
TABLES = 200
RUNS = {
    "gradient_descent": 150,
    "linear_slope": 50,
    "five_steps": 100,
    "iris": 25,
    "mnist": 30,
    "boundary": 70,
    "own_data": 50,
}
REMEDIES = 8
PARTS = ("tables", *RUNS, "remedies")

Run = tuple[RunSettings, History]


def table_is_judged_rightly(seed: int) -> bool:
    sample = random_table(seed)
    settings, _ = starting_settings(OwnDataSettings(table=sample.dataset))
    history = run(settings)
    outcome = LESSONS["own_data"].advice.judge(settings, history).outcome
    return outcome in allowed_outcomes(sample, settings, history)


def run_is_judged_rightly(lesson: str, seed: int) -> bool:
    settings = random_settings(lesson, seed)
    short = run(settings)
    return is_borne_out(LESSONS[lesson].advice.judge(settings, short), short, run(longer(settings)))


def got_better(advice: Advice[RunSettings], old: Run, new: Run) -> bool:
    """By the final losses, where they mean anything."""
    (_, history), (_, after) = old, new
    was, now = advice.judge(*old).outcome, advice.judge(*new).outcome
    if not (was.is_sound and now.is_sound):
        return now.is_sound
    names = {"loss", "validation_loss"} & history.epochs.keys()
    ends_lower = any(after.last(name) < history.last(name) for name in names)
    return ends_lower or (was, now) == (Outcome.OSCILLATING, Outcome.CONVERGED)


def remedy_helps(lesson: str, seed: int) -> bool | None:
    """None if no remedy is offered."""
    settings = random_settings(lesson, seed, any_scheduler=True)
    advice, history = LESSONS[lesson].advice, run(settings)
    cured = finish(find_remedy(advice, settings, history, frozenset(), frozenset())).settings
    return got_better(advice, (settings, history), (cured, run(cured))) if cured else None


def _report(label: str, check: Callable[[int], bool | None], seeds: range) -> None:
    began = time.monotonic()
    results = {seed: result for seed in seeds if (result := check(seed)) is not None}
    wrong = [seed for seed, is_right in results.items() if not is_right]
    right = len(results) - len(wrong)
    print(
        f"{label}: {right} of {len(results)} ({right / max(len(results), 1):.1%}), "
        f"in {time.monotonic() - began:.0f} s" + (f"; not seeds {wrong}" if wrong else ""),
        flush=True,
    )


def main(parts: Sequence[str] = PARTS, first_seed: int = FIRST_SEED, scale: float = 1) -> None:
    def seeds(amount: int) -> range:
        return range(first_seed, first_seed + math.ceil(scale * amount))

    # As in a worker. On matrices this small, more threads only wait for each other.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    with threadpool_limits(1):
        for part in parts:
            if part == "tables":
                _report("Tables, right by scikit-learn", table_is_judged_rightly, seeds(TABLES))
            elif part == "remedies":
                for lesson in RUNS:
                    helps = partial(remedy_helps, lesson)
                    _report(f"{lesson}, offered remedies that helped", helps, seeds(REMEDIES))
            else:
                check = partial(run_is_judged_rightly, part)
                _report(f"{part}, borne out by a longer run", check, seeds(RUNS[part]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"by default all of {', '.join(PARTS)}")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of cases")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    main(options.parts or PARTS, options.first_seed, options.scale)
