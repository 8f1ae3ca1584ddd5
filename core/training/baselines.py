"""What a network would score by always giving one answer: the commonest label, or the mean."""

import numpy as np
import torch
from torch import Tensor, nn

from core.steps import finish
from core.training.history import Array, Record
from core.training.network import NetworkProblem


def label_facts(problem: NetworkProblem, classes: int) -> Record:
    """`baseline_accuracy` is on the validation rows, or without any, on the training rows."""
    _, labels = problem.training
    _, judged = problem.validation or problem.training
    counts = labels.bincount(minlength=classes).double()
    facts = {
        "training_rows": len(labels),
        "judged_rows": len(judged),
        "baseline_accuracy": (judged == counts.argmax()).double().mean().item(),
        "baseline_training_accuracy": counts.max().item() / len(labels),
    }
    if problem.loss_fn is not nn.functional.cross_entropy:
        return facts
    return facts | _loss_facts(problem, (counts + 0.5).log(), unit=1)


def mean_facts(problem: NetworkProblem, unit: float) -> Record:
    """`unit` turns the losses that the model sees into those that are shown."""
    _, targets = problem.training
    _, judged = problem.validation or problem.training
    facts = _loss_facts(problem, targets.mean(dim=0), unit)
    return facts | {
        "training_rows": len(targets),
        "judged_rows": len(judged),
        "baseline_loss": ((judged - targets.mean()) ** 2).mean().item() * unit,
    }


def _loss_facts(problem: NetworkProblem, answer: Tensor, unit: float) -> Record:
    """Each validation row's own loss is kept, since their spread is the noise of the rows."""
    _, targets = problem.training
    facts: Record = {"baseline_training_loss": float(_row_losses(answer, targets).mean()) * unit}
    facts["weight_count"] = sum(weight.numel() for weight in problem.model.parameters())
    if problem.validation:
        inputs, targets = problem.validation
        outputs = finish(problem.predict(inputs))
        with np.errstate(all="ignore"):
            facts["row_losses"] = _row_losses(outputs, targets) * unit
            facts["baseline_row_losses"] = _row_losses(answer, targets) * unit
    return facts


def _row_losses(outputs: Tensor, targets: Tensor) -> Array:
    if targets.is_floating_point():
        return ((outputs - targets) ** 2).numpy().ravel()
    log_chances = torch.log_softmax(outputs, dim=-1).expand(len(targets), -1)
    return -log_chances[torch.arange(len(targets)), targets].double().numpy()
