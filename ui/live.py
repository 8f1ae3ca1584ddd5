"""Long runs: started by Train, streamed from a worker, and then open to questions."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import streamlit as st

from core.history import History
from core.network import NetworkProblem, NetworkSettings
from core.run import Weights
from core.wording import count
from jobs.limits import RefusedError
from jobs.visitors import Visitor
from jobs.watch import Watch
from ui import compare, headline, layout, words
from ui.figures.network import scores_line
from ui.figures.parts import Curve, Json, note
from ui.links import Experiment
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


@dataclass(frozen=True)
class Training(Generic[N]):
    """A watch, and the experiment that it was started for. The controls may have moved since."""

    experiment: Experiment[N]
    watch: Watch

    def curves(self) -> list[Curve[N]]:
        return compare.curves_of(self.experiment, self.watch.histories())


def show(
    page: Page[N],
    draw: Draw,
    facts: Mapping[str, str] | None = None,
    more_notes: Sequence[str] = (),
    before_training: Callable[[], None] | None = None,
) -> Trained[N] | None:
    """The buttons, results and charts of a network lesson."""
    training = _follow_comparison(page)
    watch = training.watch if training else None
    if watch:
        watch.tick()
    phase = _phase(watch) if watch else "idle"  # read once: the workers do not wait for the page
    ended = phase == "ended"
    curves = training.curves() if training else [Curve(page.settings, History())]
    weights = watch.weights if watch and ended else None
    trained = Trained(curves[0], weights) if weights else None

    tests, key = test_results(page), _test_key(curves[0])
    test = tests.get(key, {}) if ended else {}
    layout.heading(page, curves, weights, tested=bool(test))
    _buttons(page, watch, phase, trained)
    notes = [_ownership(page, watch, curves[0]), *more_notes]
    if test and next(iter(tests)) != key:
        notes.append(
            f"The test set has now judged {len(tests)} models. Once it helps you to choose, it is "
            "no longer unseen, and this number is no longer an honest one."
        )
    headline.show(page, curves, ended, notes, facts, more_results=test)
    if before_training and not training:
        before_training()
    else:
        layout.chart(page, _scene(page, training, draw, curves, phase), curves if ended else ())
    return trained


def has_run(page: Page[Any]) -> bool:
    return _training(page) is not None


def forget(page: Page[Any]) -> None:
    visitor = current_visitor()
    visitor.forget(page.lesson.name)
    for name in ("training", "draw"):
        visitor.belongings.pop(page.key(name), None)


def _training(page: Page[N]) -> Training[N] | None:
    training: Training[N] | None = current_visitor().belongings.get(page.key("training"))
    return training


def _follow_comparison(page: Page[N]) -> Training[N] | None:
    """Races and remedies start at once. Kept runs join the run that is on screen."""
    training = _training(page)
    if page.conceals_run:
        forget(page)
    elif page.task and not (training and training.experiment.runs == page.experiment.runs):
        _start(page, page.settings, restart=True)
    elif page.wants_training:
        page.wants_training = False
        _start(page, page.settings, restart=True)
    elif training:
        wanted = replace(page.experiment, settings=training.experiment.settings)
        if wanted.runs != training.experiment.runs:
            _start(page, wanted.settings, restart=False)
    return _training(page)


def _start(page: Page[N], settings: N, restart: bool) -> bool:
    visitor, experiment = current_visitor(), replace(page.experiment, settings=settings)
    try:
        watch = visitor.watch(page.lesson.name, experiment.runs, restart)
    except RefusedError as refusal:
        page.notices = [str(refusal)]
        return False
    visitor.belongings[page.key("training")] = Training(experiment, watch)
    return True


def _train(page: Page[Any]) -> None:
    page.notices, page.wants_training = [], True


def _buttons(page: Page[N], watch: Watch | None, phase: str, trained: Trained[N] | None) -> None:
    pool = current_visitor().pool

    def button(label: str, action: Callable[[], None], meaning: str, **options: Any) -> None:
        def act() -> None:
            action()
            pool.wake()

        st.button(label, key=page.key(label), on_click=act, help=meaning, **options)

    with st.container(horizontal=True, key="buttons"):
        if page.conceals_run or (page.task and watch and watch.state == "finished"):
            return
        button("Train", lambda: _train(page), "Start afresh with these settings.", type="primary")
        if watch and phase != "ended":
            if watch.paused:
                button("Resume", watch.resume, "Go on from here.")
            else:
                button("Pause", watch.pause, "Hold the run where it is.")
            button("Stop", watch.stop, "End the run at a finished epoch.")
            if phase == "replaying":
                button("Skip to the end", watch.skip_to_end, "This run is already computed.")
        elif watch and (trained or watch.stopped):
            button(
                "Continue",
                lambda: _continue(page, watch),
                "Train on with the curve's own settings.",
            )
            if trained and trained.curve.settings.has_test_set and not page.task:
                meaning = "Score the model on data it has never seen. Do it once, after tuning."
                button("Evaluate on test set", lambda: _evaluate(page, trained), meaning)


def _continue(page: Page[Any], watch: Watch) -> None:
    """A stopped run finishes its epochs; a finished one gets its planned number again."""
    if watch.stopped:
        watch.resume()
        return
    training = _training(page)
    assert training
    settings = training.experiment.settings
    longer, notices = settings.adjusted({"more_epochs": settings.total_epochs})
    if notices:
        page.notices = notices
    elif _start(page, longer, restart=False) and page.settings == settings:
        page.update(settings=longer)


def test_results(page: Page[Any]) -> dict[tuple[int, int], dict[str, str]]:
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
    test_results(page)[_test_key(trained.curve)] = {label: words.result(label, scores[score])}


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
    page: Page[N], training: Training[N] | None, draw: Draw, curves: list[Curve[N]], phase: str
) -> Json:
    log = page.experiment.log
    if training is None:
        scene = draw(curves, log, False)
        scene["panels"][0]["layout"]["annotations"] = [
            note("Answer first" if page.task else "Press Train")
        ]
        return scene
    watch, visitor = training.watch, current_visitor()
    identity = {"identity": f"{watch.started_at} {log}"}
    if phase == "ended":
        return draw(curves, log, bool(curves[0].history.updates)) | identity
    route = url(f"visitors/{visitor.id}/{page.key('draw')}")

    def live_scene() -> Json:
        watch.tick()
        curves = training.curves()
        status = {
            "url": route,
            "share": watch.share_done,
            "text": _progress_text(visitor, watch),
            "caption": scores_line(curves[0], curves[0].history.epochs_done),
            "phase": _phase(watch),
        }
        return draw(curves, log, False) | identity | {"status": status}

    visitor.belongings[page.key("draw")] = live_scene
    scene = live_scene()
    scene["status"]["phase"] = phase
    return scene


def _phase(watch: Watch) -> str:
    """When this changes, the page needs other buttons, so the browser asks for a rerun."""
    return "ended" if watch.ended else "replaying" if watch.computed else "computing"


def _progress_text(visitor: Visitor, watch: Watch) -> str:
    state, seconds = watch.state, watch.seconds_left
    if state == "paused":
        return "Paused"
    if state == "queued":
        return f"Waiting: number {visitor.pool.place_in_queue(watch)} in the queue"
    if seconds is None:
        return f"{watch.share_done:.0%}"
    left = f"{math.ceil(seconds)} s" if seconds < 90 else f"{round(seconds / 60)} min"
    return f"{watch.share_done:.0%}, about {left} left"
