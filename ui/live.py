"""A network lesson's first screen: its buttons, its results, and a chart that streams."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.history import History
from core.wording import count
from jobs.pool import Pool
from jobs.watch import Watch
from ui import headline, layout, words
from ui.deployment import url
from ui.evaluations import Evaluations
from ui.figures.network import scores_line
from ui.figures.parts import Curve, Json, note
from ui.session import current_visitor
from ui.state import Page
from ui.training import N, Phase, Trained, Training, bring_up_to_date, go_on

Draw = Callable[[Sequence[Curve[Any]], bool, bool], Json]  # curves, log axis, replay


def show(
    page: Page[N],
    draw: Draw,
    facts: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
    before_training: Callable[[], None] | None = None,
) -> Trained[N] | None:
    """`facts` and `notes` hold for any run. `before_training` stands in for the empty chart."""
    training = bring_up_to_date(page)
    if training is None:
        curves = [Curve(page.settings, History())]
        layout.heading(page, curves)
        with st.container(horizontal=True, key="buttons"):
            if not page.conceals_run:
                _train_button(page)
        headline.show(page, curves, ended=False, notes=notes, facts=facts)
        (before_training or partial(_empty_chart, page, draw, curves))()
        return None

    training.watch.tick()
    phase = training.phase  # read once: the workers do not wait for the page
    ended, curves = phase == "ended", training.curves()
    weights = training.watch.weights if ended else None
    trained = Trained(curves[0], weights) if weights else None
    evaluations = Evaluations.on(page)
    test = evaluations.result(curves[0]) if trained else {}

    layout.heading(page, curves, weights, tested=bool(test))
    with st.container(horizontal=True, key="buttons"):
        _buttons(page, training, phase, trained)
    notes = [*notes, evaluations.warning(curves[0])] if test else notes
    status = _status(page, training.watch, curves[0])
    headline.show(page, curves, ended, notes, facts, more_results=test, status=status)
    if ended:
        scene = draw(curves, page.experiment.log, bool(curves[0].history.updates))
        layout.chart(page, scene | _identity(page, training), curves)
    else:
        layout.chart(page, _live_scene(page, training, draw, phase))
    return trained


def _button(page: Page[Any], label: str, action: Callable[[], None], meaning: str) -> None:
    def act() -> None:
        action()
        current_visitor().pool.wake()

    kind: Any = "primary" if label == "Train" else "secondary"
    st.button(label, key=page.key(label), on_click=act, help=meaning, type=kind)


def _train_button(page: Page[Any]) -> None:
    def train() -> None:
        page.notices, page.wants_training = [], True

    _button(page, "Train", train, "Start afresh with these settings.")


def _buttons(
    page: Page[N], training: Training[N], phase: Phase, trained: Trained[N] | None
) -> None:
    watch, button = training.watch, partial(_button, page)
    if page.task and phase == "ended" and watch.state == "finished":
        return
    _train_button(page)
    if phase != "ended":
        if watch.paused:
            button("Resume", watch.resume, "Go on from here.")
        else:
            button("Pause", watch.pause, "Hold the run where it is.")
        button("Stop", watch.stop, "End the run at a finished epoch.")
        if phase == "replaying":
            button("Skip to the end", watch.skip_to_end, "This run is already computed.")
    elif trained or watch.stopped:
        button(
            "Continue", partial(go_on, page, training), "Train on with the curve's own settings."
        )
        if trained and trained.is_worth_testing and not page.task:
            meaning = "Score the model on data it has never seen. Do it once, after tuning."
            button("Evaluate on test set", partial(Evaluations.on(page).evaluate, trained), meaning)


def _status(page: Page[Any], watch: Watch, curve: Curve[Any]) -> str:
    """What became of the run, and which settings its curves belong to."""
    if watch.state == "lost":
        return "The worker process that was training this run died. Press Train to start again."
    sentences = []
    if watch.stopped:
        done = curve.history.epochs_done
        when = f"after {count(done, 'epoch')}" if done else "from before the first epoch"
        sentences.append(f"Stopped: the results are those {when}.")
    if changed := words.differences(curve.settings, page.settings):
        sentences.append(
            f"The curves are still those of {words.describe(curve.settings, changed)}: "
            "press Train to use the new settings."
        )
    return " ".join(sentences)


def _empty_chart(page: Page[N], draw: Draw, curves: list[Curve[N]]) -> None:
    scene = draw(curves, page.experiment.log, False)
    prompt = "Answer first" if page.conceals_run else "Press Train"
    scene["panels"][0]["layout"]["annotations"] = [note(prompt)]
    layout.chart(page, scene)


def _identity(page: Page[N], training: Training[N]) -> Json:
    """The chart keeps its zoom for as long as this stays the same."""
    return {"identity": f"{training.watch.started_at} {page.experiment.log}"}


def _live_scene(page: Page[N], training: Training[N], draw: Draw, phase: Phase) -> Json:
    """The scene as it is now. The browser fetches later ones through a route."""
    visitor, watch = current_visitor(), training.watch
    log, identity = page.experiment.log, _identity(page, training)
    route = url(f"visitors/{visitor.id}/{page.key('draw')}")

    def scene(phase: Phase | None = None) -> Json:
        watch.tick()
        curves = training.curves()
        status = {
            "url": route,
            "share": watch.share_done,
            "text": _progress_text(visitor.pool, watch),
            "caption": scores_line(curves[0], curves[0].history.epochs_done),
            "phase": phase or training.phase,
        }
        return draw(curves, log, False) | identity | {"status": status}

    visitor.belongings[page.key("draw")] = scene
    return scene(phase)


def _progress_text(pool: Pool, watch: Watch) -> str:
    state, seconds = watch.state, watch.seconds_left
    if state == "paused":
        return "Paused"
    if state == "queued":
        return f"Waiting: number {pool.place_in_queue(watch)} in the queue"
    if seconds is None:
        return f"{watch.share_done:.0%}"
    left = f"{math.ceil(seconds)} s" if seconds < 90 else f"{round(seconds / 60)} min"
    return f"{watch.share_done:.0%}, about {left} left"
