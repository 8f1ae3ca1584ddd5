"""Predict a day's sales from the weather, slowly enough to watch each part of an update."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from core.fields import Choice, Number, Switch, setting
from core.history import Record
from core.least_squares import least_squares
from core.lesson import Lesson
from core.problem import Examples, Problem, Update
from core.settings import Settings, learning_rate, random_seed, run_length

FEATURES = ("temperature", "humidity")
WEIGHTS = (*FEATURES, "bias")
WEATHER = [[22.5, 72], [31.4, 45], [19.8, 85], [27.6, 63]]
SALES = [95, 210, 70, 155]
TEST_WEATHER, TEST_SALES = [28.1, 58], 165


@dataclass(frozen=True, kw_only=True)
class FiveStepsSettings(Settings):
    lr: float = learning_rate(0.00001, low=1e-8, high=1)
    epochs: int = run_length(1, 2000, "An epoch is one pass over the four training rows.")
    zero_grad: bool = setting(
        True, Switch("zero_grad", "Without it, each gradient is added to all earlier ones.")
    )
    batch_size: int = setting(
        1,
        Number(
            "Batch size",
            "The number of rows that each update learns from.",
            1,
            len(SALES),
            whole=True,
            slider="linear",
        ),
    )
    order: str = setting(
        "given",
        Choice(
            "Order",
            "The order in which each epoch visits the rows.",
            {"given": "As given", "reversed": "Reversed", "shuffled": "Shuffled"},
        ),
    )
    seed: int = random_seed(0, "Fixes the shuffling.", when=lambda s: s.order == "shuffled")

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(len(SALES) / self.batch_size)

    @property
    def clears_gradients(self) -> bool:
        return self.zero_grad

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.00005, 0.05

    def problem(self) -> Problem:
        return FiveStepsProblem(self)


class FiveStepsProblem(Problem):
    model: nn.Linear

    def __init__(self, settings: FiveStepsSettings) -> None:
        super().__init__(settings.seed)
        self.training = _examples(WEATHER, SALES)
        self.test = _examples([TEST_WEATHER], [TEST_SALES])
        self.model = nn.Linear(2, 1, dtype=torch.float64)
        nn.init.constant_(self.model.weight, 0.5)
        nn.init.zeros_(self.model.bias)
        self.loss_fn = nn.functional.mse_loss
        self.batch_size = settings.batch_size
        self.ordering = settings.order

    def order(self, epoch: int) -> Tensor:
        if self.ordering == "shuffled":
            return torch.randperm(len(SALES), generator=self.generator)
        rows = super().order(epoch)
        return rows.flip(0) if self.ordering == "reversed" else rows

    @torch.no_grad()
    def observe(self, update: Update) -> Record:
        short_by = self.batch_size - len(self.rows)
        scores = self.evaluate()
        return {
            "rows": self.rows.tolist() + [-1] * short_by,
            "predictions": update.predictions.flatten().tolist() + [math.nan] * short_by,
            "gradients": _flat(self.model.weight.grad, self.model.bias.grad),
            "weights": scores["position"],
            "training_loss": scores["loss"],
            "test_loss": scores["test_loss"],
        }

    def evaluate(self) -> Record:
        prediction = self.model(self.test.inputs)
        return {
            "loss": self.loss_fn(self.model(self.training.inputs), self.training.targets).item(),
            "test_prediction": prediction.item(),
            "test_loss": self.loss_fn(prediction, self.test.targets).item(),
            "position": _flat(self.model.weight, self.model.bias),
        }

    def conclude(self) -> Record:
        return least_squares(self.training)


def _examples(weather: list[list[float]], sales: list[int]) -> Examples:
    # Targets are a column, like the predictions: a flat row would broadcast against them.
    inputs = torch.tensor(weather, dtype=torch.float64)
    return Examples(inputs, torch.tensor(sales, dtype=torch.float64).unsqueeze(1))


def _flat(weight: Tensor | None, bias: Tensor | None) -> list[float]:
    assert weight is not None and bias is not None
    return [*weight.tolist()[0], bias.item()]


FIVE_STEPS = Lesson(
    name="five_steps",
    title="Five steps",
    question="What exactly happens in one update?",
    presets={
        "One epoch": FiveStepsSettings(),
        "Reversed order": FiveStepsSettings(order="reversed"),
        "Keep going": FiveStepsSettings(epochs=1000),
        "Forget zero_grad": FiveStepsSettings(epochs=50, zero_grad=False),
    },
    headlines={"Test prediction": "test_prediction", "Test loss": "test_loss"},
)
