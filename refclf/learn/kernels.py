"""Kernels: K(x, z) = φ(x)·φ(z), the dot product of two rows' features, found without forming the features.

    linear   x·z
    poly     (γ x·z + coef0)^degree
    rbf      exp(−γ‖x − z‖²)

A function is a kernel exactly when its Gram matrices are symmetric and positive semidefinite (Mercer).
"""

import math
from collections.abc import Sequence
from itertools import repeat
from typing import Callable, NamedTuple, Optional

from ..numerics.cholesky import Cholesky, cholesky, dependent_columns
from ..numerics.matrices import Matrix, add_diagonal
from ..numerics.vectors import Vector, argmax, dot, multiply
from .features import polynomial_features, polynomial_terms

NEGATIVE = 1e-9  # an eigenvalue further below 0 than this share of the largest entry is not rounding
EXPLAINED = 1e-12  # a row needs no feature of its own once all but this share of K(x, x) is explained


class Kernel(NamedTuple):
    name: str  # "linear", "poly", "rbf", or "function" for any other
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    function: Optional[Callable[[Vector, Vector], float]] = None


class Features(NamedTuple):
    rows: Matrix  # φ(x) for each row
    landmarks: list[int]  # the rows whose features span those of all the others
    factor: Cholesky  # of the landmarks' Gram matrix


def kernel_row(kernel: Kernel, x: Sequence[float], rows: Sequence[Sequence[float]]) -> Vector:
    """K(x, z) for each z in the rows.

    >>> kernel_row(Kernel("poly", degree=2), [1.0, 2.0], [[0.0, 0.0], [3.0, 1.0]])
    [1.0, 36.0]
    """
    gamma = kernel.gamma
    if kernel.function is not None:
        return [float(kernel.function(list(x), list(z))) for z in rows]
    if kernel.name == "rbf":
        return [math.exp(-gamma * distance * distance) for distance in map(math.dist, repeat(x), rows)]
    if kernel.name == "poly":
        return [(gamma * dot(x, z) + kernel.coef0) ** kernel.degree for z in rows]
    return [dot(x, z) for z in rows]


def gram_matrix(kernel: Kernel, rows: Sequence[Sequence[float]]) -> Matrix:
    """K(xᵢ, xⱼ) for every pair of rows."""
    return [kernel_row(kernel, x, rows) for x in rows]


def gram_diagonal(kernel: Kernel, rows: Matrix) -> Vector:
    """K(x, x) for every row: the squared length of its features."""
    return [kernel_row(kernel, x, [x])[0] for x in rows]


def default_gamma(rows: Matrix, weights: Vector) -> float:
    """1 / (columns × the variance of all the cells), which makes γ‖x − z‖² about 2 for a typical pair.

    >>> default_gamma([[0.0], [4.0]], [1.0, 1.0])
    0.25
    """
    total, width = sum(weights), len(rows[0])
    shares = [weight / total for weight in weights]
    mean = dot(shares, [sum(row) / width for row in rows])
    spread = dot(shares, [sum([(x - mean) * (x - mean) for x in row]) for row in rows])
    return 1.0 / spread if spread > 0.0 else 1.0


def is_indefinite(gram: Matrix) -> bool:
    """Whether a symmetric matrix has a negative eigenvalue: lifted a little, it still has no Cholesky factor.

    >>> is_indefinite([[1.0, 2.0], [2.0, 1.0]]), is_indefinite([[1.0, 1.0], [1.0, 1.0]])
    (True, False)
    """
    lift = NEGATIVE * (max([max(map(abs, row)) for row in gram]) or 1.0)
    return bool(dependent_columns(cholesky(add_diagonal(gram, [lift] * len(gram)))))


def polynomial_map(kernel: Kernel, x: Vector) -> Vector:
    """The polynomial kernel's φ(x), for coef0 ≥ 0: each product of columns, times the root of its coefficient
    when (γ x·z + coef0)^degree is multiplied out.

    >>> [round(f * f, 9) for f in polynomial_map(Kernel("poly", degree=2), [1.0, 1.0])]
    [1.0, 2.0, 2.0, 1.0, 2.0, 1.0]
    """
    terms = [[], *polynomial_terms(len(x), kernel.degree)]
    roots = []
    for term in terms:
        constants = kernel.degree - len(term)
        orderings = math.factorial(kernel.degree) / math.factorial(constants)
        for j in set(term):
            orderings /= math.factorial(term.count(j))
        roots.append(math.sqrt(orderings * kernel.gamma ** len(term) * kernel.coef0**constants))
    return multiply(roots, polynomial_features(x, terms))


def kernel_features(kernel: Kernel, rows: Matrix, max_features: int) -> Optional[Features]:
    """Features for these rows under any kernel: the rows of L in K = LLᵀ. None if they need too many.

    Each new column of L comes from the row that the columns so far explain worst, so a kernel that is nearly
    of low rank needs few columns.
    """
    diagonal = gram_diagonal(kernel, rows)
    unexplained = list(diagonal)
    features = Features([[] for _ in rows], [], Cholesky([], []))
    while True:
        i = argmax(
            [left if left > EXPLAINED * abs(whole) else 0.0 for left, whole in zip(unexplained, diagonal)]
        )
        if not unexplained[i] > EXPLAINED * abs(diagonal[i]):
            return features
        if len(features.landmarks) == max_features:
            return None
        left, pivot = list(features.rows[i]), math.sqrt(unexplained[i])
        for k, entry in enumerate(kernel_row(kernel, rows[i], rows)):
            feature = (entry - dot(features.rows[k], left)) / pivot
            features.rows[k].append(feature)
            unexplained[k] -= feature * feature
        unexplained[i] = 0.0
        features.landmarks.append(i)
        features.factor.below.append(left)
        features.factor.pivots.append(pivot)
