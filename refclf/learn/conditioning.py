"""Solve in well-behaved coordinates, and map the answer back.

A column of Unix times is nearly a multiple of the constant column, and a solver given it raw will stop
early or fail. Changing the coordinates of θ changes neither the objective nor its optimum, only the rounding
on the way there. This is not `scaling`, which does change a penalised problem.
"""

import math
from typing import NamedTuple

from ..numerics.cholesky import Cholesky, log_determinant, solve_lower, solve_upper
from ..numerics.matrices import BLOCK, Matrix, transpose
from ..numerics.orthogonal import orthonormalize, weighted_factor
from ..numerics.vectors import Vector, norm, scale
from .scaling import Scaling, rescale, unscale

SAMPLE = 1000  # rows enough for a rough median
FAR = 10.0  # a value this many typical deviations out is an outlier, and must not set the scale
VERY_FAR = 1000.0
SAME = 1e-13  # values that agree to this share differ only by rounding


class Centred(NamedTuple):
    rows: Matrix  # centred and scaled, with a leading 1
    scalings: list[Scaling]
    penalties: Vector  # the same penalty in the new coordinates, with a leading 0 for the intercept


class Whitened(NamedTuple):
    rows: Matrix  # with uncorrelated columns, the dependent ones left out
    kept: list[int]  # the positions in θ that remain
    factor: Cholesky
    scalings: list[Scaling]


def centre(rows: Matrix, penalties: Vector, total_weight: float) -> Centred:
    """Centre and scale each column. If w = v / spread, the penalty λw² becomes (λ / spread²) v²."""
    sample = transpose(rows[:: math.ceil(len(rows) / SAMPLE)])
    scalings = []
    for column, penalty in zip(sample, penalties):
        middle, spread = rough_scaling(column)
        # A column so small that the penalty outweighs it takes its scale from the penalty.
        scalings.append(Scaling(middle, math.hypot(spread, math.sqrt(penalty) / math.sqrt(total_weight))))
    scalings = [s if s.spread else fallback_scaling(rows, j, s.centre) for j, s in enumerate(scalings)]
    penalties = [0.0] + [p / s.spread / s.spread for p, s in zip(penalties, scalings)]
    return Centred(scaled_rows(rows, scalings), scalings, penalties)


def scaled_rows(rows: Matrix, scalings: list[Scaling]) -> Matrix:
    """The rows with each column rescaled, and a leading 1."""
    centred: Matrix = []
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        centred += transpose([[1.0] * len(block), *map(rescale, zip(*block), scalings)])
    return centred


def rough_scaling(column: Vector) -> Scaling:
    """The median, and the root mean square distance from it, unless outliers have inflated that."""
    middle = sorted(column)[len(column) // 2]
    distances = sorted([abs(x - middle) for x in column if abs(x - middle) > SAME * abs(middle)])
    if not distances:
        return Scaling(middle, 0.0)
    typical = distances[(len(distances) - 1) // 2]
    return Scaling(middle, min(norm(distances) / math.sqrt(len(column)), FAR * typical))


def fallback_scaling(rows: Matrix, j: int, middle: float) -> Scaling:
    """Column j is constant in the sample, so read all of it. An infinite spread zeroes a constant."""
    return Scaling(middle, rough_scaling([row[j] for row in rows]).spread or math.inf)


def far_values(column: Vector) -> set[float]:
    """The values that lie very far from the rest. Each counts once, since a code for gaps may be common."""
    middle, spread = rough_scaling(list(set(column)))
    return {x for x in column if abs(x - middle) > VERY_FAR * spread > 0.0}


def whiten(rows: Matrix) -> Whitened:
    """Centre the columns, then make them uncorrelated. This suits an objective with no penalty."""
    centred = centre(rows, [0.0] * len(rows[0]), 1.0)
    white, scalings = decorrelate(centred.rows, centred.scalings), list(centred.scalings)
    if len(white.kept) > len(scalings):
        return white
    # Two columns that often hold the same far value take their scale from it, and then look alike.
    for j, column in enumerate(transpose(rows)):
        if far := far_values(column):
            scalings[j] = rough_scaling([x for x in column if x not in far])
    other = white if scalings == white.scalings else decorrelate(scaled_rows(rows, scalings), scalings)
    return other if len(other.kept) > len(white.kept) else white


def decorrelate(centred: Matrix, scalings: list[Scaling]) -> Whitened:
    """Downweight outliers, or they alone would decide which columns count as correlated."""
    sizes = [math.sqrt(len(centred)) * max(1.0, norm(row) / FAR) for row in centred]
    basis = orthonormalize([scale(1.0 / size, row) for row, size in zip(centred, sizes)])
    white = [scale(size, row) for row, size in zip(basis.rows, sizes)]
    return Whitened(white, basis.kept, basis.factor, scalings)


def rewhiten(rows: Matrix, white: Whitened, weights: Vector) -> Whitened:
    """Make the same columns uncorrelated under these row weights."""
    centred = [[row[j] for j in white.kept] for row in scaled_rows(rows, white.scalings)]
    factor = weighted_factor(centred, weights)
    return Whitened([solve_lower(factor, row) for row in centred], white.kept, factor, white.scalings)


def column_lengths(white: Whitened) -> Vector:
    """The lengths of the kept columns, before they were whitened."""
    return [norm([*left, pivot]) for left, pivot in zip(*white.factor)]


def to_centred(white: Whitened, theta: Vector) -> Vector:
    """Weights on the whitened columns as weights on the centred ones. A dependent column gets 0."""
    result = [0.0] * (len(white.scalings) + 1)
    for j, weight in zip(white.kept, solve_upper(white.factor, theta)):
        result[j] = weight
    return result


def to_raw(white: Whitened, theta: Vector) -> Vector:
    """Weights on the whitened columns as an intercept and weights on the columns as they were given."""
    return unscale(to_centred(white, theta), white.scalings)


def log_volume(white: Whitened) -> float:
    """log det XᵀWX on the raw columns, minus the same on the whitened ones. It is the same for every W."""
    spreads = [white.scalings[j - 1].spread for j in white.kept[1:]]
    return log_determinant(white.factor) + 2.0 * sum([math.log(spread) for spread in spreads])
