"""Ten times the epochs: the time, and the points that a chart is sent."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from core.lessons.slope import SlopeSettings
from ui.figures.network import network_scene
from ui.figures.parts import Curve, Json
from ui.figures.slope import slope_scene

from benchmarks.training import timed, warm_pool
from core.lessons.mnist import MnistSettings


def main() -> None:
    cases: list[tuple[str, Any, Callable[..., Json], int]] = [
        ("linear slope", SlopeSettings(), slope_scene, 9),
        ("MNIST", MnistSettings(), partial(network_scene, replay=True), 3),
    ]
    with warm_pool() as pool:
        for name, default, draw, rounds in cases:
            seconds: dict[int, list[float]] = {1: [], 10: []}
            points = {}
            for seed in range(rounds):
                for times in seconds:
                    settings = default.but(epochs=times * default.epochs, seed=seed)
                    took, history = timed(pool, settings)
                    seconds[times].append(took)
                    panels = draw([Curve(settings, history)], False)["panels"]
                    points[times] = max(len(t["x"]) for panel in panels for t in panel["data"])
            once, tenfold = (median(values) for values in seconds.values())
            print(
                f"{name}: {once:.3f} s, then {tenfold:.3f} s ({tenfold / once:.1f}×); "
                f"the longest line has {points[1]} points, then {points[10]}"
            )
