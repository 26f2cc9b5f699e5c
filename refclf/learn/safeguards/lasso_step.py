"""The lasso's step: minimise g·Δ + ½ ΔᵀHΔ + Σ λⱼ|θⱼ + Δⱼ|.

Coordinate descent soon finds which entries are 0, but on correlated columns it crawls
towards the values of the rest. While no sign changes the penalty is linear, so those
values solve a linear system. Sweeps and such solves therefore take turns.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import Callable, NamedTuple

from ...numerics.cholesky import Cholesky, append_row, solve
from ...numerics.columns import Columns
from ...numerics.matrices import Matrix, times
from ...numerics.sparse import sparse
from ...numerics.vectors import (
    Vector,
    add,
    divide,
    dot,
    gather,
    multiply,
    scale,
    subtract,
)
from ...optimize.objective import Point
from ...optimize.truncated_newton import Curvature, newton_direction
from .. import lasso

ENOUGH = 0.1  # the share of the worst violation that a step may leave
MAX_ROUNDS = 3
MAX_SOLVES = 5  # in one round
SHORTER = (1.0, 0.5, 0.25, 0.1, 0.03)  # the shares of a direction that are tried


class Quadratic(NamedTuple):
    """What the step needs of H."""

    times: Callable[[Vector], Vector]  # Hv
    sweep: Callable[[Point, Vector, Vector], Vector]  # from θ and g, λ and Δ, a new Δ
    newton: Callable[[list[int], Vector], Vector]  # −H⁻¹g, within some of the entries


def best_step(quadratic: Quadratic, point: Point, penalties: Vector) -> Vector:
    """Δ, roughly. It is exact if the right entries are 0 and H is written out."""

    def worst(step: Vector, slopes: Vector) -> float:
        found = lasso.violations(add(point.theta, step), slopes, penalties)
        return max(map(abs, found))

    step = [0.0] * len(penalties)
    enough = ENOUGH * worst(step, point.gradient)
    for _ in range(MAX_ROUNDS):
        step = quadratic.sweep(point, penalties, step)
        step, slopes = with_signs_kept(quadratic, point, penalties, step)
        if worst(step, slopes) <= enough:
            break
    return step


def with_signs_kept(
    quadratic: Quadratic, point: Point, penalties: Vector, step: Vector
) -> tuple[Vector, Vector]:
    """A better Δ, and g + HΔ there. An entry that reaches 0 on the way is left at 0."""
    theta, slopes = point.theta, add(point.gradient, quadratic.times(step))
    for _ in range(MAX_SOLVES):
        now = add(theta, step)
        free = [j for j, t in enumerate(now) if t or not penalties[j]]
        pull = lasso.violations(now, slopes, penalties)
        direction = dict(zip(free, quadratic.newton(free, [pull[j] for j in free])))
        zero_at = {
            j: -now[j] / d
            for j, d in direction.items()
            if penalties[j] and now[j] * d < 0.0
        }
        # Up to the first zero the cost is sure to fall. Going further can drop many.
        first = min([1.0, *zero_at.values()])
        for length in [share for share in SHORTER if share > first] + [first]:
            trial = list(step)
            for j, d in direction.items():
                is_zero = zero_at.get(j, math.inf) <= length
                trial[j] = -theta[j] if is_zero else step[j] + length * d
            new_slopes = add(point.gradient, quadratic.times(trial))
            mean_pull = add(pull, scale(0.5, subtract(new_slopes, slopes)))
            if dot(mean_pull, subtract(trial, step)) < 0.0:  # so the cost falls
                break
        else:
            break
        step, slopes = trial, new_slopes
        if first == 1.0:
            break
    return step, slopes


def from_matrix(hessian: Matrix) -> Quadratic:
    """H written out. Its factor is updated as entries come and go."""
    order, factor = list[int](), Cholesky([], [])

    def newton(free: list[int], gradient: Vector) -> Vector:
        slope_of = dict(zip(free, gradient))
        for place in reversed(range(len(order))):
            if order[place] not in slope_of:
                del order[place]
                remove_row(factor, place)
        for j in sorted(slope_of.keys() - order):
            order.append(j)
            append_row(factor, list(gather(order)(hessian[j])))
        found = dict(zip(order, solve(factor, [-slope_of[j] for j in order])))
        return [found[j] for j in free]

    def sweep(point: Point, penalties: Vector, step: Vector) -> Vector:
        return lasso.sweep(point, hessian, penalties, step)

    return Quadratic(partial(times, hessian), sweep, newton)


def remove_row(factor: Cholesky, place: int) -> None:
    """Change L, in place, into the factor of A without one row and column.

    Rotations fold the column that L loses into the columns on its right.
    """
    del factor.below[place], factor.pivots[place]
    rotations: list[tuple[float, float]] = []
    for i, row in enumerate(factor.below[place:], place):
        lost = row.pop(place)
        for k, (cos, sin) in enumerate(rotations, place):
            row[k], lost = cos * row[k] + sin * lost, cos * lost - sin * row[k]
        pivot = factor.pivots[i]
        factor.pivots[i] = length = math.hypot(pivot, lost)
        rotations.append((pivot / length, lost / length) if length else (1.0, 0.0))


def from_columns(
    matrix: Columns, weights: Vector, ridge: Vector, size: float, products: int
) -> Quadratic:
    """H = AᵀWA + diag(ridge), never written out.

    `size` is that of the objective, and a solve may take so many products Hv.
    """
    design, columns = sparse(matrix), matrix.entries
    picks = [gather(column.rows) for column in columns]
    weighted = [multiply(x.values, pick(weights)) for x, pick in zip(columns, picks)]
    bends = add([dot(x.values, wx) for x, wx in zip(columns, weighted)], ridge)

    def product(entries: Sequence[int], v: Vector) -> Vector:
        value_of = dict(zip(entries, v))
        z = design.times([value_of.get(j, 0.0) for j in range(len(columns))])
        return [dot(weighted[j], picks[j](z)) + ridge[j] * value_of[j] for j in entries]

    def sweep(point: Point, penalties: Vector, step: Vector) -> Vector:
        step, z = list(step), design.times(step)  # z = AΔ is kept up to date
        for j, (t, g) in enumerate(zip(point.theta, point.gradient)):
            slope = g + dot(weighted[j], picks[j](z)) + ridge[j] * step[j]
            best = lasso.coordinate_minimum(t + step[j], slope, bends[j], penalties[j])
            change, step[j] = best - t - step[j], best - t
            for i, x in zip(*columns[j]) if change else ():
                z[i] += change * x
        return step

    def newton(free: list[int], gradient: Vector) -> Vector:
        diagonal = gather(free)(bends)
        curvature = Curvature(
            partial(product, free), lambda v: divide(v, diagonal), products
        )
        return newton_direction(curvature, gradient, size)

    return Quadratic(partial(product, range(len(columns))), sweep, newton)
