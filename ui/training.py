"""Which network runs a visitor has under way on a page, and what starts them."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from core.network import NetworkProblem, NetworkSettings
from core.run import Weights
from jobs.limits import RefusedError
from jobs.watch import Watch
from ui import compare
from ui.figures.parts import Curve
from ui.links import Experiment
from ui.session import current_visitor
from ui.state import Page

N = TypeVar("N", bound=NetworkSettings)
Phase = Literal["computing", "replaying", "ended"]


@dataclass(frozen=True)
class Training(Generic[N]):
    """A watch, and the experiment that it was started for. The controls may have moved since."""

    experiment: Experiment[N]
    watch: Watch

    def curves(self) -> list[Curve[N]]:
        return compare.curves_of(self.experiment, self.watch.histories())

    @property
    def phase(self) -> Phase:
        """When this changes, the page needs other buttons, so the browser asks for a rerun."""
        if self.watch.ended:
            return "ended"
        return "replaying" if self.watch.computed else "computing"


@dataclass(frozen=True)
class Trained(Generic[N]):
    """A run that has ended with usable weights."""

    curve: Curve[N]
    weights: Weights

    @property
    def is_worth_testing(self) -> bool:
        """An untrained network would use up the one honest look at the test set."""
        return self.curve.settings.has_test_set and self.curve.history.epochs_done > 0

    def problem(self) -> NetworkProblem:
        return self.curve.settings.trained(self.weights)


def training_on(page: Page[N]) -> Training[N] | None:
    training: Training[N] | None = current_visitor().belongings.get(page.key("training"))
    return training


def bring_up_to_date(page: Page[N]) -> Training[N] | None:
    """Start what Train, a race, a remedy or a task has asked for, and follow the kept runs."""
    training = training_on(page)
    running = training.experiment.runs if training else []
    if page.conceals_run:
        forget(page)
    elif page.wants_training or (page.task and running != page.experiment.runs):
        _start(page, page.settings, restart=True)
    elif training:
        on_screen = training.experiment.settings
        if running != replace(page.experiment, settings=on_screen).runs:
            watch = _start(page, on_screen, restart=False)
            if watch and training.watch.stopped:
                watch.stop()
    page.wants_training = False
    return training_on(page)


def go_on(page: Page[N], training: Training[N]) -> None:
    """A stopped run finishes its epochs; a finished one gets its planned number again."""
    if training.watch.stopped:
        training.watch.resume()
        return
    settings = training.experiment.settings
    longer, page.notices = settings.adjusted({"more_epochs": settings.total_epochs})
    if _start(page, longer, restart=False) and page.settings == settings:
        page.update(settings=longer)


def forget(page: Page[Any]) -> None:
    visitor = current_visitor()
    visitor.forget(page.lesson.name)
    for name in ("training", "draw"):
        visitor.belongings.pop(page.key(name), None)


def _start(page: Page[N], settings: N, restart: bool) -> Watch | None:
    visitor, experiment = current_visitor(), replace(page.experiment, settings=settings)
    try:
        watch = visitor.watch(page.lesson.name, experiment.runs, restart)
    except RefusedError as refusal:
        page.notices = [str(refusal)]
        return None
    visitor.belongings[page.key("training")] = Training(experiment, watch)
    return watch
