"""A descent is judged against the floor of the valley that it ends in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from core.feedback.advice import Advice
from core.feedback.by_gap import judge_by_gap, zigzags
from core.feedback.rates import is_coasting
from core.feedback.suggestions import Changes, is_unruly, with_rate
from core.feedback.verdict import Outcome, Verdict
from core.formatting import number, rate
from core.lessons.gradient_descent.landscapes import Landscape, describe_point
from core.lessons.gradient_descent.paths import descent_paths
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import History

FAR = 0.1  # of the drawn range


class DescentAdvice(Advice[DescentSettings]):
    def judge_curve(self, settings: DescentSettings, history: History) -> Verdict:
        facts = history.facts
        losses, positions = history.epochs["loss"][:, None], history.positions[:, None]
        holds_rate = history.updates["lr"][-1] < _highest_rate_held(settings, history)
        is_early = is_coasting(settings)
        path = descent_paths(settings.landscape, losses, positions, facts, holds_rate, is_early)
        verdict = judge_by_gap(path, settings.loss_name, goal="the floor of its valley")
        if verdict.outcome is Outcome.DIVERGED and losses[-1] <= losses[0]:
            where = describe_point(history.positions[-1].tolist())
            if settings.landscape.is_near(history.positions[-1], reach=1):
                evidence = f"The path has reached {where}, and its steps are getting longer."
                return replace(verdict, evidence=evidence, gist="It slides away ever faster")
            return replace(verdict, evidence=f"The path ran off to {where}.")
        if verdict.outcome is Outcome.STUCK:
            return replace(verdict, gist="It has stalled, although there is lower ground")
        distance = np.linalg.norm(history.positions[-1] - facts["best_position"])
        if verdict.outcome is Outcome.CONVERGED and distance > FAR * settings.landscape.width:
            where = describe_point(facts["best_position"])
            gist = f"Nearly all of the fall is behind it, but the lowest point is at {where}"
            return replace(verdict, gist=gist)
        if verdict.outcome is Outcome.LOCAL_MINIMUM:
            evidence = (
                f"It settled at a loss of {number(history.last('loss'))}, but the loss is "
                f"{number(facts['lowest_loss'])} at {describe_point(facts['lowest_position'])}."
            )
            return replace(verdict, evidence=evidence)
        return verdict

    def cause(self, settings: DescentSettings, history: History, verdict: Verdict) -> str:
        if verdict.outcome in (Outcome.LOCAL_MINIMUM, Outcome.LEFT_DOMAIN):
            return ""
        if verdict.outcome is Outcome.DIVERGED:
            if history.updates and not history.facts["start_has_floor"]:
                return "There is no valley floor below its start."
        elif history.updates["lr"][-1] >= (limit := _highest_rate_held(settings, history)):
            if history.facts["is_smooth"]:
                return f"The rate is too large to settle here, and must be under {rate(limit)}."
            if verdict.overshoots:
                return "The floor is a sharp corner, which only a shrinking rate can settle in."
        elif verdict.overshoots and is_coasting(settings) and not zigzags(history.positions):
            return "Momentum carries it past the bottom."
        return super().cause(settings, history, verdict)

    def suggestions(
        self, settings: DescentSettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        facts, landscape = history.facts, settings.landscape
        gentle = with_rate(min(settings.lr, settings.suitable_rate))
        if not history.updates or verdict.outcome is Outcome.LOCAL_MINIMUM:
            for start in _starts_near(landscape, facts["lowest_position"]):
                yield start
                yield start | gentle
            return
        if verdict.outcome is Outcome.STUCK:
            yield from _starts_near(landscape, settings.start_point)
        if not facts["start_has_floor"]:  # at any rate, this slope leads nowhere
            if "valley_position" in facts:
                for start in _starts_near(landscape, facts["valley_position"]):
                    yield start | gentle
            return
        limit = _highest_rate_held(settings, history)
        if is_unruly(verdict) and verdict.outcome.is_sound and limit / 2 < settings.lr < 20 * limit:
            yield with_rate(limit / 2)
        yield from super().suggestions(settings, history, verdict)


def _highest_rate_held(settings: DescentSettings, history: History) -> float:
    """2 / f″ for plain descent. Optimizers that rescale their steps have no such simple limit."""
    limits = {
        "sgd": 2,
        "momentum": 2 * (1 + settings.momentum),
        "nesterov": 2 * (1 + settings.momentum) / (1 + 2 * settings.momentum),
    }
    curvature: float = history.facts["curvature"]
    return limits.get(settings.optimizer, np.inf) / curvature if curvature > 0 else np.inf


def _starts_near(landscape: Landscape, position: Sequence[float]) -> Iterator[Changes]:
    """A little to each side of the point, where there is a function and a descent to watch."""
    for sides in product((-0.04, 0.04), repeat=len(position)):
        start = [
            round(float(at) + side * (high - low), 4)
            for at, side, (low, high) in zip(position, sides, landscape.ranges, strict=True)
        ]
        if landscape.is_near(start, reach=1) and np.isfinite(landscape.heights(*start)).all():
            yield dict(zip(("start", "start_y"), start, strict=False))
