"""Give the infinite terms of separated data finite values, with which to predict."""

import math
from typing import Optional

from ...numerics.columns import (
    Columns,
    take_columns,
)
from ...numerics.sparse import design_of, sparse
from ...numerics.vectors import Vector, add, scale
from ...optimize.minimize import METHODS, Watch, converged
from ..inference import FINITE, class_totals, goodness
from ..logistic import Problem
from ..scaling import Scaling, unscale
from .conditioning import centre, scaled_columns, scaled_theta
from .quick_newton import solve_problem
from .standard_errors import Estimate

SHARES = [10.0**-k for k in range(13)]  # of the penalty, in the order tried
SLACK = 10.0  # the cost that a few surprising rows of weight 1 may add


def with_finite_values(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    overlap: Estimate,
    limits: list[str],
    penalties: Vector,
    watch: Watch = None,
) -> Optional[tuple[Estimate, float]]:
    """Hold the finite estimates fixed, and fit the rest of θ under a penalty.

    `overlap` is the fit to the rows that are not separated, and `limits` says which of
    its entries are finite. Those give each row an offset.

    A huge finite estimate may need a huge free one to offset it, which the penalty
    forbids. So while the result is clearly worse than no model at all, the penalty is
    cut. The share of it that is left comes with the estimate; None if no share will do.
    """
    is_finite = [limit == FINITE for limit in limits]
    theta = [t if finite else 0.0 for t, finite in zip(overlap.thetas[0], is_finite)]
    offsets = add([theta[0]] * matrix.height, sparse(matrix).times(theta[1:]))
    free = [j for j, finite in enumerate(is_finite[1:]) if not finite]
    places = [0] + [j + 1 for j in free]  # in θ, of the intercept and the free columns
    columns, penalties = take_columns(matrix, free), [penalties[j] for j in free]
    scalings = centre(columns, penalties, sum(weights)).scalings
    if is_finite[0]:  # to centre a column would move the intercept
        scalings = [Scaling(0.0, math.hypot(*scaling)) for scaling in scalings]
    penalties = [0.0] + [p / s.spread / s.spread for p, s in zip(penalties, scalings)]
    start = scaled_theta([overlap.thetas[0][j] for j in places], scalings)

    held = int(is_finite[0])  # a finite intercept is not among the unknowns
    scaled = Columns(matrix.height, scaled_columns(columns, scalings).entries[held:])
    problem = Problem(design_of(scaled), labels, weights, penalties[held:], offsets)
    assert overlap.goodness is not None
    bound = -overlap.goodness.deviance / 2  # of the log likelihood of all the rows
    unknowns = len(theta) - len(overlap.dependent)
    summary = goodness(bound, unknowns, class_totals(labels, weights))
    worst = summary.null_deviance / 2 + SLACK * sum(weights) / len(weights)
    start, newton = start[held:], METHODS["newton"]
    for share in SHARES:
        weaker = problem._replace(penalties=scale(share, problem.penalties))
        state, steps = solve_problem(scaled, weaker, newton, start, watch)
        if converged(state) and state.point.value < worst:
            break
        start = state.point.theta
    else:
        return None
    for j, value in zip(places, unscale(theta[:held] + state.point.theta, scalings)):
        theta[j] = value

    errors = None
    if overlap.std_errors is not None:
        pairs = zip(overlap.std_errors[0], is_finite)
        errors = [[error if finite else 0.0 for error, finite in pairs]]
    estimate = overlap._replace(
        thetas=[theta],
        objective=state.point.value,
        last_step=max(state, overlap.last_step, key=lambda last: last.optimality),
        steps=steps,
        std_errors=errors,
        goodness=summary,
    )
    return estimate, share
