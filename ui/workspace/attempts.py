"""A student's work on a task."""

from dataclasses import dataclass

from core.feedback.tasks import Judgement, Task
from core.training.settings import RunSettings


@dataclass
class Attempt:
    """What a student committed to. The judgement and the chart follow once it has run."""

    lesson: str
    task: Task
    settings: RunSettings
    prediction: str | None
    number: int = 1
    judgement: Judgement | None = None
    chart: bytes = b""
