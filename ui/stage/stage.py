"""One visitor's stage as it stands now. The page and the routes both send this."""

from dataclasses import replace
from typing import Any, Generic

import orjson

from core.formatting import NOTHING, result
from core.settings.fields import Number
from core.training.history import History
from core.training.settings import S
from ui.charts.outcomes import COLOURS, ICONS
from ui.charts.parts import Json
from ui.stage import comparison, remarks
from ui.stage.advice import add_advice
from ui.stage.headline import Headline
from ui.stage.scene import Scene, scene
from ui.stage.training import add_training
from ui.stage.view import Button, Showing, View
from ui.workspace import attempts, rates, runs, sliding, trained
from ui.workspace.drag import Stop
from ui.workspace.state import LessonState


class Stage(Generic[S]):
    """To be made and used while holding the state's lock."""

    def __init__(self, view: View[S], state: LessonState[S]) -> None:
        self.view, self.state = view, state
        self.playback = runs.bring_up_to_date(state)
        self.headline = Headline({}, [])
        self.showing = self._showing() if state.settings.can_run else None
        self.scene = scene(view, self.showing) if self.showing else None
        if self.showing and self.scene:
            self._fill_headline(self.showing, self.scene)
            self._judge_attempt(self.showing)

    def press(self, label: str, update: int | None) -> None:
        """A button that has gone since the browser drew it does nothing."""
        for button in (*self.headline.buttons, *self.headline.next_moves):
            if button.label == label and not button.disabled:
                button.press(update)
        self.state.claims.pool.wake()

    def as_json(self, known_chart: str = "") -> Json:
        state, headline = self.state, self.headline
        content = {
            "link": state.link,
            "edits": state.edits,
            # When this changes, the browser asks Streamlit to draw the rest of the page again.
            "page": str(hash((state.experiment, tuple(state.notices), state.awaits_reveal))),
            "run": self._run_name(),
            "pageShowsRun": state.page_shows_run,
            "values": self._slider_values(),
            "asksAgain": headline.awaits_work,
        }
        if not (self.showing and self.scene):
            return content
        is_quick = state.lesson.starts_by_itself
        is_secret = state.conceals_run or state.awaits_reveal
        content |= _shown(
            self.view,
            state.settings,
            self.scene,
            headline,
            known_chart,
            is_secret,
            bool(state.task),
        )
        return content | {
            "identity": self._identity(),
            "rewound": state.awaits_reveal and is_quick,
            "followsHand": is_quick and not (is_secret or state.task),
            "band": rates.band_name(state),
            "steering": self._steering(),
            "update": self.playback.shown[0] if self.playback and self._is_live else None,
        }

    def _showing(self) -> Showing[S]:
        state, playback = self.state, self.playback
        if playback is None:
            experiment = replace(state.experiment, kept=(), luck=False)
            curves = experiment.curves([History() for _ in experiment.runs])
            return Showing(
                experiment, curves, False, False, started=False, concealed=state.conceals_run
            )
        ended, histories = playback.ended, playback.histories()
        # A quick run is only wound back for the projector, so that it can be stepped through.
        concealed = state.conceals_run or (
            state.awaits_reveal and not state.lesson.starts_by_itself
        )
        if concealed:
            histories = [History(epochs=history.epochs.first(1)) for history in histories]
        curves = playback.experiment.curves(histories)
        replay = ended and (state.lesson.starts_by_itself or bool(histories[0].updates))
        return Showing(
            playback.experiment,
            curves,
            ended,
            replay,
            concealed=concealed,
            is_rewound=state.awaits_reveal,
            position=state.position,
        )

    def _fill_headline(self, showing: Showing[S], drawn: Scene) -> None:
        state, playback = self.state, self.playback
        self.headline = headline = _headline_of(drawn, showing)
        headline.buttons += self.view.buttons(state, showing)
        if playback:
            headline.status += remarks.status(state, playback)
            if not showing.ended:
                headline.show_progress(playback.share_done, remarks.progress_text(state, playback))
                headline.awaits_work = playback.phase != "paused"
        if not state.lesson.starts_by_itself:
            add_training(headline, state)  # type: ignore[type-var]
        elif playback and playback.phase == "failed":
            again = Button("Try again", "Computes this run anew.", lambda _: state.forget_runs())
            headline.buttons.append(again)
        if state.awaits_reveal:
            reveal = Button("Reveal the result", "Ask for predictions first.", self._reveal)
            headline.buttons.append(reveal)
        if state.task and drawn.verdict and len(showing.curves) > 1:
            headline.status.append(comparison.each_named(state.lesson, showing.curves))
        if state.task or state.experiment.projector:
            headline.next_moves.clear()
        elif drawn.verdict:
            add_advice(headline, state, showing, drawn.verdict)

    def _reveal(self, update: int | None) -> None:
        self.state.revealed = self.state.experiment

    def _judge_attempt(self, showing: Showing[S]) -> None:
        state: LessonState[Any] = self.state
        task, attempt, test_scores = state.task, state.attempt, None
        if not (task and attempt and self.playback) or attempt.judgement:
            return
        if self.playback.phase != "finished":
            return
        if task.uses_test_set and (model := trained.snapshot(state)):
            work = trained.testing(state, model)
            if not (test_scores := work.result):
                self.headline.awaits_work |= not work.over
                return
        finished = [(curve.settings, curve.history) for curve in showing.curves]
        advice = state.lesson.advice
        judgement = task.judge(advice, finished, attempt.prediction, test_scores)
        attempts.record(state, task, judgement, showing.curves)
        attempt.judgement = judgement

    def _run_name(self) -> str:
        """Like `page`, for a page that has drawn something from the run outside its stage."""
        if not self.playback:
            return ""
        phase = self.playback.phase if self.playback.ended else "under way"
        judged = bool(self.state.attempt and self.state.attempt.judgement)
        return f"{phase} {judged} {self.playback.started_at} {self.headline.progress is None}"

    def _identity(self) -> str:
        """The chart keeps its zoom, and the player its place, while this stays the same."""
        state = self.state
        if state.lesson.starts_by_itself or not self.playback:
            return str(hash((state.experiment, state.conceals_run)))
        return f"{self.playback.started_at} {state.experiment.log}"

    def _slider_values(self) -> dict[str, float]:
        settings = self.state.settings
        names = (name for name, field in settings.fields().items() if isinstance(field, Number))
        return settings.values(filter(settings.uses, names)) | {
            "lr": sliding.slider_rate(self.state)
        }

    def _steering(self) -> Json | None:
        state = self.state
        if not (self.playback and sliding.can_steer(state)) or state.conceals_run:
            return None
        # The end of what is drawn is no place to branch, even if the run was to be longer.
        epochs = self.playback.histories()[0].epochs_done
        return {
            "hint": remarks.steering_hint(state),
            "unit": self.playback.settings.update_name,
            "from": sliding.steers_from(state),
            "last": epochs * self.playback.settings.updates_per_epoch - 1,
            "isLive": self._is_live,
        }

    @property
    def _is_live(self) -> bool:
        return bool(
            self.showing and self.playback and self.playback.paced and not self.showing.ended
        )


def preview(view: View[S], stop: Stop[S]) -> Json:
    """One frame of a drag: a whole scene, from runs that have ended. It is the same for all."""
    experiment = stop.experiment
    curves = experiment.curves([job.history for job in stop.jobs])
    showing = Showing(experiment, curves, ended=True, replay=False, is_preview=True)
    drawn = scene(view, showing)
    settings = experiment.settings
    automatic = [name for name in settings.fields() if settings.chosen(name) is None]
    content = _shown(view, settings, drawn, _headline_of(drawn, showing))
    return content | {"automatic": settings.values(filter(settings.uses, automatic))}


def _headline_of(drawn: Scene, showing: Showing[Any]) -> Headline:
    headline = Headline(dict(drawn.results), list(drawn.sentences))
    facts = showing.current.history.facts
    if drawn.verdict and "baseline_accuracy" in facts:
        headline.results["Baseline accuracy"] = result(facts["baseline_accuracy"], as_percent=True)
    elif drawn.verdict and "baseline_loss" in facts:
        headline.results["Baseline loss"] = result(facts["baseline_loss"])
    return headline


def _shown(
    view: View[S],
    settings: S,
    drawn: Scene,
    headline: Headline,
    known_chart: str = "",
    is_secret: bool = False,
    is_task: bool = False,
) -> Json:
    outcome = drawn.verdict.outcome if drawn.verdict else None
    results = headline.results | {"Verdict": outcome or NOTHING}
    # A task has its own explanation.
    has_words = not (is_secret or is_task)
    sentences = headline.status + (headline.sentences if has_words else [])
    content: Json = {
        "results": [] if is_secret else list(results.items()),
        "verdict": {"colour": COLOURS[outcome], "icon": ICONS[outcome]}
        if outcome and not is_secret
        else None,
        "figures": drawn.verdict.evidence if drawn.verdict and has_words else "",
        "formula": view.formula(settings),
        "sentence": " ".join(filter(None, sentences)),
        "buttons": [_button(button) for button in headline.buttons],
        "nextMoves": [_button(button) for button in headline.next_moves],
        "progress": headline.progress,
        "table": None if is_secret else drawn.table,
        "chartName": drawn.name,
    }
    if drawn.name != known_chart:
        content["chart"] = orjson.Fragment(drawn.chart)
    return content


def _button(button: Button) -> Json:
    return {name: value for name, value in vars(button).items() if name != "press"}
