"""Separate two classes by linear programming.

    feasibility   find θ with  y θ·x ≥ 1  for every row
    with slack    minimise  Σ c max(0, 1 − y θ·x),  so that an outlier has a price instead of a veto

The second answers the first. Its optimum is 0 if a hyperplane separates. Otherwise its multipliers u satisfy
Σ u y x = 0 and, from the constant column, Σ u y = 0. So a weighted mean of the positive rows equals a
weighted mean of the negative rows, and no hyperplane can have that one point on both of its sides.
"""

from typing import Callable, NamedTuple, Optional

from ..numerics.matrices import Matrix, weighted_sum
from ..numerics.vectors import Vector, scale
from ..optimize import interior_point
from ..optimize.interior_point import Program, State, dense, solve_program
from .conditioning import to_raw, whiten
from .hyperplane import Hyperplane, from_theta, signed_rows
from .rounding import clear_of_rounding, relative_gap


class Overlap(NamedTuple):
    """A proof that no hyperplane separates: a point in the convex hulls of both classes."""

    point: Vector
    shares: Vector  # one a row, summing to 1 within each class; either class's weighted sum is the point


class Separator(NamedTuple):
    plane: Hyperplane
    objective: float  # 0 exactly when the classes are separated
    optimality: float
    overlap: Optional[Overlap]  # None when they are
    last_step: State
    steps: int


def fit_lp(
    rows: Matrix, signs: Vector, weights: Vector, watch: Optional[Callable[[State], None]] = None
) -> Separator:
    """The program with slack. Its objective is unique, but the hyperplane need not be.

    >>> round(fit_lp([[0.0], [1.0], [2.0]], [1.0, -1.0, 1.0], [1.0, 1.0, 1.0]).objective, 6)
    2.0
    """
    white = whiten(rows)
    program = Program(
        dense(signed_rows(white.rows, signs)), [1.0] * len(rows), weights, [0.0] * len(white.kept)
    )
    state, steps = solve_program(
        program, lambda now: now.value == 0.0 or interior_point.converged(now), watch
    )
    plane = from_theta(to_raw(white, state.point.theta))
    plane, objective = clear_of_rounding(plane, rows, signs, weights, 0.0)
    if objective == 0.0:
        return Separator(plane, 0.0, 0.0, None, state, steps)
    proof = overlap(rows, signs, state.point.multipliers[: len(rows)])
    return Separator(
        plane, objective, relative_gap(objective, state.value, state.optimality), proof, state, steps
    )


def overlap(rows: Matrix, signs: Vector, multipliers: Vector) -> Overlap:
    """Scale the multipliers to sum to 1 within each class."""
    positive = [u if y > 0.0 else 0.0 for u, y in zip(multipliers, signs)]
    negative = [u if y < 0.0 else 0.0 for u, y in zip(multipliers, signs)]
    positive, negative = scale(1.0 / sum(positive), positive), scale(1.0 / sum(negative), negative)
    return Overlap(weighted_sum(rows, positive), [p + n for p, n in zip(positive, negative)])


def separate(rows: Matrix, signs: Vector) -> tuple[Optional[Hyperplane], Optional[Overlap]]:
    """The feasibility program: a hyperplane with y(w·x + b) ≥ 1 on every row, or the proof that none exists.

    >>> plane, proof = separate([[0.0], [1.0], [2.0]], [1.0, -1.0, 1.0])
    >>> plane, [round(share, 6) for share in proof.shares]
    (None, [0.5, 1.0, 0.5])
    """
    result = fit_lp(rows, signs, [1.0] * len(rows))
    if not result.optimality <= interior_point.CERTIFIED:
        raise ArithmeticError("The classes come too close for floating point to tell whether they touch.")
    return (result.plane, None) if result.overlap is None else (None, result.overlap)
