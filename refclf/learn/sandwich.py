"""Standard errors for rows that come in clusters, such as the visits of one patient.

The estimate is about one Newton step from the true θ: it is off by H⁻¹∇J. The gradient
is a sum over the rows. If they are independent, its covariance is H, and that of the
estimate is H⁻¹HH⁻¹ = H⁻¹. If only the clusters are, let sᵍ be the gradient of the rows
of cluster g, and take the covariance from how those vary:

    B = G/(G − 1) × (n − 1)/(n − k) × Σ sᵍsᵍᵀ          covariance = H⁻¹BH⁻¹

There are G clusters, n rows and k unknowns. This sandwich of B between two slices of
H⁻¹ needs many clusters. The two fractions make up a little for having few.
"""

from ..numerics.cholesky import Cholesky, solve
from ..numerics.columns import Columns, Entries, column_at
from ..numerics.matrices import Matrix, transpose
from ..numerics.sparse import design_of
from ..numerics.vectors import Vector, gather, multiply
from .logistic import Problem
from .softmax import errors_of, probabilities


def cluster_gradients(
    theta: Vector, problem: Problem, matrix: Columns, clusters: list[int]
) -> Columns:
    """sᵍ = Σ c (pₖ − [y = k]) x over the rows of cluster g, as row g of a matrix.

    `matrix` holds the cells of the problem's design. Clusters count from 0.
    """
    by_row = map(errors_of, probabilities(theta, problem), problem.labels)
    count, columns = max(clusters) + 1, []
    for errors in transpose(list(by_row))[1:]:  # of each class but the reference
        weighted = multiply(problem.weights, errors)
        for rows, x in matrix.entries:
            pick = gather(rows)
            terms = Entries(pick(clusters), multiply(pick(weighted), x))
            columns.append(summed(terms, count))
    return Columns(count, columns)


def summed(terms: Entries, height: int) -> Entries:
    """The column that adds up the terms that fall in the same row."""
    totals = dict.fromkeys(sorted(set(terms.rows)), 0.0)
    for row, term in zip(*terms):
        totals[row] += term
    return column_at(list(totals), list(totals.values()), height)


def meat(gradients: Columns, total_weight: float) -> Matrix:
    """B, the middle of the sandwich. It needs G > 1 and n > k."""
    g, n, k = gradients.height, total_weight, len(gradients.entries)
    correction = g / (g - 1) * (n - 1) / (n - k)
    return design_of(gradients).weighted_outer_sum([correction] * g)


def sandwich_root(hessian: Cholesky, middle: Cholesky) -> Matrix:
    """With B = MMᵀ, the covariance is RRᵀ for R = H⁻¹M. These are the columns of R.

    >>> from refclf.numerics.cholesky import cholesky
    >>> sandwich_root(cholesky([[4.0]]), cholesky([[9.0]]))  # √(9 / 4²)
    [[0.75]]
    """
    size = len(middle.pivots)
    rows = [
        [*left, pivot] + [0.0] * (size - len(left) - 1) for left, pivot in zip(*middle)
    ]
    return [solve(hessian, column) for column in transpose(rows) if any(column)]
