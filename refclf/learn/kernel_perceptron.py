"""The kernel perceptron. From θ = 0 the perceptron only ever adds rows, so θ = Σ βᵢφ(xᵢ), and

    score(x) = Σ βᵢ K(xᵢ, x).

A mistake on row i adds η y to βᵢ. With K = x·z + 1 this is the ordinary perceptron.
"""

from collections.abc import Sequence
from typing import Callable

from ..numerics.vectors import Vector, add_scaled
from .epochs import Learner
from .hyperplane import to_signs


def kernel_learner(
    gram_row: Callable[[int], Sequence[float]], labels: list[int], weights: Vector, rate: float
) -> Learner:
    """Its θ is every row's score, then every row's β. So a row that is right costs no kernel call."""
    signs, count = to_signs(labels), len(labels)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if not signs[i] * theta[i] > 0.0]

    def update(theta: Vector, i: int) -> Vector:
        change = rate * weights[i] * signs[i]
        beta = theta[count:]
        beta[i] += change
        return add_scaled(theta[:count], change, gram_row(i)) + beta

    return Learner(mistakes, update, weights)
