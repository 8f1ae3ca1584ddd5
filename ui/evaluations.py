"""A visitor's looks at the test set, of which only the first is an honest one."""

from typing import Any

from ui import words
from ui.figures.parts import Curve
from ui.session import current_visitor
from ui.state import Page
from ui.training import Trained


class Evaluations:
    def __init__(self) -> None:
        self._results: dict[tuple[int, int], dict[str, str]] = {}

    @staticmethod
    def on(page: Page[Any]) -> "Evaluations":
        belongings = current_visitor().belongings
        evaluations: Evaluations = belongings.setdefault(page.key("evaluations"), Evaluations())
        return evaluations

    def evaluate(self, trained: Trained[Any]) -> None:
        problem = trained.problem()
        scores = problem.score(problem.test_set())
        score = "accuracy" if "accuracy" in scores else "loss"
        self._results[_model(trained.curve)] = {f"Test {score}": words.result(score, scores[score])}

    def result(self, curve: Curve[Any]) -> dict[str, str]:
        return self._results.get(_model(curve), {})

    def warning(self, curve: Curve[Any]) -> str:
        if _model(curve) not in list(self._results)[1:]:
            return ""
        return (
            f"The test set has now judged {len(self._results)} models. Once it helps you to "
            "choose, it is no longer unseen, and this number is no longer an honest one."
        )

    def clear(self) -> None:
        self._results.clear()


def _model(curve: Curve[Any]) -> tuple[int, int]:
    return hash(curve.settings.essence()), curve.history.epochs_done
