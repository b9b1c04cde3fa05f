"""The Muon optimiser at full width. PyTorch's own works in bfloat16, which most processors do thirty times slower."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95


def _orthogonal(matrix: Tensor) -> Tensor:
    """Nearly the same directions, all about equally long: four rounds of the Newton-Schulz iteration."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if is_tall else matrix) / matrix.norm().clamp(1e-7)
    for _ in range(4):
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x.T if is_tall else x


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            change = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(change, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)  # As large as AdamW's step.
