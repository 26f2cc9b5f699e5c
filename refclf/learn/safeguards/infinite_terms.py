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
from ...numerics.sparse import design_of, sparse
from ...numerics.vectors import Vector, add, multiply, norm, scale
from ...optimize.cone import is_in_cone
from ...optimize.minimize import METHODS, Watch
from ..inference import FINITE, UNDETERMINED, class_totals, goodness
from ..logistic import Problem
from ..scaling import Scaling, rescale, unscale
from .basis import basis_of, projection
from .conditioning import Whitened, centre, scaled_columns, scaled_theta, to_centred
from .quick_newton import solve_problem
from .standard_errors import Estimate

NEGLIGIBLE = 1e-7  # in a null vector, an entry below this share of the largest


def limits_of(
    matrix: Columns, labels: list[int], overlap: list[int], white: Whitened
) -> Optional[tuple[list[str], list[int]]]:
    """What each entry of θ tends to, and the columns that are dependent anyway.

    `white` is the overlap, whitened. None if rounding leaves the answer in doubt.
    """
    apart = sorted(set(range(matrix.height)).difference(overlap))
    scalings = [
        s if s.spread < math.inf else Scaling(s.centre, 1.0) for s in white.scalings
    ]
    null = null_space(matrix, overlap, white)
    rows, signs = take_rows(matrix, apart), [2.0 * labels[i] - 1.0 for i in apart]
    changes = [multiply(signs, scores_of(rows, scalings, d)) for d in null.values()]
    sizes = [norm(margins) or 1.0 for margins in changes]
    scaled = [[m / size for m in margins] for margins, size in zip(changes, sizes)]
    reduced = Columns(len(apart), list(map(column_of, scaled)))
    if not all(lengths := row_lengths(reduced)):
        return None
    # A null vector that adds nothing on the separated rows is null for the whole table.
    kept = basis_of(reduced, [1.0 / (length * length) for length in lengths]).kept
    margins = dense_rows(take_columns(reduced, kept))
    cone = list(map(list, dict.fromkeys(map(unit, margins))))
    design, vectors = design_of(from_rows(cone)), list(null.values())
    directions = [
        scale(1.0 / sizes[k], in_raw_units(vectors[k], scalings)) for k in kept
    ]

    @cache
    def limit(entries: tuple[float, ...]) -> str:
        if is_in_cone(design, cone, list(entries)):
            return "+inf"
        return (
            "-inf" if is_in_cone(design, cone, scale(-1.0, entries)) else UNDETERMINED
        )

    limits = [limit(unit(row)) if any(row) else FINITE for row in transpose(directions)]
    return limits, [j - 1 for k, j in enumerate(null) if k not in kept]


def null_space(
    matrix: Columns, overlap: list[int], white: Whitened
) -> dict[int, Vector]:
    """For each column that is dependent in the overlap, itself less its projection."""
    basis, width, vectors = white.basis, len(white.scalings) + 1, {}
    for j in sorted(set(range(width)).difference(basis.kept)):
        theta = [0.0] * width
        if white.scalings[j - 1].spread < math.inf:  # else it is a constant
            (column,) = take_rows(take_columns(matrix, [j - 1]), overlap).entries
            values = list(
                rescale(expanded(column, len(overlap)), white.scalings[j - 1])
            )
            places = range(len(basis.kept))
            shares, _ = projection(
                basis.design, places, basis.weights, basis.factor, values
            )
            theta = scale(-1.0, to_centred(white, shares))
        theta[j] = 1.0
        least = NEGLIGIBLE * max(map(abs, theta))
        vectors[j] = theta[:1] + [w if abs(w) > least else 0.0 for w in theta[1:]]
    return vectors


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


def with_finite_values(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    overlap: Estimate,
    limits: list[str],
    penalties: Vector,
    watch: Watch = None,
) -> Estimate:
    """Hold the finite estimates fixed, and fit the rest of θ under a penalty."""
    is_free = [limit != FINITE for limit in limits]
    theta = [0.0 if free else t for t, free in zip(overlap.thetas[0], is_free)]
    offsets = add([theta[0]] * matrix.height, sparse(matrix).times(theta[1:]))
    free = [j for j in range(len(penalties)) if is_free[j + 1]]
    columns, penalties = take_columns(matrix, free), [penalties[j] for j in free]
    scalings = centre(columns, penalties, sum(weights)).scalings
    first = 0 if is_free[0] else 1
    if first:  # to centre a column would move the intercept
        scalings = [Scaling(0.0, math.hypot(*scaling)) for scaling in scalings]
    scaled = take_columns(
        scaled_columns(columns, scalings), range(first, len(free) + 1)
    )
    penalties = [0.0] + [p / s.spread / s.spread for p, s in zip(penalties, scalings)]
    problem = Problem(design_of(scaled), labels, weights, penalties[first:], offsets)
    start = scaled_theta(
        [overlap.thetas[0][j] for j in [0, *(j + 1 for j in free)]], scalings
    )
    state, steps = solve_problem(
        scaled, problem, METHODS["newton"], start[first:], watch
    )

    found = unscale(theta[:first] + state.point.theta, scalings)
    for j, value in zip([-1, *free], found):
        theta[j + 1] = value
    errors = overlap.std_errors and [
        [0.0 if f else e for e, f in zip(overlap.std_errors[0], is_free)]
    ]
    assert overlap.goodness is not None
    unknowns = len(theta) - len(overlap.dependent)
    summary = goodness(
        -overlap.goodness.deviance / 2, unknowns, class_totals(labels, weights)
    )
    state = state._replace(
        optimality=max(state.optimality, overlap.last_step.optimality)
    )
    return Estimate(
        [theta], state.point.value, state, steps, overlap.dependent, errors, summary
    )
