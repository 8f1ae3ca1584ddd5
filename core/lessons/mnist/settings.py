"""The MNIST network's shape, and which images it learns from."""

import math
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from core.data import mnist
from core.lessons.mnist.model import make_data, make_model
from core.lessons.mnist.problem import MnistProblem
from core.settings.fields import LINEAR, LOG, Choice, Number, setting
from core.training.network import NetworkSettings, hidden_layers, hidden_width, rows_per_update
from core.training.settings import RunSettings, learning_rate, random_seed, run_length

IMAGES = 60_000
FEWEST_VALIDATION_IMAGES = 600
MOST_SHIFT = 4  # the margin around MNIST's digits
MODELS = {"dense": "Dense", "conv": "Convolution"}
LARGEST_BATCH = {"dense": 4096, "conv": 1024}  # an image's feature maps take much memory


def _is_dense(settings: "MnistSettings") -> bool:
    return settings.model == "dense"


@dataclass(frozen=True, kw_only=True)
class MnistSettings(NetworkSettings):
    lr: float = learning_rate(0.001, low=1e-7, high=100)
    optimizer: str = setting("adam", RunSettings.fields()["optimizer"])
    epochs: int = run_length(5, 200, "An epoch is one pass over all the training images.")
    model: str = setting(
        "dense",
        Choice(
            "Model",
            "A dense unit has a weight for every pixel. A convolution slides small filters "
            "over the image.",
            MODELS,
        ),
    )
    batch_size: int = rows_per_update(32, lambda s: LARGEST_BATCH[s.model])
    hidden: int = hidden_width(128, 1024, when=_is_dense)
    layers: int = hidden_layers(1, when=_is_dense)
    shift: int = setting(
        0,
        Number(
            "Shift",
            "Data augmentation: whenever a training image is used, it is moved at random, by up "
            "to this many pixels each way.",
            0,
            MOST_SHIFT,
            whole=True,
            slider=LINEAR,
        ),
    )
    dropout: float = setting(
        0.0,
        Number(
            "Dropout",
            "The share of hidden units switched off at random in each update, against memorising.",
            0,
            0.9,
            slider=LINEAR,
        ),
    )
    validation: float = setting(
        0.1,
        Number(
            "Validation share",
            "The share of the 60,000 images that is held back to check on the network.",
            FEWEST_VALIDATION_IMAGES / IMAGES,
            0.5,
            slider=LINEAR,
        ),
    )
    train_size: int | None = setting(
        None,
        Number(
            "Training images",
            "How many of the images that are not held back the network learns from.",
            10,
            lambda s: IMAGES - s.validation_size,
            whole=True,
            slider=LOG,
            automatic=lambda s: IMAGES - s.validation_size,
        ),
    )
    order: str = setting(
        "shuffled",
        Choice(
            "Order",
            "The order in which each epoch visits the images. The file's own is already mixed.",
            {"shuffled": "Shuffled", "given": "As in the file", "sorted": "Sorted by label"},
        ),
    )
    seed: int = random_seed(0, "Fixes the starting weights, the shuffling, shifts and dropout.")

    @property
    def validation_size(self) -> int:
        return round(IMAGES * self.validation)

    @property
    def rows_per_epoch(self) -> int:
        return int(self.value("train_size"))

    @property
    def rows_scored_per_epoch(self) -> int:
        return self.validation_size

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(self.rows_per_epoch / self.batch_size)

    @property
    def good_rates(self) -> tuple[float, float]:
        return (0.1, 0.001) if self.model == "dense" else (0.1, 0.003)

    @property
    def model_factory(self) -> partial[nn.Sequential]:
        arguments = self.values(("hidden", "layers", "dropout", "shift", "seed"))
        return partial(make_model, kind=self.model, **arguments)

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, 784)

    def problem(self) -> MnistProblem:
        data = make_data(*mnist("train"), self.rows_per_epoch, self.validation_size)
        return MnistProblem(self.model_factory(), data, self.batch_size, self.order)
