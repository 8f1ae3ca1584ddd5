"""What to change about a run that went wrong. Where a run is cheap, the change is tried first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from core.feedback.advice import Advice
from core.feedback.suggestions import Changes, with_length, with_rate
from core.feedback.verdict import Outcome, Verdict
from core.formatting import count, told_apart
from core.steps import Steps, part
from core.training.cost import cost_of
from core.training.history import History
from core.training.run import run_in_steps
from core.training.settings import RunSettings, S

CHEAP_SECONDS = 0.5  # for one run
SECONDS_ALLOWED = 2.0  # for all that are tried
SECONDS_TO_SCORE_AN_EPOCH = 1.5e-4  # in a tiny model this outweighs the update
USUAL_TRIES = 5


@dataclass(frozen=True)
class Remedy(Generic[S]):
    settings: S | None  # None if there is nothing to offer
    is_guess: bool = False  # the run was too costly to try the remedy first
    remark: str = ""  # such as that nothing which was tried helped


@dataclass(frozen=True)
class Judged:
    history: History
    outcome: Outcome

    @property
    def column(self) -> str:
        """The loss that the verdict rests on."""
        by_gap = "best_loss" in self.history.facts and self.outcome is not Outcome.OVERFITTING
        return (
            "loss" if by_gap or "validation_loss" not in self.history.epochs else "validation_loss"
        )

    def late(self, column: str) -> float:
        """The last loss, or the mean of the last tenth if the last was only a lucky bounce."""
        losses = self.history.epochs[column]
        if self.outcome is not Outcome.OSCILLATING:
            return float(losses[-1])
        return float(max(losses[-1], losses[-max(len(losses) // 10, 2) :].mean()))


def seconds_to_find_remedy(settings: S) -> float:
    seconds = _seconds(settings)
    return min(USUAL_TRIES * seconds, SECONDS_ALLOWED) if seconds <= CHEAP_SECONDS else 0.01


def find_remedy(
    advice: Advice[S], settings: S, history: History, seen: frozenset[S], fixed: frozenset[str]
) -> Steps[Remedy[S]]:
    """It never offers a run in `seen`, and leaves the settings named in `fixed` alone."""
    verdict = advice.judge(settings, history)
    if verdict.outcome is Outcome.CONVERGED or not history.facts:
        return Remedy(None)
    ideas = list(advice.suggestions(settings, history, verdict))
    suggested = _new_runs(settings, ideas, seen, fixed)
    if _seconds(settings) > CHEAP_SECONDS or not ideas:
        return Remedy(suggested[0], is_guess=True) if suggested else Remedy(None)

    before = Judged(history, verdict.outcome)
    others = _new_runs(settings, _sweep(settings, verdict), seen | set(suggested), fixed)
    tried: dict[S, Judged] = {}
    spent = 0.0
    for candidate in (*suggested, *others):
        share = _seconds(candidate) / SECONDS_ALLOWED
        if spent + share <= 1:
            result = yield from part(run_in_steps(candidate), spent, spent + share)
            spent += share
            after = tried[candidate] = Judged(result, advice.judge(candidate, result).outcome)
            if after.outcome is Outcome.CONVERGED and helped(before, after):
                return Remedy(candidate)

    # None converges. One with a reason behind it teaches more than one that was merely best.
    helpful = [candidate for candidate, after in tried.items() if helped(before, after)]
    if helpful and helpful[0] in suggested:
        return Remedy(helpful[0])
    if helpful:
        return Remedy(min(helpful, key=lambda candidate: tried[candidate].late(before.column)))
    if untried := [candidate for candidate in suggested if candidate not in tried]:
        return Remedy(untried[0], is_guess=True)
    remark = f"The app tried {count(len(tried), 'change')}, and none helped."
    return Remedy(None, remark=remark if tried else "")


def helped(before: Judged, after: Judged) -> bool:
    if not before.history.updates and before.outcome is Outcome.LEFT_DOMAIN:
        return bool(after.history.updates)
    if not after.outcome.is_sound:
        return False
    if not before.outcome.is_sound:
        return after.outcome.is_final or after.late("loss") < after.history.epochs["loss"][0]
    column = before.column
    if after.outcome is Outcome.OVERFITTING and column == "loss":
        return False
    if after.outcome is Outcome.CONVERGED:
        return after.late(column) < before.late(column)
    first, last = before.history.epochs[column][[0, -1]]
    margin = 0.01 * min(abs(last), abs(first - last))
    return bool(after.late(column) < last - margin)


def did_it_help(advice: Advice[S], before: tuple[S, History], after: tuple[S, History]) -> str:
    """A sentence on a remedy that was a guess, once both runs have finished."""
    old, new = (Judged(run[1], advice.judge(*run).outcome) for run in (before, after))
    answer = "The guess helped" if helped(old, new) else "The guess did not help"
    if not (old.outcome.is_sound and new.outcome.is_sound):
        if old.outcome is new.outcome:
            return f"{answer}: the verdict is still {new.outcome}."
        return f"{answer}: the verdict went from {old.outcome} to {new.outcome}."
    name = before[0].loss_name if old.column == "loss" else "validation loss"
    first, last = told_apart(old.history.last(old.column), new.history.last(old.column))
    return f"{answer}: the {name} went from {first} to {last}."


def _seconds(settings: RunSettings) -> float:
    return cost_of(settings).seconds + SECONDS_TO_SCORE_AN_EPOCH * settings.total_epochs


def _sweep(settings: RunSettings, verdict: Verdict) -> Iterator[Changes]:
    """Changes with no reason behind them, which are worth offering only once they are tried."""
    if verdict.outcome in (Outcome.ONLY_GUESSING, Outcome.OVERFITTING, Outcome.LOCAL_MINIMUM):
        return
    suitable = settings.suitable_rate
    for lr in (suitable, 3 * settings.lr, settings.lr / 3, 3 * suitable, suitable / 10):
        # A slow run that does better on validation rows by moving even less was only lucky.
        if lr > settings.lr or verdict.outcome is not Outcome.TOO_SLOW:
            yield with_rate(lr)
    longer = with_length(settings, 4 * settings.total_epochs)
    yield longer | with_rate(suitable)
    yield longer | with_rate(suitable) | {"scheduler": "cosine"}


def _new_runs(
    settings: S, ideas: Iterable[Changes], seen: frozenset[S], fixed: frozenset[str]
) -> list[S]:
    runs = (settings.adjusted(changes)[0].canonical() for changes in ideas)
    current = settings.canonical()
    return [
        run
        for run in dict.fromkeys(runs)
        if run != current
        and run not in seen
        and all(run.chosen(name) == current.chosen(name) for name in fixed & run.fields().keys())
    ]
