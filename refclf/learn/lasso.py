"""The lasso: a penalty on |w| that makes many coefficients exactly 0.

    J  the cost of logistic or softmax regression      g  its gradient
    λ  the L1 penalty on each entry of θ               H  its Hessian

    minimise  F(θ) = J(θ) + Σ λⱼ|θⱼ|,  where λⱼ is 0 for an intercept

If J has an L2 penalty too, this is the elastic net. |θⱼ| has a corner at 0, and θⱼ
stays in that corner until the slope of J is steeper than λⱼ. The corner also defeats
Newton's formula, so Newton's quadratic is minimised one coordinate at a time.
"""

import math
from typing import Optional

from ..numerics.matrices import Matrix, add_diagonal, transpose, weighted_sum
from ..numerics.vectors import Vector, add, add_scaled, dot, multiply, subtract
from ..optimize.line_search import MAX_TRIALS, MIN_DECREASE, NOISE
from ..optimize.objective import Objective, Point, evaluate
from . import logistic, softmax
from .inference import class_totals
from .logistic import Problem


def soft_threshold(z: float, penalty: float) -> float:
    """The t that minimises ½(t − z)² + λ|t|: z moves λ towards 0, and stops there.

    >>> soft_threshold(3.0, 1.0), soft_threshold(-3.0, 1.0), soft_threshold(0.5, 1.0)
    (2.0, -2.0, 0.0)
    """
    return z - penalty if z > penalty else z + penalty if z < -penalty else 0.0


def l1_cost(theta: Vector, penalties: Vector) -> float:
    """Σ λⱼ|θⱼ|."""
    return sum([penalty * abs(t) for t, penalty in zip(theta, penalties) if t])


def violations(theta: Vector, gradient: Vector, penalties: Vector) -> Vector:
    """How far each entry is from the KKT conditions, which hold just at a minimum:

        gⱼ + λⱼ sign(θⱼ) = 0  where θⱼ ≠ 0,        |gⱼ| ≤ λⱼ  where θⱼ = 0

    Each has a sign, like the gradient whose place it takes.

    >>> violations([2.0, 0.0, 0.0], [-1.0, 0.5, 3.0], [1.0, 1.0, 1.0])
    [0.0, 0.0, 2.0]
    """
    return [
        g + math.copysign(penalty, t) if t else soft_threshold(g, penalty)
        for t, g, penalty in zip(theta, gradient, penalties)
    ]


def coordinate_minimum(t: float, slope: float, bend: float, penalty: float) -> float:
    """The u that minimises slope × (u − t) + ½ bend × (u − t)² + λ|u|."""
    return soft_threshold(bend * t - slope, penalty) / bend if bend else t


def sweep(point: Point, hessian: Matrix, penalties: Vector, step: Vector) -> Vector:
    """Improve each entry of the step Δ in turn, on g·Δ + ½ ΔᵀHΔ + Σ λⱼ|θⱼ + Δⱼ|."""
    step = list(step)
    for j, (t, g) in enumerate(zip(point.theta, point.gradient)):
        slope = g + dot(hessian[j], step)  # (g + HΔ)ⱼ
        best = coordinate_minimum(t + step[j], slope, hessian[j][j], penalties[j])
        step[j] = best - t
    return step


def backtrack(
    smooth: Objective, penalties: Vector, point: Point, step: Vector
) -> Optional[Point]:
    """Halve the step until F falls by a share of what its slope promises."""
    before = point.value + l1_cost(point.theta, penalties)
    after = point.value + l1_cost(add(point.theta, step), penalties)
    promised = dot(point.gradient, step) + after - before
    for halvings in range(MAX_TRIALS):
        length = 0.5**halvings
        theta = add_scaled(point.theta, length, step)
        value = smooth.value(theta)
        ceiling = before * (1.0 + NOISE) + MIN_DECREASE * length * promised
        if value + l1_cost(theta, penalties) <= ceiling:
            return Point(theta, value, smooth.gradient(theta))
    return None


def train(problem: Problem, l1: float, start: Optional[Vector] = None) -> Vector:
    """Coordinate descent on Newton's quadratic, until the KKT conditions hold.

    Centre the columns first. One that is far from 0, such as a year, is nearly a copy
    of the intercept's, and then the sweeps are too slow to reach the minimum.

    >>> rows = [[1.0, -1.0, 0.1], [1.0, 1.0, 0.2]]
    >>> theta = train(logistic.make_problem(rows, [0, 1]), l1=0.5)
    >>> round(math.exp(theta[1]), 6), theta[2]  # 2 sigmoid(−w) = λ, so w = log 3
    (3.0, 0.0)
    """
    smooth = smooth_part(problem)
    point = evaluate(smooth, start or without_terms(problem))
    width = problem.design.width
    penalties = [l1 if j % width else 0.0 for j in range(len(point.theta))]
    for _ in range(200):
        worst = max(map(abs, violations(point.theta, point.gradient, penalties)))
        if worst <= 1e-9 * point.value:
            return point.theta
        hessian, step = smooth.hessian(point.theta), [0.0] * len(point.theta)
        for _ in range(50):
            step = sweep(point, hessian, penalties, step)
        point = backtrack(smooth, penalties, point, step) or point
    raise ArithmeticError("Coordinate descent did not reach the minimum.")


def path(problem: Problem, l1s: Vector) -> Matrix:
    """θ for each penalty, from the largest down. Each fit starts from the last."""
    thetas = [without_terms(problem)]
    for l1 in l1s:
        thetas.append(train(problem, l1, start=thetas[-1]))
    return thetas[1:]


def without_terms(problem: Problem) -> Vector:
    """The best θ with every w at 0, if there are no offsets: the classes' log odds."""
    totals = class_totals(problem.labels, problem.weights)
    zeros = [0.0] * (problem.design.width - 1)
    thetas = [[math.log(total / totals[0]), *zeros] for total in totals]
    return thetas[1] if len(thetas) == 2 else [t for theta in thetas for t in theta]


def largest_penalty(problem: Problem) -> float:
    """λ_max = max |gⱼ| at w = 0. From there up, w = 0 meets the KKT conditions.

    >>> largest_penalty(logistic.make_problem([[1.0, -1.0], [1.0, 1.0]], [0, 1]))
    1.0
    """
    slopes = smooth_part(problem).gradient(without_terms(problem))
    width = problem.design.width
    return max([abs(g) if j % width else 0.0 for j, g in enumerate(slopes)])


def smooth_part(problem: Problem) -> Objective:
    """J. Past two classes the unknowns are θ₀ … θ_{K−1}, all penalised alike.

    Fixing θ₀ at 0 would change the L1 penalty. The loss depends only on each θₖ − θ₀,
    so by the chain rule its slope in θ₀ is minus the sum of its other slopes.
    """
    width, classes = problem.design.width, max(problem.labels) + 1
    if classes == 2:
        return logistic.objective(problem)
    loss = softmax.objective(problem._replace(penalties=[0.0] * width))
    l2 = problem.penalties * classes

    def differences(theta: Vector) -> Vector:
        return subtract(theta[width:], theta[:width] * (classes - 1))  # θₖ − θ₀

    def with_class_0(slopes: Vector) -> Vector:
        return weighted_sum(softmax.by_class(slopes, width), [-1.0] * classes) + slopes

    def value(theta: Vector) -> float:
        return loss.value(differences(theta)) + dot(multiply(l2, theta), theta) / 2

    def gradient(theta: Vector) -> Vector:
        return add(with_class_0(loss.gradient(differences(theta))), multiply(l2, theta))

    def hessian(theta: Vector) -> Matrix:
        rows = list(map(with_class_0, loss.hessian(differences(theta))))
        return add_diagonal(list(map(with_class_0, transpose(rows))), l2)

    return Objective(value, gradient, hessian, floor=0.0)
