"""Kernel logistic regression: minimise Σ loss + (λ/2)‖w‖², with scores w·φ(x) + b.

Any part of w at right angles to every φ(xᵢ) changes no training score, and only adds
to the penalty. So it is enough to have features for the training rows, and those come
from factoring K = LLᵀ. The rest is ordinary logistic regression on the rows of L.
"""

from ..numerics.matrices import Matrix
from .hyperplane import from_theta, with_constant
from .kernels import Expansion, Kernel, expansion, kernel_features
from .logistic import make_problem, train_by_newton


def train(kernel: Kernel, rows: Matrix, labels: list[int], l2: float) -> Expansion:
    """Fit to the features, and write the answer in terms of the kernel alone.

    >>> from refclf.learn.kernels import score
    >>> fit = train(Kernel("rbf"), [[0.0], [1.0], [2.0]], [1, 0, 1], l2=0.1)
    >>> [score(fit, [x]) > 0.0 for x in (0.1, 0.9, 2.1)]
    [True, False, True]
    """
    features = kernel_features(kernel, rows)  # K = LLᵀ
    problem = make_problem(with_constant(features.rows), labels, l2=l2)
    return expansion(kernel, features, from_theta(train_by_newton(problem)))
