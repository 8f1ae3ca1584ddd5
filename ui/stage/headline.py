"""What one visitor gets above the chart: the scene's results, and their own additions to them."""

from dataclasses import dataclass, field

from ui.charts.parts import Json
from ui.stage.view import Button


@dataclass
class Headline:
    results: dict[str, str]
    sentences: list[str]  # they give the result away
    status: list[str] = field(default_factory=list)  # these do not
    buttons: list[Button] = field(default_factory=list)  # for the run
    next_moves: list[Button] = field(default_factory=list)  # after its verdict
    progress: Json | None = None
    awaits_work: bool = False  # so the browser should ask again

    def show_progress(self, share: float, text: str) -> None:
        self.progress, self.awaits_work = {"share": share, "text": text}, True
