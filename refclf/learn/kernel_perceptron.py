"""The kernel perceptron. From θ = 0 the perceptron only ever adds rows, so

    θ = Σ βᵢφ(xᵢ),    and    score(x) = θ·φ(x) = Σ βᵢ K(xᵢ, x).

A mistake on row i adds η y to βᵢ. With K = x·z + 1 this is the ordinary perceptron.
"""

from collections.abc import Sequence
from typing import Callable

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, add_scaled
from .epochs import Learner
from .hyperplane import to_signs
from .kernels import Kernel, kernel_row


def update(
    beta: Vector, scores: Vector, i: int, change: float, gram_row: Sequence[float]
) -> tuple[Vector, Vector]:
    """Add to βᵢ. Keeping every score up to date spares the kernel on correct rows."""
    beta = [*beta[:i], beta[i] + change, *beta[i + 1 :]]  # βᵢ ← βᵢ + η y
    return beta, add_scaled(scores, change, gram_row)  # zⱼ ← zⱼ + η y K(xᵢ, xⱼ)


def train(kernel: Kernel, rows: Matrix, signs: Vector, max_epochs: int) -> Vector:
    """The β after a pass with no mistake, or the last. No line separates these rows:

    >>> train(Kernel("rbf"), [[0.0], [1.0], [2.0]], [1.0, -1.0, 1.0], max_epochs=10)
    [1.0, -1.0, 1.0]
    """
    beta, scores = [0.0] * len(rows), [0.0] * len(rows)
    for _ in range(max_epochs):
        before = beta
        for i, (x, y) in enumerate(zip(rows, signs)):
            if y * scores[i] <= 0.0:  # a mistake
                beta, scores = update(beta, scores, i, y, kernel_row(kernel, x, rows))
        if beta is before:
            break
    return beta


def kernel_learner(
    gram_row: Callable[[int], Sequence[float]],
    labels: list[int],
    weights: Vector,
    rate: float,
) -> Learner:
    """`update` in the form that `epochs` takes. Its θ is the scores, followed by β."""
    signs, count = to_signs(labels), len(labels)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if not signs[i] * theta[i] > 0.0]

    def learn(theta: Vector, i: int) -> Vector:
        change = rate * weights[i] * signs[i]
        beta, scores = update(theta[count:], theta[:count], i, change, gram_row(i))
        return scores + beta

    return Learner(mistakes, learn, weights)
