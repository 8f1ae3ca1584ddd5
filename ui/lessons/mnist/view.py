"""What MNIST adds to the stage."""

from core.lessons.mnist.lesson import LESSON
from core.lessons.mnist.settings import MnistSettings
from ui.charts.parts import Json
from ui.lessons.mnist.scene import mnist_chart
from ui.stage.view import Showing, View


class MnistView(View[MnistSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[MnistSettings]) -> Json:
        return mnist_chart(showing)


VIEW = MnistView()
