"""Long runs: started by Train, streamed from a worker, and then open to questions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from core.history import History
from core.network import NetworkProblem, NetworkSettings
from core.run import Weights
from core.settings import Settings
from core.wording import count
from jobs.limits import RefusedError
from jobs.visitors import Visitor
from jobs.watch import Watch
from ui import layout, words
from ui.figures.network import scores_line
from ui.figures.parts import Curve, Json, note
from ui.routes import url
from ui.session import current_visitor
from ui.state import Page

N = TypeVar("N", bound=NetworkSettings)
Draw = Callable[[Sequence[Curve[Any]], bool, bool], Json]


@dataclass(frozen=True)
class Trained(Generic[N]):
    """A run that has ended with usable weights."""

    curve: Curve[N]
    weights: Weights

    def problem(self) -> NetworkProblem:
        return self.curve.settings.trained(self.weights)


def show(page: Page[N], draw: Draw) -> Trained[N] | None:
    """The buttons, results and charts of a network lesson."""
    visitor = current_visitor()
    watch = visitor.watches.get(page.lesson.name)
    if watch:
        watch.tick()
    ended = bool(watch and watch.ended)
    curves = _curves(watch) if watch else [Curve(page.settings, History())]
    weights = watch.weights if watch and ended else None
    trained = Trained(curves[0], weights) if weights else None

    _buttons(page, watch, trained)
    results = layout.results_of(page, curves[0])
    if not ended:
        results = dict.fromkeys(results, words.NOTHING)
    tests = _test_results(page)
    test = tests.get(_test_key(curves[0])) if ended else None
    sentences = layout.remarks(curves[0]) if ended else []
    if test and next(iter(tests)) != _test_key(curves[0]):
        sentences.append(
            f"The test set has now judged {len(tests)} models. Once it helps you choose between "
            "them it is no longer unseen, so this number flatters. Choose by validation instead."
        )
    layout.headline(results | (test or {}), [_ownership(page, watch, curves[0]), *sentences])
    layout.chart(page, _scene(page, visitor, watch, draw, curves, ended))
    return trained


def train(page: Page[Any]) -> None:
    _start(page, page.settings, restart=True)


def _start(page: Page[Any], settings: Settings, restart: bool) -> bool:
    page.notices = []
    try:
        current_visitor().watch(page.lesson.name, [settings], restart)
    except RefusedError as refusal:
        page.notices = [str(refusal)]
    return not page.notices


def _curves(watch: Watch) -> list[Curve[Any]]:
    return [Curve(watch.jobs[0].settings, watch.histories()[0])]


def _buttons(page: Page[N], watch: Watch | None, trained: Trained[N] | None) -> None:
    pool = current_visitor().pool

    def button(label: str, action: Callable[[], None], meaning: str, **options: Any) -> None:
        def act() -> None:
            action()
            pool.wake()

        st.button(label, key=page.key(label), on_click=act, help=meaning, **options)

    with st.container(horizontal=True, key="buttons"):
        button("Train", lambda: train(page), "Start afresh with these settings.", type="primary")
        if watch and not watch.ended:
            if watch.paused:
                button("Resume", watch.resume, "Go on from here.")
            else:
                button("Pause", watch.pause, "Hold the run where it is.")
            button("Stop", watch.stop, "End the run and keep what it has learned.")
            if watch.computed:
                button("Skip to the end", watch.skip_to_end, "This run is already computed.")
        elif watch and (trained or watch.stopped):
            button("Continue", lambda: _continue(page, watch), "Train on, along the same curve.")
            if trained:
                meaning = "Score the model on data it has never seen. Do it once, after tuning."
                button("Evaluate on test set", lambda: _evaluate(page, trained), meaning)


def _continue(page: Page[Any], watch: Watch) -> None:
    """A stopped run finishes its epochs; a finished one gets its planned number again."""
    if watch.stopped:
        watch.resume()
        return
    settings = watch.jobs[0].settings
    longer, notices = settings.adjusted({"more_epochs": settings.total_epochs})
    if notices:
        page.notices = notices
    elif _start(page, longer, restart=False):
        page.update(settings=longer)


def _test_results(page: Page[Any]) -> dict[tuple[int, int], dict[str, str]]:
    belongings = current_visitor().belongings
    results: dict[tuple[int, int], dict[str, str]] = belongings.setdefault(page.key("tests"), {})
    return results


def _test_key(curve: Curve[Any]) -> tuple[int, int]:
    return hash(curve.settings), curve.history.epochs_done


def _evaluate(page: Page[N], trained: Trained[N]) -> None:
    problem = trained.problem()
    scores = problem.score(problem.test_set())
    score = "accuracy" if "accuracy" in scores else "loss"
    label = f"Test {score}"
    _test_results(page)[_test_key(trained.curve)] = {label: words.result(label, scores[score])}


def _ownership(page: Page[Any], watch: Watch | None, curve: Curve[Any]) -> str:
    """Which settings the curves belong to."""
    if watch is None:
        return ""
    if watch.state == "lost":
        return "The worker process that was training this run died. Press Train to start again."
    stopped = ""
    if watch.stopped:
        stopped = (
            f"Stopped: the results are those after {count(curve.history.epochs_done, 'epoch')}."
        )
    changed = words.differences(curve.settings, page.settings)
    if not changed:
        return stopped
    return (
        f"{stopped} The controls have changed. The curves are still those of "
        f"{words.describe(curve.settings, changed)}: press Train to use the new settings."
    )


def _scene(
    page: Page[Any],
    visitor: Visitor,
    watch: Watch | None,
    draw: Draw,
    curves: list[Curve[Any]],
    ended: bool,
) -> Json:
    log = page.experiment.log
    identity = {"identity": f"{watch and watch.started_at} {log}"}
    if watch is None or ended:
        scene = draw(curves, log, bool(curves[0].history.updates))
        if watch is None:
            scene["panels"][0]["layout"]["annotations"] = [note("Press Train")]
        return scene | identity

    def live_scene() -> Json:
        watch.tick()
        status = _status(visitor, watch) | {"url": url(f"visitors/{visitor.id}/{page.lesson.name}")}
        return draw(_curves(watch), log, False) | identity | {"status": status}

    visitor.belongings[f"draw {page.lesson.name}"] = live_scene
    shown = live_scene()
    shown["status"]["phase"] = f"False {watch.computed}"
    return shown


def _status(visitor: Visitor, watch: Watch) -> Json:
    curve = _curves(watch)[0]
    state, seconds = watch.state, watch.seconds_left
    text = "Paused" if state == "paused" else f"{watch.share_done:.0%}"
    if state == "queued":
        text = f"Waiting: number {visitor.pool.place_in_queue(watch)} in the queue"
    elif state == "training" and seconds is not None:
        left = f"{math.ceil(seconds)} s" if seconds < 90 else f"{round(seconds / 60)} min"
        text += f", about {left} left"
    return {
        "share": watch.share_done,
        "text": text,
        "caption": scores_line(curve, curve.history.epochs_done),
        "phase": f"{watch.ended} {watch.computed}",  # when it changes, the page reruns
    }
