"""The objectives of the linear program and of the SVM, worked out from a case's input and a port's result.

The arithmetic is written again here, so that a mistake in the core cannot vouch for itself.
"""

import math
from collections.abc import Iterable

from .require import Fields, Matrix, Vector, number, numbers, require_at_least, require_box, require_zero_sum


def dot(u: Iterable[float], v: Iterable[float]) -> float:
    return math.fsum(x * y for x, y in zip(u, v))


def shortfall_cost(costs: Vector, values: Vector, bounds: Vector) -> float:
    return math.fsum(c * (bound - value) for c, value, bound in zip(costs, values, bounds) if value < bound)


def plane_margins(given: Fields, result: Fields) -> Vector:
    weights, bias = numbers(result, "weights", len(given["rows"][0])), number(result, "bias")
    return [y * (dot(weights, x) + bias) for x, y in zip(given["rows"], given["signs"])]


def kernel_matrix(given: Fields) -> Matrix:
    kernel = given["kernel"]

    def entry(x: Vector, z: Vector) -> float:
        if kernel["name"] == "rbf":
            return math.exp(-kernel["gamma"] * math.dist(x, z) ** 2)
        if kernel["name"] == "poly":
            return math.pow(kernel["gamma"] * dot(x, z) + kernel["coef0"], kernel["degree"])
        return dot(x, z)

    return [[entry(x, z) for z in given["rows"]] for x in given["rows"]]


def dual_solution(given: Fields, result: Fields, tolerance: float) -> Vector:
    """β = αy, from an α that meets the constraints of the SVM's dual."""
    costs = given["costs"]
    alpha = numbers(result, "alpha", len(costs))
    require_box(alpha, [0.0] * len(costs), costs, tolerance, "alpha")
    beta = [a * y for a, y in zip(alpha, given["signs"])]
    require_zero_sum(beta, tolerance, "the sum of alpha times y")
    return beta


def primal_objective(given: Fields, tolerance: float, square: float, margins: Vector) -> float:
    ones = [1.0] * len(margins)
    if math.inf in given["costs"]:
        require_at_least(margins, ones, tolerance, "the margin")
        return square / 2
    return square / 2 + shortfall_cost(given["costs"], margins, ones)


def linear_objectives(given: Fields, result: Fields, tolerance: float) -> tuple[float, float]:
    """The primal at (w, b), and the dual at α."""
    beta, margins = dual_solution(given, result, tolerance), plane_margins(given, result)
    # Since Σ β = 0, any origin will do. The median keeps the digits of a column that is far from 0.
    origin = [sorted(column)[len(beta) // 2] for column in zip(*given["rows"])]
    pull = [dot(beta, [x - middle for x in column]) for middle, column in zip(origin, zip(*given["rows"]))]
    primal = primal_objective(given, tolerance, dot(result["weights"], result["weights"]), margins)
    return primal, dot(beta, given["signs"]) - dot(pull, pull) / 2


def kernel_objectives(given: Fields, result: Fields, tolerance: float) -> tuple[float, float]:
    """The primal at the w that α gives and the port's bias, and the dual at α."""
    beta, bias = dual_solution(given, result, tolerance), number(result, "bias")
    scores = [dot(row, beta) for row in kernel_matrix(given)]
    square = dot(beta, scores)
    dual = dot(beta, given["signs"]) - square / 2
    margins = [y * (score + bias) for y, score in zip(given["signs"], scores)]
    # A dual value within ε of the optimum fixes the length of w only to √ε. That can leave rows just inside
    # the band, where a large C makes them costly. Scaling w and b until the least margin is 1 moves no
    # boundary, so the primal is taken after that scaling if it is then lower.
    least, ones = min(margins), [1.0] * len(margins)
    if least > 0.0 and square / least / least < square + 2 * shortfall_cost(given["costs"], margins, ones):
        square, margins = square / least / least, [margin / least for margin in margins]
    return primal_objective(given, tolerance, square, margins), dual
