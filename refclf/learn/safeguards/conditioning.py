"""Solve in well-conditioned coordinates, and map the answer back.

A column of Unix times is nearly a multiple of the constant column, and a solver given
it raw will stop early or fail. Changing the coordinates of θ changes neither the
objective nor its optimum, only the rounding on the way there. In that it differs from
`scaling`, which does change a penalised problem.
"""

import math
from typing import NamedTuple

from ...numerics.cholesky import Cholesky, log_determinant, solve_lower, solve_upper
from ...numerics.design import BLOCK
from ...numerics.matrices import Matrix, transpose
from ...numerics.orthogonal import orthonormalize, weighted_factor
from ...numerics.vectors import Vector, dot, norm, scale
from ..scaling import UNSCALED, Scaling, rescale, unscale

SAMPLE_ROWS = 1000  # enough for a rough median
OUTLIER = 10.0  # typical deviations, past which a value must not set the scale
EXTREME_OUTLIER = 1000.0  # the same, for a value that is probably a mistake or a code
ROUNDING = 1e-13  # values that agree to this share count as equal


class Centred(NamedTuple):
    rows: Matrix  # centred and scaled, with a leading 1
    scalings: list[Scaling]
    penalties: Vector  # the same penalty in these coordinates, with a leading 0


class Whitened(NamedTuple):
    rows: Matrix  # with uncorrelated columns, the dependent ones left out
    kept: list[int]  # the positions in θ that remain
    factor: Cholesky
    scalings: list[Scaling]


def centre(rows: Matrix, penalties: Vector, total_weight: float) -> Centred:
    """Centre and scale each column. If w = v / spread, λw² is (λ / spread²) v²."""
    sample, scalings = transpose(rows[:: math.ceil(len(rows) / SAMPLE_ROWS)]), []
    for j, (column, penalty) in enumerate(zip(sample, penalties)):
        middle, spread = robust_scaling(column)
        # A column so small that the penalty outweighs it takes its scale from that.
        spread = math.hypot(spread, math.sqrt(penalty) / math.sqrt(total_weight))
        # If the sample is constant, read every row. A spread of ∞ zeroes a constant.
        spread = spread or robust_scaling([row[j] for row in rows]).spread or math.inf
        is_standard = abs(middle) < 0.25 and 0.8 < spread < 1.25  # then save the work
        scalings.append(UNSCALED if is_standard else Scaling(middle, spread))
    penalties = [p / s.spread / s.spread for p, s in zip(penalties, scalings)]
    return Centred(scaled_rows(rows, scalings), scalings, [0.0, *penalties])


def scaled_rows(rows: Matrix, scalings: list[Scaling]) -> Matrix:
    """The rows with each column rescaled, and a leading 1."""
    result: Matrix = []
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        columns = map(rescale, zip(*block), scalings)
        result += map(list, zip([1.0] * len(block), *columns))
    return result


def scaled_theta(theta: Vector, scalings: list[Scaling]) -> Vector:
    """The θ that gives the same scores on the scaled rows. It inverts `unscale`."""
    intercept = theta[0] + dot(theta[1:], [s.centre for s in scalings])
    pairs = zip(theta[1:], scalings)
    return [intercept] + [
        w * s.spread if s.spread < math.inf else 0.0 for w, s in pairs
    ]


def robust_scaling(column: Vector) -> Scaling:
    """The median, and the root mean square distance from it, capped for outliers."""
    middle = sorted(column)[len(column) // 2]
    noise = ROUNDING * abs(middle)
    distances = sorted([abs(x - middle) for x in column if abs(x - middle) > noise])
    if not distances:
        return Scaling(middle, 0.0)
    typical = distances[(len(distances) - 1) // 2]
    spread = norm(distances) / math.sqrt(len(column))
    return Scaling(middle, min(spread, OUTLIER * typical))


def far_values(column: Vector) -> set[float]:
    """The extreme outliers. Each counts once, since a code for gaps may be common."""
    middle, spread = robust_scaling(list(set(column)))
    return {x for x in column if abs(x - middle) > EXTREME_OUTLIER * spread > 0.0}


def whiten(rows: Matrix) -> Whitened:
    """Centre the columns, then make them uncorrelated, for a fit with no penalty."""
    centred = centre(rows, [0.0] * len(rows[0]), 1.0)
    white = decorrelate(centred.rows, centred.scalings)
    if len(white.kept) > len(white.scalings):
        return white
    # Two columns that often hold the same outlier take their scale from it, and then
    # look dependent. So scale them without it, and see whether more columns survive.
    scalings = list(centred.scalings)
    for j, column in enumerate(transpose(rows)):
        if far := far_values(column):
            scalings[j] = robust_scaling([x for x in column if x not in far])
    if scalings == white.scalings:
        return white
    other = decorrelate(scaled_rows(rows, scalings), scalings)
    return other if len(other.kept) > len(white.kept) else white


def decorrelate(centred: Matrix, scalings: list[Scaling]) -> Whitened:
    """Downweight outliers, so that they do not decide which columns look correlated."""
    sizes = [math.sqrt(len(centred)) * max(1.0, norm(x) / OUTLIER) for x in centred]
    basis = orthonormalize([scale(1.0 / size, x) for x, size in zip(centred, sizes)])
    white = [scale(size, x) for x, size in zip(basis.rows, sizes)]
    return Whitened(white, basis.kept, basis.factor, scalings)


def rewhiten(rows: Matrix, white: Whitened, weights: Vector) -> Whitened:
    """Make the same columns uncorrelated under these row weights."""
    centred = [[x[j] for j in white.kept] for x in scaled_rows(rows, white.scalings)]
    factor = weighted_factor(centred, weights)
    return white._replace(rows=[solve_lower(factor, x) for x in centred], factor=factor)


def has_extreme_outlier(white: Whitened) -> bool:
    return max(map(norm, white.rows)) > EXTREME_OUTLIER


def column_lengths(white: Whitened) -> Vector:
    """The lengths of the kept columns, before they were whitened."""
    return [norm([*left, pivot]) for left, pivot in zip(*white.factor)]


def to_centred(white: Whitened, theta: Vector) -> Vector:
    """From θ on the whitened columns to θ on the centred. A dependent column gets 0."""
    found = dict(zip(white.kept, solve_upper(white.factor, theta)))
    return [found.get(j, 0.0) for j in range(len(white.scalings) + 1)]


def to_raw(white: Whitened, theta: Vector) -> Vector:
    """From θ on the whitened columns to θ on the columns as they were given."""
    return unscale(to_centred(white, theta), white.scalings)


def log_volume(white: Whitened) -> float:
    """log det XᵀWX on the raw columns, minus that on the whitened ones, for any W."""
    spreads = [white.scalings[j - 1].spread for j in white.kept[1:]]
    return log_determinant(white.factor) + 2.0 * sum(map(math.log, spreads))
