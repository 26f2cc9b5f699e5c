"""Under quasi-complete separation of two classes, which coefficients are still finite.

Call the rows that no direction separates the overlap. As the likelihood nears its bound
the other rows cost nothing, so the scores of the overlap tend to those of its own fit.
A separating direction changes none of those scores: it lies in their null space. So a
coefficient that the null space leaves alone is finite, and the overlap's fit gives it.

Any other is +∞ if no separating direction lowers it, and −∞ if none raises it. If some
do each, it is undetermined: the bound can be neared with any value of it.
"""

import math
from functools import cache
from typing import Optional

from ...numerics.columns import (
    Columns,
    column_of,
    dense_rows,
    expanded,
    from_rows,
    row_lengths,
    take_columns,
    take_rows,
)
from ...numerics.matrices import transpose
from ...numerics.orthogonal import DEPENDENT
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, dot, multiply, norm, scale
from ...optimize.cone import way_out
from ..hyperplane import to_signs
from ..inference import FINITE, UNDETERMINED
from ..scaling import Scaling, rescale, unscale
from .basis import basis_of, projection
from .conditioning import Whitened, to_centred

UNSETTLED = "not finite"  # with the sign left unknown
CLEARLY_OUTSIDE = 1e-4  # the cosine with a direction that leads out of the cone
NEGLIGIBLE = 1e-7  # in a null vector, an entry below this share of the largest


def limits_of(
    matrix: Columns,
    labels: list[int],
    overlap: list[int],
    part: Columns,
    white: Whitened,
) -> Optional[tuple[list[str], list[int]]]:
    """What each entry of θ tends to, and the columns that are dependent anyway.

    `part` holds the rows of the overlap, and `white` the same whitened. The result is
    None if rounding leaves it in doubt.
    """
    null = null_space(part, white)
    scalings = with_constants_unscaled(white.scalings)
    apart = sorted(set(range(matrix.height)).difference(overlap))
    rows, signs = take_rows(matrix, apart), to_signs([labels[i] for i in apart])
    # Each null vector in raw units, and how it moves the separated rows' margins.
    directions, columns = [], []
    for theta in null.values():
        margins = multiply(signs, scores_of(rows, scalings, theta))
        size = norm(margins) or 1.0
        directions.append([t / size for t in in_raw_units(theta, scalings)])
        columns.append(column_of([margin / size for margin in margins]))
    moves = Columns(len(apart), columns)
    if not all(lengths := row_lengths(moves)):
        return None  # a row that was found to be separated cannot be moved
    # A null vector that adds nothing on the separated rows is null for the whole table.
    kept = basis_of(moves, [1.0 / (length * length) for length in lengths]).kept
    dependent = [j - 1 for k, j in enumerate(null) if k not in kept]
    distinct = dict.fromkeys(map(unit, dense_rows(take_columns(moves, kept))))
    cone = list(map(list, distinct))
    design, ways_out = design_of(from_rows(cone)), list[Vector]()

    @cache
    def limit(change: tuple[float, ...]) -> str:
        """A coefficient that is a positive sum of margins must rise as they all do."""
        for sign, name in (1.0, "+inf"), (-1.0, "-inf"):
            b = scale(sign, change)
            if all(dot(b, r) < CLEARLY_OUTSIDE for r in ways_out):  # else one is known
                r = way_out(design, cone, b)
                if not r:
                    return UNSETTLED if r is None else name
                ways_out.append(r)
        return UNDETERMINED

    changes = transpose([directions[k] for k in kept])  # of each entry of θ
    limits: list[str] = []
    for change in changes:
        if not any(change):
            limits.append(FINITE)
        else:  # once one is not settled, none will be reported
            limits.append(UNSETTLED if UNSETTLED in limits else limit(unit(change)))
    return limits, dependent


def null_space(matrix: Columns, white: Whitened) -> dict[int, Vector]:
    """For each dependent column, the θ that takes from it the columns that explain it.

    These θ are on the centred columns, except that a constant one is not scaled.
    """
    basis, width, vectors = white.basis, len(white.scalings) + 1, {}
    places = range(len(basis.kept))
    for j in sorted(set(range(width)).difference(basis.kept)):
        theta, scaling = [0.0] * width, white.scalings[j - 1]
        if scaling.spread < math.inf:  # a constant is 0 once it is centred
            x = list(rescale(expanded(matrix.entries[j - 1], matrix.height), scaling))
            shares, _ = projection(basis.design, places, basis.weights, basis.factor, x)
            theta = scale(-1.0, to_centred(white, shares))
        theta[j] = 1.0
        vectors[j] = theta[:1] + without_rounding(theta)[1:]
    return vectors


def with_constants_unscaled(scalings: list[Scaling]) -> list[Scaling]:
    return [s if s.spread < math.inf else Scaling(s.centre, 1.0) for s in scalings]


def without_rounding(null_vector: Vector) -> Vector:
    least = NEGLIGIBLE * max(map(abs, null_vector))
    return [entry if abs(entry) > least else 0.0 for entry in null_vector]


def scores_of(matrix: Columns, scalings: list[Scaling], theta: Vector) -> Vector:
    """The scores under a θ for the scaled columns, with 0 where their terms cancel."""
    terms = [[theta[0]] * matrix.height] + [
        scale(w, list(rescale(expanded(column, matrix.height), scaling)))
        for w, column, scaling in zip(theta[1:], matrix.entries, scalings)
        if w
    ]
    least = DEPENDENT * (len(terms) > 2)  # a constant column has no rounding error
    return [cancelled(row, least) for row in transpose(terms)]


def in_raw_units(theta: Vector, scalings: list[Scaling]) -> Vector:
    """`unscale`, with an intercept of exactly 0 where its terms cancel."""
    w = unscale(theta, scalings)[1:]
    shifts = [-s.centre * w_j for s, w_j in zip(scalings, w)]
    return [cancelled([theta[0], *shifts], DEPENDENT * (len(w) - w.count(0.0) > 1)), *w]


def cancelled(terms: Vector, least: float) -> float:
    """The sum, or 0 if it is tiny beside its terms, or is below `least`."""
    total = sum(terms)
    return total if abs(total) > max(DEPENDENT * norm(terms), least) else 0.0


def unit(v: Vector) -> tuple[float, ...]:
    length = norm(v)
    return tuple([x / length for x in v])
