"""The points, the network's shape, and the penalty."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import torch
from torch import Tensor, nn

from core.formatting import count
from core.lessons.boundary import lists
from core.lessons.boundary.model import FEATURES, make_data, make_loss, make_model, make_points
from core.lessons.boundary.network import Network
from core.lessons.boundary.problem import BoundaryProblem
from core.settings.fields import LINEAR, LOG, Choice, Number, Text, setting
from core.training.history import Array
from core.training.network import rows_per_update
from core.training.settings import RunSettings, learning_rate, random_seed, run_length

MOMENTS_WANTED = 600  # in a whole run. A long one has one for each epoch.

_points = lru_cache(maxsize=64)(make_points)


@dataclass(frozen=True, kw_only=True)
class BoundarySettings(RunSettings):
    lr: float = learning_rate(0.03, low=1e-4, high=10)
    optimizer: str = setting("adam", RunSettings.fields()["optimizer"])
    epochs: int = run_length(40, 2000, "An epoch is one pass over the training points.")
    dataset: str = setting(
        "circle",
        Choice(
            "Data set",
            "The shape that the two classes of points make.",
            {name: name.capitalize() for name in ("blobs", "circle", "xor", "moons", "spiral")},
        ),
    )
    widths: str = setting(
        "6,3",
        Text(
            "Hidden layers",
            "The units in each layer, as in 4,2, or none: up to six layers of up to eight units.",
            lists.read_widths,
            phrase=lambda text: f"widths {text}" if lists.read_widths(text) else "no hidden layer",
        ),
    )
    activation: str = setting(
        "tanh",
        Choice(
            "Activation",
            "The bend after each hidden layer. Without one, a network can only draw a line.",
            {"tanh": "Tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "Linear"},
            when=lambda s: bool(s.hidden_widths),
        ),
    )
    noise: float = setting(
        0.1, Number("Noise", "How far a point is typically moved at random.", 0, 2, slider=LINEAR)
    )
    points: int = setting(
        400,
        Number("Points", "Half are kept for validation.", 20, 1000, whole=True, slider=LINEAR),
    )
    features: str = setting(
        "x,y",
        Text(
            "Features",
            f"What the network is told about a point: any of {', '.join(FEATURES)}.",
            lists.read_features,
            phrase="features {}".format,
        ),
    )
    batch_size: int = rows_per_update(32, 1024)
    penalty: str = setting(
        "none",
        Choice(
            "Penalty",
            "Adds the weights' sizes (L1) or their squares (L2) to the loss that is trained on.",
            {"none": "No penalty", "l1": "L1", "l2": "L2"},
        ),
    )
    strength: float = setting(
        0.003,
        Number(
            "Penalty strength",
            "What the penalty is multiplied by.",
            0,
            1,
            slider=LOG,
            when=lambda s: s.penalty != "none",
        ),
    )
    init_scale: float = setting(
        1.0,
        Number(
            "Starting scale",
            "Multiplies PyTorch's random starting weights. At 0 they are all equal.",
            0,
            10,
            slider=LINEAR,
        ),
    )
    seed: int = random_seed(0, "Fixes the starting weights and the shuffling.")
    data_seed: int = random_seed(0, "Fixes where the points fall.", label="Data seed")
    added: str = setting(
        "",
        Text(
            "Added points",
            "Training points placed by hand, as in 1.5:-2:blue,0:3:orange.",
            lists.read_added,
            phrase=lambda text: f"{count(len(lists.read_added(text)), 'point')} added",
        ),
    )
    removed: str = setting(
        "",
        lists.RemovedPoints(
            "Removed points",
            "The numbers of the points that were removed by hand, counted from 0.",
            lists.read_removed,
            phrase=lambda text: f"{count(len(lists.read_removed(text)), 'point')} removed",
        ),
    )

    @property
    def hidden_widths(self) -> tuple[int, ...]:
        return lists.read_widths(self.widths)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return lists.read_features(self.features)

    @property
    def network(self) -> Network:
        return Network((len(self.feature_names), *self.hidden_widths, 1), self.activation)

    @property
    def point_arguments(self) -> dict[str, Any]:
        by_hand = {
            "added": lists.read_added(self.added),
            "removed": lists.read_removed(self.removed),
        }
        return self.values(("dataset", "points", "noise", "data_seed")) | by_hand

    @property
    def tables(self) -> dict[str, Array]:
        return _points(**self.point_arguments)

    @property
    def is_penalised(self) -> bool:
        return self.penalty != "none" and self.strength > 0

    @property
    def rows_per_epoch(self) -> int:
        return len(self.tables["training"])

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(self.rows_per_epoch / self.batch_size)

    @property
    def recorded_updates(self) -> list[int]:
        """The updates of an epoch, counted from 1, after which the weights are recorded."""
        updates = self.updates_per_epoch
        moments = min(updates, math.ceil(MOMENTS_WANTED / self.epochs))
        return [updates * moment // moments for moment in range(1, moments + 1)]

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.3, 0.03

    @property
    def loss_identity(self) -> object:
        return tuple(self.point_arguments.values())

    @property
    def model_factory(self) -> partial[nn.Sequential]:
        more = self.values(("activation", "init_scale", "seed"))
        return partial(
            make_model, inputs=len(self.feature_names), widths=self.hidden_widths, **more
        )

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, len(self.feature_names))

    def problem(self) -> BoundaryProblem:
        model = self.model_factory()
        data = {name: make_data(table, self.feature_names) for name, table in self.tables.items()}
        loss_fn = make_loss(model, self.penalty, self.strength)
        return BoundaryProblem(
            model, loss_fn, data, self.network, self.batch_size, self.recorded_updates
        )
