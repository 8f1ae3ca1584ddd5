"""What a visitor is offered after a verdict: a remedy, and a look at other seeds."""

from core.feedback.overfitting import ends_at_the_low
from core.feedback.remedies import did_it_help, find_remedy, seconds_to_find_remedy
from core.feedback.verdict import Outcome, Verdict
from core.training.settings import S
from jobs.computation import Computation
from ui.stage.headline import Headline
from ui.stage.view import Button, Showing
from ui.workspace.differences import describe, differences
from ui.workspace.state import LessonState


def add_advice(
    headline: Headline, state: LessonState[S], showing: Showing[S], verdict: Verdict
) -> None:
    _add_outcome_of_guess(headline, state, showing)
    if verdict.outcome is Outcome.STILL_IMPROVING and _was_stopped_in_time(showing):
        headline.sentences.append("But the longer run shows that this is the best place to stop.")
    elif verdict.outcome is not Outcome.CONVERGED:
        _add_remedy(headline, state, showing)
    if len(showing.curves) > 1 and state.settings.uses_chance and not state.experiment.luck:
        meaning = "Repeats each run with other seeds."
        headline.next_moves.append(Button("Was it luck?", meaning, lambda _: toggle_luck(state)))


def toggle_luck(state: LessonState[S]) -> None:
    state.update(luck=not state.experiment.luck)
    state.wants_training = state.experiment.luck


def _was_stopped_in_time(showing: Showing[S]) -> bool:
    """By itself, a run that ends at its best epoch looks cut short."""
    history = showing.current.history
    return any(ends_at_the_low(history, curve.history) for curve in showing.curves)


def _add_outcome_of_guess(headline: Headline, state: LessonState[S], showing: Showing[S]) -> None:
    if not state.last_remedy_was_a_guess:
        return
    after = showing.current
    for before in showing.curves[1:]:
        if before.settings == state.remedied[-1] and before.history.finished:
            runs = (before.settings, before.history), (after.settings, after.history)
            headline.sentences.insert(1, did_it_help(state.lesson.advice, *runs))


def _add_remedy(headline: Headline, state: LessonState[S], showing: Showing[S]) -> None:
    settings, history = showing.current.settings, showing.current.history
    seen = frozenset([*state.remedied, *state.experiment.kept])
    fixed = frozenset(state.experiment.hide)
    search = Computation(
        find_remedy,
        *(state.lesson.advice, settings, history, seen, fixed),
        seconds=seconds_to_find_remedy(settings),
        private=settings.private,
        key=(settings, seen, fixed),
    )
    search = state.claims.compute("remedy", search)
    remedy = search.result
    if remedy is None:
        headline.awaits_work |= not search.over
        return
    headline.sentences.append(remedy.remark)
    better = remedy.settings
    if better is None:
        return
    # The worker had its own copy of the visitor's table.
    better = settings.adjusted({name: better.chosen(name) for name in better.fields()})[0]
    label = f"Try {describe(better, differences(settings, better))}"
    meaning = "This was tried, and it helped. The old curve stays, to compare with."
    if remedy.is_guess:
        label += " (a guess)"
        meaning = "This run is too long to try a remedy first. The old curve stays."

    def apply(update: int | None) -> None:
        remedied = [*state.remedied, settings]
        state.move_on(settings, better)
        state.remedied, state.last_remedy_was_a_guess = remedied, remedy.is_guess

    if better.length > settings.length:  # one offer of a longer run is enough
        headline.next_moves.clear()
    headline.next_moves.insert(0, Button(label, meaning, apply))
