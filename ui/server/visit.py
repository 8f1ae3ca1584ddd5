"""One request to a lesson's routes: who asks, on which page, and for what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ui.server.messages import Message
from ui.stage.view import View
from ui.workspace import sliding
from ui.workspace.state import LessonState
from ui.workspace.workspace import Workspace


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    view: View[Any]
    state: LessonState[Any]
    message: Message

    def slide_to(self, values: Mapping[str, str]) -> sliding.Slide[Any]:
        slide = sliding.slid(self.state, values, self.message.update)
        if not self.message.is_drag:
            return slide
        return replace(slide, experiment=self.view.while_sliding(slide.experiment))
