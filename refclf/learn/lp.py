"""Separate two classes by linear programming.

    feasibility   find θ with  y θ·x ≥ 1  for every row
    with slack    minimise  Σ c max(0, 1 − y θ·x),  where c is the row's weight

With slack, an outlier has a price instead of making the program infeasible. That
program also answers the first, since its optimum is 0 if a hyperplane separates.
Otherwise its multipliers u satisfy Σ u y x = 0 and, from the constant column,
Σ u y = 0. So a weighted mean of the positive rows equals a weighted mean of the
negative rows, and no hyperplane can have that one point on both of its sides.
"""

from typing import NamedTuple, Optional

from ..numerics.design import Design, dense
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, add, scale
from ..optimize.interior_point import Program, State
from ..optimize.interior_point_safeguards import (
    CERTIFIED,
    Watch,
    converged,
    solve_program,
)
from .hyperplane import Hyperplane, from_theta, signed_design, with_constant
from .scaling import standardised, unscale


class Overlap(NamedTuple):
    """A proof that no hyperplane separates: a point in both classes' convex hulls."""

    point: Vector
    shares: Vector  # of each row in the point; they sum to 1 within each class


class Separator(NamedTuple):
    plane: Hyperplane
    objective: float  # 0 exactly when the classes are separated
    optimality: float  # the share of the objective that may be in error
    overlap: Optional[Overlap]  # None when the classes are separated
    last_step: State
    steps: int


def train(
    design: Design, signs: Vector, weights: Vector, watch: Watch = None
) -> Separator:
    """The program with slack. Its objective is unique, but the hyperplane need not be.

    >>> design = dense([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])  # each row has a leading 1
    >>> round(train(design, [1.0, -1.0, 1.0], [1.0] * 3).objective, 6)
    2.0
    """
    program = Program(
        design=signed_design(design, signs),  # each row asks for y θ·x …
        bounds=[1.0] * design.height,  # … to be 1 or more,
        costs=weights,  # and pays c for each unit that it falls short
        quadratic=[0.0] * design.width,
    )
    state, steps = solve_program(
        program, lambda state: state.value == 0.0 or converged(state), watch
    )
    plane = from_theta(state.point.theta)
    if state.value == 0.0:
        return Separator(plane, 0.0, 0.0, None, state, steps)
    proof = overlap(design, signs, state.point.multipliers)
    return Separator(plane, state.value, state.optimality, proof, state, steps)


def fit_lp(
    rows: Matrix, signs: Vector, weights: Vector, watch: Watch = None
) -> Separator:
    """`train`, for columns in any units. Standardising them changes no margin."""
    scaled, scalings = standardised(rows)
    fit = train(dense(with_constant(scaled)), signs, weights, watch)
    plane = from_theta(unscale([fit.plane.bias, *fit.plane.weights], scalings))
    raw = dense(with_constant(rows))
    proof = fit.overlap and overlap(raw, signs, fit.overlap.shares)
    return fit._replace(plane=plane, overlap=proof)


def overlap(design: Design, signs: Vector, multipliers: Vector) -> Overlap:
    """Scale the rows' multipliers u to sum to 1 within each class."""
    positive = [u if y > 0.0 else 0.0 for u, y in zip(multipliers, signs)]
    negative = [u if y < 0.0 else 0.0 for u, y in zip(multipliers, signs)]
    positive = scale(1.0 / sum(positive), positive)
    negative = scale(1.0 / sum(negative), negative)
    return Overlap(design.weighted_sum(positive)[1:], add(positive, negative))


def separate(
    rows: Matrix, signs: Vector
) -> tuple[Optional[Hyperplane], Optional[Overlap]]:
    """The feasibility program: a separating hyperplane, or the proof that none exists.

    >>> plane, proof = separate([[0.0], [1.0], [2.0]], [1.0, -1.0, 1.0])
    >>> plane, [round(share, 6) for share in proof.shares]
    (None, [0.5, 1.0, 0.5])
    """
    result = fit_lp(rows, signs, [1.0] * len(rows))
    if not result.optimality <= CERTIFIED:
        raise ArithmeticError("Rounding hides whether the classes touch.")
    return (result.plane, None) if result.overlap is None else (None, result.overlap)
