"""Tell three species of iris apart with a very small network."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from core import datasets
from core.fields import Choice, Switch, setting
from core.history import Record
from core.lesson import Lesson
from core.network import NetworkProblem, NetworkSettings, hidden_layers, hidden_width
from core.problem import Examples
from core.settings import MOST_EPOCHS, learning_rate, random_seed, run_length

FLOWERS, TEST_FLOWERS = 150, 20
ACTIVATIONS = {"sigmoid": nn.Sigmoid, "tanh": nn.Tanh, "relu": nn.ReLU}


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
    def widths(self) -> list[int]:
        return [4, *[self.hidden] * self.layers, 3]

    @property
    def training_rows(self) -> int:
        return FLOWERS - TEST_FLOWERS

    def split(self) -> tuple[Examples, Examples]:
        """The training flowers and the test flowers."""
        rows = torch.from_numpy(np.random.RandomState(self.split_seed).permutation(FLOWERS))
        inputs, species = (part[rows] for part in datasets.iris())
        return (
            Examples(inputs[TEST_FLOWERS:], species[TEST_FLOWERS:]),
            Examples(inputs[:TEST_FLOWERS], species[:TEST_FLOWERS]),
        )

    @property
    def good_rates(self) -> tuple[float, float]:
        return (1.0 if self.loss == "mse" else 0.05), 0.01

    def problem(self) -> "IrisProblem":
        return IrisProblem(self)


def half_squared_error(outputs: Tensor, species: Tensor) -> Tensor:
    return nn.functional.mse_loss(outputs, nn.functional.one_hot(species, 3).float()) / 2


class IrisProblem(NetworkProblem):
    def __init__(self, settings: IrisSettings) -> None:
        super().__init__()
        self.training, self.test = settings.split()
        self.batch_size = settings.training_rows

        draw, layers = np.random.RandomState(settings.seed), list[nn.Module]()
        for fan_in, fan_out in pairwise(settings.widths):
            layer = nn.Linear(fan_in, fan_out, bias=settings.bias)
            with torch.no_grad():
                layer.weight.copy_(torch.from_numpy(draw.normal(0, 0.5, (fan_in, fan_out)).T))
                if settings.bias:
                    layer.bias.zero_()
            layers += [layer, ACTIVATIONS[settings.activation]()]

        # The last layer's activation belongs to the loss: cross-entropy takes raw scores.
        self.model = nn.Sequential(*layers[:-1])
        self.loss_fn = nn.functional.cross_entropy
        if settings.loss == "mse":
            self.model.append(nn.Sigmoid())
            self.loss_fn = half_squared_error

    def test_set(self) -> Examples:
        return self.test

    def evaluate(self) -> Record:
        inputs, species = self.training
        outputs = self.model(inputs)
        wrong = outputs.numpy().argmax(axis=1) != species.numpy()
        return {
            "loss": self.loss_fn(outputs, species).item(),
            "accuracy": 1 - np.count_nonzero(wrong) / len(wrong),
            "wrong": np.packbits(wrong),  # a bit for each flower, since it is kept for each epoch
        }


IRIS = Lesson(
    name="iris",
    title="Iris",
    question="When the loss flattens, has the network finished learning?",
    presets={
        "Stopped too early": IrisSettings(epochs=1000),
        "Long enough": IrisSettings(),
        "Unlucky start": IrisSettings(split_seed=7, seed=3),
        "Wider network": IrisSettings(split_seed=7, seed=3, hidden=6),
    },
    headlines={"Training loss": "loss", "Training accuracy": "accuracy"},
    comparisons={
        "Unlucky start: the split or the weights?": (
            IrisSettings(split_seed=7, seed=3),
            IrisSettings(split_seed=4, seed=3),
            IrisSettings(split_seed=7, seed=10),
        )
    },
)
