"""What Your data adds to the stage."""

from core.formatting import line_equation, result
from core.lessons.own_data.lesson import LESSON
from core.lessons.own_data.settings import FEWEST_ROWS_TO_SPLIT, OwnDataSettings
from ui.charts.parts import Json
from ui.lessons.own_data.scene import own_data_chart
from ui.stage.view import Showing, View


class OwnDataView(View[OwnDataSettings]):
    lesson = LESSON

    def chart(self, showing: Showing[OwnDataSettings]) -> Json:
        if not showing.started:  # the table stands in its place
            return {"panels": []}
        return own_data_chart(showing.curves, showing.experiment.log, showing.replay)

    def facts(self, settings: OwnDataSettings) -> dict[str, str]:
        facts = {"Rows used": f"{settings.data.rows:,}"}
        if line := settings.data.best_line:
            facts["Best-fit slope"] = result(line[0])
        return facts

    def notes(self, showing: Showing[OwnDataSettings]) -> list[str]:
        settings = showing.current.settings
        notes = list(settings.data.warnings)
        if line := settings.data.best_line:
            notes.append(
                f"Best fit to all rows: {line_equation(*line, settings.data.target.largest)}."
            )
        if not settings.held_out_rows:
            notes.append(
                f"Under {FEWEST_ROWS_TO_SPLIT} rows is too small to split, so it is trained whole."
            )
        return notes


VIEW = OwnDataView()
