"""The share of verdicts that are right, and of remedies that help, on generated cases."""

import sys
from collections.abc import Iterable

import torch

from benchmarks.random_runs import SAMPLERS, is_borne_out, longer, random_settings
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

FIRST_SEED = 10_000  # the rules were tuned on seeds below 1,000
TABLES = 320
RUNS = dict.fromkeys(SAMPLERS, 150) | {"iris": 50, "mnist": 50, "own_data": 100}
REMEDIES = 30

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


def _report(label: str, results: Iterable[bool | None]) -> None:
    counted = [result for result in results if result is not None]
    right = sum(counted)
    print(f"{label}: {right} of {len(counted)} ({right / len(counted):.1%})", flush=True)


def main(first_seed: int = FIRST_SEED) -> None:
    torch.set_num_threads(1)
    seeds = range(first_seed, first_seed + TABLES)
    _report("Tables, right by scikit-learn", map(table_is_judged_rightly, seeds))
    for lesson, runs in RUNS.items():
        results = (run_is_judged_rightly(lesson, seed) for seed in seeds[:runs])
        _report(f"{lesson}, borne out by a longer run", results)
    for lesson in RUNS:
        helps = (remedy_helps(lesson, seed) for seed in seeds[:REMEDIES])
        _report(f"{lesson}, offered remedies that helped", helps)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
