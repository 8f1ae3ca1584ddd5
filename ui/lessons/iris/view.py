"""What Iris adds to the stage."""

from core.lessons.iris.lesson import LESSON
from core.lessons.iris.settings import IrisSettings
from ui.charts.parts import Json
from ui.lessons.iris.scene import iris_chart
from ui.stage.view import Showing, View


class IrisView(View[IrisSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[IrisSettings]) -> Json:
        return iris_chart(showing.curves, showing.experiment.log, showing.replay)


VIEW = IrisView()
