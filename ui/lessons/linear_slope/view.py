"""What Linear slope adds to the stage."""

from core.lessons.linear_slope.lesson import LESSON
from core.lessons.linear_slope.settings import SlopeSettings
from ui.charts.parts import Json
from ui.lessons.linear_slope.scene import batch_pair, slope_chart
from ui.lessons.linear_slope.words import batch_in_words, late_losses
from ui.stage.view import Showing, View


class SlopeView(View[SlopeSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[SlopeSettings]) -> Json:
        return slope_chart(showing)

    def notes(self, showing: Showing[SlopeSettings]) -> list[str]:
        notes = [f"Here one epoch is one update, on {batch_in_words(showing.current.settings)}."]
        pair = batch_pair(showing.curves)
        return [late_losses(pair), *notes] if pair else notes


VIEW = SlopeView()
