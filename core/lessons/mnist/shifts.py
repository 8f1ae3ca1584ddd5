"""How networks read digits that are moved sideways."""

import torch
from torch import Tensor

from core.lessons.mnist.model import move
from core.steps import Steps
from core.training.network import NetworkProblem

IMAGES_MOVED = 1000


def moved_right(images: Tensor, pixels: int) -> Tensor:
    return move(images, torch.tensor(0), torch.tensor(pixels), most=abs(pixels))


def accuracy_when_moved(problem: NetworkProblem, pixels: int) -> Steps[float]:
    """On the first validation images. A negative number of pixels moves them left."""
    assert problem.validation
    images, labels = (part[:IMAGES_MOVED] for part in problem.validation)
    scores = yield from problem.score_in_steps((moved_right(images, pixels), labels))
    return float(scores["accuracy"])
