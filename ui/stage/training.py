"""The buttons and results of a lesson that waits for Train."""

from typing import Any

from core.formatting import NOTHING, count, result
from core.training.network import N
from core.training.snapshots import Snapshot
from ui.stage.headline import Headline
from ui.stage.remarks import is_spent, spent_remark
from ui.stage.view import Button
from ui.workspace import runs, trained
from ui.workspace.playback import Playback
from ui.workspace.state import LessonState


def add_training(headline: Headline, state: LessonState[N]) -> None:
    playback = state.playback
    is_answered = state.task and playback and playback.phase == "finished"
    if not (state.conceals_run or is_answered):
        meaning = "Start afresh with these settings."
        headline.buttons.append(Button("Train", meaning, lambda _: _train(state), primary=True))
    if playback is None:
        return
    if not playback.ended:
        headline.buttons += _while_training(playback)
        return
    if state.awaits_reveal:  # even the buttons would tell whether it had failed
        return
    model = trained.snapshot(state)
    if playback.stopped and not playback.histories()[0].finished:
        _add_stop(headline, state, model)
    if not is_answered and (model or playback.stopped):
        _add_continue(headline, state, playback)
    # An untrained network would use up the one honest look at the test set.
    if model and model.updates_done and model.settings.has_test_set and not state.task:
        _add_test(headline, state, model)


def _train(state: LessonState[Any]) -> None:
    state.notices, state.wants_training, state.steers_from = [], True, None


def _while_training(playback: Playback[Any]) -> list[Button]:
    buttons = [
        Button("Resume", "Go on from here.", lambda _: playback.resume())
        if playback.phase == "paused"
        else Button("Pause", "Hold the run where it is.", playback.pause),
        Button("Stop", "End the run with the weights and numbers on screen.", playback.stop),
    ]
    if playback.request.computed:
        meaning = "This run is already computed."
        buttons.append(Button("Skip to the end", meaning, lambda _: playback.skip_to_end()))
    return buttons


def _add_stop(headline: Headline, state: LessonState[N], model: Snapshot[N] | None) -> None:
    assert state.playback
    settings, updates = state.playback.settings, state.playback.shown[0]
    if updates < settings.updates_per_epoch:  # no epoch's scores belong to these weights
        for entry in state.lesson.results_of(settings):
            score = model.scores.get(entry.column) if model else None
            headline.results[entry.label] = NOTHING if score is None else entry.text(score)
    work = trained.going_back(state)
    if work.failure:
        headline.status.append(work.failure)
    elif model is None:
        headline.show_progress(work.share_done, "Fetching the weights of that moment")


def _add_continue(headline: Headline, state: LessonState[N], playback: Playback[N]) -> None:
    meaning = "Train on with the curve's own settings."
    headline.buttons.append(Button("Continue", meaning, lambda _: runs.go_on(state)))
    settings, history = playback.settings, playback.histories()[0]
    if not is_spent(settings, history):
        return
    headline.sentences.append(spent_remark(history))
    changes = {settings.length_setting: 2 * settings.total_epochs, "more_epochs": 0}
    longer = settings.adjusted(changes)[0]
    if longer.length > settings.length and state.can_change(settings.length_setting):
        label = f"Try {count(longer.length, 'epoch')}"
        meaning = "Trains afresh, with the schedule stretched over the longer run."
        headline.next_moves.append(
            Button(label, meaning, lambda _: state.move_on(settings, longer))
        )


def _add_test(headline: Headline, state: LessonState[N], model: Snapshot[N]) -> None:
    meaning = "Score the model on data it has never seen. Do it once, after tuning."
    headline.buttons.append(
        Button("Evaluate on test set", meaning, lambda _: trained.ask_for_test(state, model))
    )
    if not trained.is_tested(state, model):
        return
    work = trained.testing(state, model)
    if work.failure:
        headline.status.append(work.failure)
    elif work.result is None:
        headline.show_progress(work.share_done, "Scoring the test set")
    else:
        score = "accuracy" if "accuracy" in work.result else "loss"
        headline.results[f"Test {score}"] = result(work.result[score], score == "accuracy")
        headline.sentences.append(trained.warning_about_test(state, model))
