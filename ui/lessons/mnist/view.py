"""What MNIST adds to the stage."""

from core.lessons.mnist.lesson import LESSON
from core.lessons.mnist.settings import MnistSettings
from ui.charts.network import network_chart
from ui.charts.parts import Json
from ui.stage.view import Showing, View


class MnistView(View[MnistSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[MnistSettings]) -> Json:
        return network_chart(showing.curves, showing.experiment.log, showing.replay)


VIEW = MnistView()
