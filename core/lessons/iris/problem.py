"""What is recorded of an Iris run."""

from functools import lru_cache

import numpy as np
import torch
from torch import nn

from core.data import IRIS_FILE
from core.lessons.iris.model import make_data
from core.training.baselines import label_facts
from core.training.history import Record
from core.training.linear_fit import Whitened, logistic_regression
from core.training.network import NetworkProblem
from core.training.problem import Batch, LossFunction

SPECIES = ("setosa", "versicolor", "virginica")


@lru_cache(maxsize=16)
def flowers(split_seed: int) -> dict[str, Batch]:
    return make_data(str(IRIS_FILE), split_seed)


class IrisProblem(NetworkProblem):
    def __init__(self, model: nn.Module, loss_fn: LossFunction, data: dict[str, Batch]) -> None:
        super().__init__(model, loss_fn, data["training"])
        self.test = data["test"]

    def test_set(self) -> Batch:
        return self.test

    @torch.no_grad()
    def evaluate(self) -> Record:
        inputs, species = self.training
        outputs = self.model(inputs)
        wrong = outputs.numpy().argmax(axis=1) != species.numpy()
        return {
            "loss": self.loss_fn(outputs, species).item(),
            "accuracy": 1 - np.count_nonzero(wrong) / len(wrong),
            "wrong": np.packbits(wrong),  # a bit for each flower, since it is kept for each epoch
        }

    def conclude(self) -> Record:
        inputs, species = self.training
        fit = logistic_regression(Whitened(inputs), species, len(SPECIES))
        return label_facts(self, len(SPECIES)) | {"linear_accuracy": fit.accuracy(self.training)}
