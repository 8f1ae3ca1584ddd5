"""What Linear slope adds to the stage."""

from core.lessons.linear_slope.lesson import LESSON
from core.lessons.linear_slope.settings import SlopeSettings
from ui.charts.parts import Json
from ui.lessons.linear_slope.scene import slope_chart
from ui.stage.view import Showing, View


class SlopeView(View[SlopeSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[SlopeSettings]) -> Json:
        return slope_chart(showing.curves, showing.experiment.log, showing.replay)

    def notes(self, showing: Showing[SlopeSettings]) -> list[str]:
        return ["Here one epoch is one update, on one random point."]


VIEW = SlopeView()
