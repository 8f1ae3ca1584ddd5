"""Predict a day's sales from its temperature and humidity."""

import torch
from torch import Tensor, nn

WEATHER = [[22.5, 72], [31.4, 45], [19.8, 85], [27.6, 63]]
SALES = [95, 210, 70, 155]
TEST_WEATHER, TEST_SALES = [28.1, 58], 165


def make_data() -> dict[str, tuple[Tensor, Tensor]]:
    parts = {"training": (WEATHER, SALES), "test": ([TEST_WEATHER], [TEST_SALES])}
    # Targets are a column, like the predictions: a flat row would broadcast against them.
    return {
        name: (
            torch.tensor(weather, dtype=torch.float64),
            torch.tensor(sales, dtype=torch.float64).unsqueeze(1),
        )
        for name, (weather, sales) in parts.items()
    }


def order_rows(order: str) -> Tensor:
    """The rows in the order in which one epoch visits them."""
    if order == "shuffled":
        return torch.randperm(len(SALES))
    rows = torch.arange(len(SALES))
    return rows.flip(0) if order == "reversed" else rows


def make_model(seed: int) -> nn.Linear:
    model = nn.Linear(2, 1, dtype=torch.float64)
    nn.init.constant_(model.weight, 0.5)
    nn.init.zeros_(model.bias)
    torch.manual_seed(seed)  # the start is fixed, so the seed decides only the shuffling
    return model


loss_fn = nn.functional.mse_loss
