"""What to change about a run that went wrong."""

from dataclasses import dataclass
from typing import Generic

from core.feedback.advice import Advice
from core.feedback.verdict import Outcome
from core.steps import Steps
from core.training.history import History
from core.training.settings import S


@dataclass(frozen=True)
class Remedy(Generic[S]):
    settings: S | None  # None if there is nothing to offer
    is_guess: bool = False  # the run was too costly to try the remedy first
    remark: str = ""  # such as that nothing which was tried helped


def seconds_to_find_remedy(settings: S) -> float:
    return 0.1


def find_remedy(
    advice: Advice[S], settings: S, history: History, seen: frozenset[S], fixed: frozenset[str]
) -> Steps[Remedy[S]]:
    """It never offers a run in `seen`, and leaves the settings named in `fixed` alone."""
    verdict = advice.judge(settings, history)
    yield 0
    if verdict.outcome is not Outcome.CONVERGED:
        for changes in advice.suggestions(settings, history, verdict):
            better = settings.adjusted(changes)[0].canonical()
            if better != settings.canonical() and better not in seen and not fixed & set(changes):
                return Remedy(better, is_guess=True)
    return Remedy(None)


def did_it_help(advice: Advice[S], before: tuple[S, History], after: tuple[S, History]) -> str:
    """A sentence on a remedy that was a guess, once both runs have finished."""
    return "The guess has been tried."
