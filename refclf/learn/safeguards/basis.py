"""Find the independent columns of a matrix, and keep its sparse columns sparse.

Gram–Schmidt would fill in every zero. Most columns do not need it: the Cholesky factor
of XᵀWX shows that they are far from the span of the earlier ones. Each of the others is
replaced by its residual, which is found from X itself, with twice as many digits.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...numerics.cholesky import Cholesky, solve, solve_lower
from ...numerics.columns import Columns, Entries, column_of, expanded, row_keys
from ...numerics.design import Design
from ...numerics.orthogonal import DEPENDENT
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, add, dot, multiply, norm, scale, subtract

NEARLY_DEPENDENT = 1e-3  # the share of a squared length that is left unexplained
EXPLAINED = 1e-13  # a residual below this share of its column is all rounding


class Basis(NamedTuple):
    """The kept columns of X are ZLᵀ, where L is lower triangular."""

    matrix: Columns  # Z
    design: Design  # Z too
    kept: list[int]  # the columns that are not combinations of earlier ones
    lengths: Vector  # of those columns
    mixing: Cholesky  # L; a column that was not replaced has an empty row, and a 1
    weights: Vector  # W, under which lengths and angles are measured
    factor: Cholesky  # of ZᵀWZ


def basis_of(matrix: Columns, weights: Vector, tolerance: float = DEPENDENT) -> Basis:
    """A column is left out if its residual is no more than this share of its length."""
    height, columns = matrix.height, list[Entries]()
    kept, lengths = list[int](), Vector()
    mixing, factor = Cholesky([], []), Cholesky([], [])
    roots = list(map(math.sqrt, weights))
    # The rank is at most the number of distinct rows, so take no more at a time.
    room = height
    if len(matrix.entries) > height:
        room = len(set(row_keys(matrix)))
    for start in range(0, len(matrix.entries), room):
        batch = columns + matrix.entries[start : start + room]
        design, places = design_of(Columns(height, batch)), list(range(len(columns)))
        gram = design.weighted_outer_sum(weights)
        for j, place in enumerate(range(len(columns), len(batch)), start):
            length, shares, pivot = math.sqrt(gram[place][place]), Vector(), 1.0
            if length == 0.0 or len(kept) == room:
                continue
            left = solve_lower(factor, [gram[place][k] for k in places])
            if dot(left, left) > (1.0 - NEARLY_DEPENDENT) * gram[place][place]:
                values = expanded(batch[place], height)
                shares, rest = projection(design, places, weights, factor, values)
                pivot = norm(multiply(roots, rest))
                if pivot <= tolerance * length:
                    continue
                rest = scale(1.0 / pivot, rest)
                batch[place] = column_of(rest)
                design = design_of(Columns(height, batch))
                gram[place] = design.weighted_sum(multiply(weights, rest))
                for row, entry in zip(gram, gram[place]):
                    row[place] = entry
                left = solve_lower(factor, [gram[place][k] for k in places])
            factor.below.append(left)
            unexplained = gram[place][place] - dot(left, left)
            factor.pivots.append(math.sqrt(max(unexplained, 0.0)))
            mixing.below.append(shares)
            mixing.pivots.append(pivot)
            places.append(place)
            columns.append(batch[place])
            kept.append(j)
            lengths.append(length)
        if len(kept) == room:
            break
    if design.width > len(kept):
        design = design_of(Columns(height, columns))
    return Basis(
        Columns(height, columns), design, kept, lengths, mixing, weights, factor
    )


def projection(
    design: Design,
    places: Sequence[int],
    weights: Vector,
    factor: Cholesky,
    values: Sequence[float],
) -> tuple[Vector, Vector]:
    """The least-squares coefficients on the columns at these places, and the residual.

    When most of the values cancel, rounding leaves a trace. A second pass removes it.
    """
    shares, rest = [0.0] * len(places), list(values)
    for _ in range(2):
        products = design.weighted_sum(multiply(weights, rest))
        more = solve(factor, [products[k] for k in places])
        found = dict(zip(places, more))
        explained = design.times([found.get(k, 0.0) for k in range(design.width)])
        shares, rest = add(shares, more), subtract(rest, explained)
        if norm(rest) < EXPLAINED * norm(values):
            break
    return shares, rest


def coordinates(basis: Basis, values: Sequence[float]) -> Vector:
    """The θ for which Zθ is nearest to these values."""
    products = basis.design.weighted_sum(multiply(basis.weights, values))
    return solve(basis.factor, products)
