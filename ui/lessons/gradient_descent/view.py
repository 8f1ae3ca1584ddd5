"""What Gradient descent adds to the stage."""

import numpy as np

from core.formatting import number
from core.lessons.gradient_descent.lesson import LESSON
from core.lessons.gradient_descent.settings import DescentSettings
from ui.charts.parts import Json
from ui.lessons.gradient_descent.scene import descent_chart
from ui.stage.view import Showing, View


class DescentView(View[DescentSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[DescentSettings]) -> Json:
        return descent_chart(showing)

    def formula(self, settings: DescentSettings) -> str:
        landscape = settings.landscape
        return f"<mtext>{landscape.signature}</mtext><mo>=</mo>{landscape.expression.mathml()}"

    def notes(self, showing: Showing[DescentSettings]) -> list[str]:
        landscape, history = showing.current.settings.landscape, showing.current.history
        if not history.epochs:
            return []
        outside = np.flatnonzero(~landscape.is_near(history.positions, reach=1))
        if not len(outside):
            return []
        low, high = map(number, landscape.ranges[0])
        drawn = "drawn area" if landscape.is_surface else f"range {low} to {high}"
        facts, has_fallen = history.facts, history.last("loss") < history.epochs["loss"][0]
        has_valley = has_fallen and not history.failure and facts.get("start_has_floor")
        if has_valley and not landscape.is_near(facts["first_floor"], reach=1):
            return [f"Its valley lies beyond the {drawn}."]
        return [f"Step {outside[0]} left the {drawn}."]


VIEW = DescentView()
