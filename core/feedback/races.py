"""Who won a comparison of finished runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from core.feedback.advice import Advice
from core.feedback.baseline import judged_loss
from core.feedback.noise import noise_of_difference
from core.formatting import count, result
from core.training.history import History
from core.training.settings import S


@dataclass(frozen=True)
class Racer(Generic[S]):
    label: str
    settings: S
    seeds: tuple[History, ...]  # its own run, then its repeats with other seeds


Finish = History | None  # None for a run that diverged, ran off or left the domain


def race_result(advice: Advice[S], racers: Sequence[Racer[S]]) -> str:
    """The first racer is the current run. One racer alone is compared across its seeds."""
    current = racers[0]
    if any(racer.settings.loss_identity != current.settings.loss_identity for racer in racers):
        return "These runs measure different losses, whose values cannot be compared."
    validated = any("validation_loss" in racer.seeds[0].epochs for racer in racers)
    name = "validation loss" if validated else current.settings.loss_name
    labels = [racer.label for racer in racers]
    finishes = [
        [run if advice.judge(racer.settings, run).outcome.is_sound else None for run in racer.seeds]
        for racer in racers
    ]
    if not any(run for seeds in finishes for run in seeds):
        return "No run wins: each one diverged or left the domain."
    if len(racers) == 1:
        return _spread(finishes[0], name)
    if len(current.seeds) > 1 and all(len(racer.seeds) == len(current.seeds) for racer in racers):
        return _seed_by_seed(labels, finishes, name)
    return _winners(labels, [seeds[0] for seeds in finishes], name)


def _beats(one: Finish, other: Finish) -> bool:
    """Whether a loss is lower by more than the printed digits and the rows' noise can hide."""
    if one is None or other is None:
        return one is not None
    lead = judged_loss(other) - judged_loss(one)
    if result(judged_loss(one)) == result(judged_loss(other)):
        return False
    if "row_losses" in one.facts and "row_losses" in other.facts:
        return lead > noise_of_difference(one.facts["row_losses"], other.facts["row_losses"])
    # Two losses that have both shrunk to rounding errors differ by luck alone.
    return bool(lead > 1e-12 * abs(one.epochs["loss"][0]))


def _spread(seeds: list[Finish], name: str) -> str:
    losses = [judged_loss(run) for run in seeds if run]
    spread = f"final {name} ranges from {result(min(losses))} to {result(max(losses))}."
    if len(losses) == len(seeds):
        return f"Their {spread}"
    return f"It went astray with {count(len(seeds) - len(losses), 'seed')}. The others' {spread}"


def _seed_by_seed(labels: list[str], finishes: list[list[Finish]], name: str) -> str:
    own, scores = finishes[0], []
    for label, theirs in zip(labels[1:], finishes[1:], strict=True):
        wins, defeats = sum(map(_beats, own, theirs)), sum(map(_beats, theirs, own))
        score = f"than “{label}” in {wins} of {len(own)}"
        if ties := len(own) - wins - defeats:
            score += f" (with {count(ties, 'tie')})"
        scores.append((wins, score))
    toughest = " and ".join(score for _, score in sorted(scores, key=lambda pair: pair[0])[:2])
    return f"Seed by seed, the current run ends with a lower {name} {toughest}."


def _winners(labels: list[str], runs: list[Finish], name: str) -> str:
    best = min((run for run in runs if run), key=judged_loss, default=None)
    if best is None:
        return "No run wins: each one diverged or left the domain."
    tied = [label for label, run in zip(labels, runs, strict=True) if not _beats(best, run)]
    if len(tied) == 1:
        return f"Lowest final {name}: {tied[0]}."
    within = ", within the noise of the validation rows" if "row_losses" in best.facts else ""
    return f"A tie for the lowest final {name}{within}: {'; '.join(tied)}."
