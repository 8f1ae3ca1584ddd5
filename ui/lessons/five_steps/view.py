"""What Five steps adds to the stage: a debugger that goes through the run line by line."""

from dataclasses import replace

from core.lessons.five_steps.lesson import LESSON
from core.lessons.five_steps.model import TEST_SALES
from core.lessons.five_steps.moments import last_position, moment_at
from core.lessons.five_steps.settings import FiveStepsSettings
from ui.charts.parts import Json
from ui.lessons.five_steps import debugger
from ui.lessons.five_steps.graph import graph
from ui.lessons.five_steps.scene import losses_panel
from ui.stage.view import Button, Showing, View
from ui.workspace.experiment import Experiment
from ui.workspace.state import LessonState

Run = Showing[FiveStepsSettings]


class FiveStepsView(View[FiveStepsSettings]):
    lesson = LESSON

    def chart(self, showing: Run) -> Json:
        if showing.concealed:
            return {"panels": [{"markup": debugger.data_table()}]}
        settings, history = showing.current.settings, showing.current.history
        moment = moment_at(settings, history, _position(showing))
        model = {"markup": debugger.markup(settings, moment), "grow": 1.8}
        if moment.step == "backward" and not _compares(showing):  # no curve moves on this line
            beside = {"markup": graph(moment)}
        else:
            beside = losses_panel(showing.curves, showing.experiment.log, moment.updates_done)
        return {
            "panels": [model, beside],
            "below": debugger.strip(settings, history, moment),
            "update": moment.updates_done,
        }

    def shows_result(self, showing: Run) -> bool:
        is_at_end = _position(showing) == last_position(showing.current.history)
        return showing.ended and (is_at_end or _compares(showing))

    def notes(self, showing: Run) -> list[str]:
        if self.shows_result(showing):
            return [f"The test day's real sales were {TEST_SALES}."]
        return ["Nothing is being tuned here, so the test loss is drawn throughout."]

    def buttons(self, state: LessonState[FiveStepsSettings], showing: Run) -> list[Button]:
        if showing.concealed:
            return []
        position, end = _position(showing), last_position(showing.current.history)

        def move(label: str, to: int, meaning: str, primary: bool = False) -> Button:
            is_useless = to == position or not 0 <= to <= end
            return Button(label, meaning, lambda _: _go_to(state, to), primary, is_useless)

        return [
            move("Next step", position + 1, "Run one line of the loop.", primary=True),
            move("Back", position - 1, "Undo the last line."),
            move("Run to end", end, "Run all the epochs and show the test result."),
            move("Restart", 0, "Go back to before the first line."),
        ]

    def while_sliding(
        self, experiment: Experiment[FiveStepsSettings]
    ) -> Experiment[FiveStepsSettings]:
        return replace(experiment, end=True)  # before its first line, every run looks the same


def _go_to(state: LessonState[FiveStepsSettings], position: int) -> None:
    if position == 0 and state.experiment.end:
        state.update(end=False)
    state.position = position


def _compares(showing: Run) -> bool:
    return len(showing.curves) > 1 or bool(showing.current.repeats)


def _position(showing: Run) -> int:
    end, experiment = last_position(showing.current.history), showing.experiment
    if showing.position is not None:
        return min(showing.position, end)
    return end if experiment.end or experiment.task or _compares(showing) else 0


VIEW = FiveStepsView()
