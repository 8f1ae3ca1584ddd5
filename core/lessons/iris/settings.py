"""The Iris network's shape, loss and seeds."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from core.lessons.iris.model import make_loss, make_model
from core.lessons.iris.problem import IrisProblem, flowers
from core.settings.fields import Choice, Switch, setting
from core.training.network import NetworkSettings, hidden_layers, hidden_width
from core.training.settings import MOST_EPOCHS, learning_rate, random_seed, run_length

TRAINING_FLOWERS = 130


@dataclass(frozen=True, kw_only=True)
class IrisSettings(NetworkSettings):
    lr: float = learning_rate(0.1, low=1e-5, high=100)
    epochs: int = run_length(15_000, MOST_EPOCHS, "An epoch is one update on all 130 flowers.")
    hidden: int = hidden_width(2, 64)
    seed: int = random_seed(10, "Fixes the starting weights.", label="Weight seed")
    split_seed: int = random_seed(4, "Fixes which 20 flowers are the test set.", label="Split seed")
    layers: int = hidden_layers(1)
    activation: str = setting(
        "sigmoid",
        Choice(
            "Activation",
            "The bend after each hidden layer. Without one, a network could only draw lines.",
            {"sigmoid": "Sigmoid", "tanh": "Tanh", "relu": "ReLU"},
        ),
    )
    loss: str = setting(
        "mse",
        Choice(
            "Loss",
            "Half the squared error of sigmoid outputs, or today's usual choice for classes.",
            {"mse": "Half squared error", "cross_entropy": "Cross-entropy"},
        ),
    )
    bias: bool = setting(
        False, Switch("Biases", "Gives each unit a learned offset, as ordinary networks have.")
    )

    @property
    def rows_per_epoch(self) -> int:
        return TRAINING_FLOWERS

    @property
    def good_rates(self) -> tuple[float, float]:
        return (1.0 if self.loss == "mse" else 0.05), 0.01

    @property
    def loss_identity(self) -> object:
        return self.loss

    @property
    def model_factory(self) -> partial[nn.Sequential]:
        return partial(
            make_model, **self.values(("hidden", "layers", "activation", "bias", "loss", "seed"))
        )

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, 4)

    def problem(self) -> IrisProblem:
        return IrisProblem(self.model_factory(), make_loss(self.loss), flowers(self.split_seed))
