"""What an unpenalised fit says about its own uncertainty.

With many rows, the estimate is nearly normal about the true θ, with covariance H⁻¹. A
sharply curved cost pins θ down, and a flat one does not. None of this holds for a
penalised fit, which is biased on purpose.
"""

import math
from typing import Callable, NamedTuple, Optional

from ..numerics.cholesky import Cholesky, cholesky, lower_inverse
from ..numerics.distributions import chi_square_tail, critical_z, two_sided_p
from ..numerics.matrices import Matrix, transpose
from ..numerics.vectors import Vector, norm

LARGEST_EXPONENT = 709.0  # exp overflows a little above this

SOME_KIND = "complete or quasi-complete"  # separation whose kind was not worked out
# What a coefficient tends to as the likelihood nears its bound.
FINITE, UNDETERMINED = "finite", "undetermined"
LIMITS = (FINITE, "+inf", "-inf", UNDETERMINED)


class Wald(NamedTuple):
    z: float
    p_value: float
    low: float
    high: float


class Profile(NamedTuple):
    """The likelihood-ratio test that a coefficient is 0, and the interval it gives."""

    statistic: float
    p_value: float
    low: float  # −∞ or +∞, if the likelihood never falls far enough on that side
    high: float


class Goodness(NamedTuple):
    deviance: float  # −2ℓ
    null_deviance: float  # the same, for the model with intercepts alone
    aic: float  # the deviance, plus 2 for each unknown
    pseudo_r2: float  # McFadden's: the share of the null deviance that is removed
    # The fall in deviance, χ² if the columns are of no use. Clustered rows have none.
    likelihood_ratio: Optional[float]
    freedom: int  # its degrees of freedom
    p_value: Optional[float]


class Separation(NamedTuple):
    """Whether the estimate exists at all (Albert and Anderson, 1984).

    If a hyperplane has no row on the wrong side, and some off it, then stretching θ
    always raises the likelihood. That is complete separation if no row lies on the
    hyperplane, and otherwise quasi-complete.
    """

    kind: str  # "none", "quasi-complete", "complete" or SOME_KIND
    columns: list[int]  # the columns that cause it
    rows: list[int]  # the rows for which some wrong class can be ruled out


def standard_errors(hessian: Matrix) -> Vector:
    """The roots of the diagonal of H⁻¹.

    >>> standard_errors([[4.0, 0.0], [0.0, 100.0]])
    [0.5, 0.1]
    """
    return errors_from_factor(cholesky(hessian), list)


def errors_from_factor(factor: Cholesky, convert: Callable[[Vector], Vector]) -> Vector:
    """The same from the Cholesky factor of H, in the units that `convert` gives."""
    return [norm(row) for row in covariance_root(factor, convert)]


def covariance_root(factor: Cholesky, convert: Callable[[Vector], Vector]) -> Matrix:
    """With H = LLᵀ, H⁻¹ = RRᵀ for R = L⁻ᵀ. The errors are the lengths of R's rows.

    `convert` is a linear map from θ to the units in which the errors are wanted.
    """
    columns = map(convert, lower_inverse(factor))  # the columns of L⁻ᵀ
    return transpose(list(columns))


def wald(estimate: float, std_error: float, level: float = 0.95) -> Wald:
    """The test that a coefficient is 0, and its confidence interval.

    >>> [round(x, 3) for x in wald(1.0, 0.5)]
    [2.0, 0.046, 0.02, 1.98]
    """
    z, half_width = estimate / std_error, critical_z(level) * std_error
    return Wald(z, two_sided_p(z), estimate - half_width, estimate + half_width)


def odds_ratio(coefficient: float) -> float:
    """exp(θⱼ): the factor by which one more unit of the column multiplies the odds."""
    return math.exp(coefficient) if coefficient <= LARGEST_EXPONENT else math.inf


def class_totals(labels: list[int], weights: Vector) -> Vector:
    """The total weight of each class."""
    totals = [0.0] * (max(labels) + 1)
    for label, weight in zip(labels, weights):
        totals[label] += weight
    return totals


def goodness(log_likelihood: float, unknowns: int, totals: Vector) -> Goodness:
    """Compare a fit with the null model, which gives every row the classes' shares."""
    log_total = math.log(sum(totals))
    null = -2.0 * sum([n * (math.log(n) - log_total) for n in totals])  # Σ n log(n / N)
    deviance = -2.0 * log_likelihood
    fall, freedom = null - deviance, unknowns - (len(totals) - 1)
    p_value = chi_square_tail(fall, freedom) if freedom else 1.0
    aic = deviance + 2 * unknowns
    return Goodness(deviance, null, aic, fall / null, fall, freedom, p_value)
