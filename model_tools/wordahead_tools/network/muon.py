"""The Muon optimizer (Jordan et al., 2024), in a precision of the caller's choice.

PyTorch's own always works in bfloat16, which takes fifty times as long on a processor without it.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

_MOMENTUM = 0.95
_ITERATIONS = 5
# Of x, x³ and x⁵, in a polynomial that takes singular values towards 1.
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315


class Muon:
    def __init__(self, matrices: Sequence[Tensor], precision: torch.dtype) -> None:
        self._matrices, self._precision = matrices, precision
        self.momenta = [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        """Uses the matrices' gradients up. `decay` is the share that each weight loses."""
        for matrix, momentum in zip(self._matrices, self.momenta, strict=True):
            assert matrix.grad is not None, "it took part in the loss"
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            ahead = matrix.grad.lerp_(momentum, _MOMENTUM).to(self._precision)
            outputs, inputs = matrix.shape
            size = rate * max(1, outputs / inputs) ** 0.5
            matrix.mul_(1 - decay).sub_(_nearly_orthogonal(ahead), alpha=size)
            matrix.grad = None


def _nearly_orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _nearly_orthogonal(matrix.T).T  # Its square is the smaller one.
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        higher_terms = square.addmm(square, square, beta=_CUBIC, alpha=_QUINTIC)
        matrix = matrix.addmm(higher_terms, matrix, beta=_LINEAR)
    return matrix
