"""Judge an answer that is not unique, by recomputing what makes it right.

Each check takes the case's input, the port's result and a tolerance, and raises Mismatch if the result is not
feasible or does not earn the objective that it claims. That claim has already been compared with the optimum.
The arithmetic is written again here, so that a mistake in the core cannot vouch for itself.
"""

import math
from collections.abc import Iterable
from typing import Any, Callable

from .compare import Mismatch, is_number

Fields = dict[str, Any]
Vector = list[float]

OUTSIDE = 1.01  # a row with this margin is plainly no support vector


def dot(u: Iterable[float], v: Iterable[float]) -> float:
    return math.fsum(x * y for x, y in zip(u, v))


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise Mismatch(fault)


def are_numbers(values: Any, count: int) -> bool:
    return isinstance(values, list) and len(values) == count and all(map(is_number, values))


def numbers(result: Fields, key: str, count: int) -> Vector:
    require(are_numbers(result.get(key), count), f"result.{key} should be a list of {count} finite numbers")
    return list(result[key])


def number(result: Fields, key: str) -> float:
    require(is_number(result.get(key)), f"result.{key} should be a finite number")
    return float(result[key])


def require_objective(what: str, value: float, result: Fields, tolerance: float) -> None:
    claimed = result["objective"]
    require(
        abs(value - claimed) <= tolerance * (abs(claimed) if abs(claimed) > tolerance else 1.0),
        f"{what} works out at {value:.10g}, and the optimum is {claimed:.10g}",
    )


def require_at_least(values: Vector, bounds: Vector, tolerance: float, what: str) -> None:
    for i, (value, bound) in enumerate(zip(values, bounds)):
        require(value >= bound - tolerance, f"row {i} has {what} {value:.10g}, which is below {bound:g}")


def require_box(values: Vector, low: Vector, high: Vector, tolerance: float, key: str) -> None:
    slack = tolerance * max(map(abs, values))
    for i, value in enumerate(values):
        inside = low[i] - slack <= value <= high[i] + slack
        require(inside, f"result.{key}[{i}] is {value:.10g}, outside [{low[i]:g}, {high[i]:g}]")


def require_zero_sum(terms: Vector, tolerance: float, what: str) -> None:
    total = math.fsum(terms)
    require(abs(total) <= tolerance * math.fsum(map(abs, terms)), f"{what} is {total:.3g}, and should be 0")


def shortfall_cost(costs: Vector, values: Vector, bounds: Vector) -> float:
    return math.fsum(c * (bound - value) for c, value, bound in zip(costs, values, bounds) if value < bound)


def plane_margins(given: Fields, result: Fields) -> Vector:
    weights, bias = numbers(result, "weights", len(given["rows"][0])), number(result, "bias")
    return [y * (dot(weights, x) + bias) for x, y in zip(given["rows"], given["signs"])]


def kernel_matrix(given: Fields) -> list[Vector]:
    kernel = given["kernel"]

    def entry(x: Vector, z: Vector) -> float:
        if kernel["name"] == "rbf":
            return math.exp(-kernel["gamma"] * math.dist(x, z) ** 2)
        if kernel["name"] == "poly":
            return math.pow(kernel["gamma"] * dot(x, z) + kernel["coef0"], kernel["degree"])
        return dot(x, z)

    return [[entry(x, z) for z in given["rows"]] for x in given["rows"]]


def solve_program(given: Fields, result: Fields, tolerance: float) -> None:
    theta = numbers(result, "theta", len(given["quadratic"]))
    values = [dot(row, theta) for row in given["rows"]]
    if not given["costs"]:
        require_at_least(values, given["bounds"], tolerance, "the value")
    value = dot(given["quadratic"], [t * t for t in theta]) / 2
    value += shortfall_cost(given["costs"], values, given["bounds"])
    require_objective("the objective at result.theta", value, result, tolerance)


def fit_lp(given: Fields, result: Fields, tolerance: float) -> None:
    margins = plane_margins(given, result)
    value = shortfall_cost(given["weights"], margins, [1.0] * len(margins))
    require_objective("the objective of this hyperplane", value, result, tolerance)


def separate(given: Fields, result: Fields, tolerance: float) -> None:
    """Either a hyperplane that clears every row, or a point in the convex hulls of both classes."""
    rows, signs = given["rows"], given["signs"]
    if result["separable"]:
        require_at_least(plane_margins(given, result), [1.0] * len(rows), tolerance, "the margin")
        return
    shares = numbers(result, "shares", len(rows))
    require_box(shares, [0.0] * len(rows), [1.0] * len(rows), tolerance, "shares")
    for side in (-1, 1):
        total = math.fsum(share for share, y in zip(shares, signs) if y == side)
        require(abs(total - 1.0) <= tolerance, f"the shares of side {side} sum to {total:.10g}, not to 1")
    for j, column in enumerate(zip(*rows)):
        apart = dot(shares, [y * (x - column[0]) for x, y in zip(column, signs)])
        meet = abs(apart) <= tolerance * (max(column) - min(column))
        require(meet, f"the weighted means of the two sides differ by {apart:.3g} in column {j}")


def separating_direction(given: Fields, result: Fields, tolerance: float) -> None:
    """The leads that are called positive are so, and the rest are negligible beside the least of those."""
    width, classes = len(given["rows"][0]), max(given["labels"]) + 1
    theta = [0.0] * width + numbers(result, "theta", width * (classes - 1))
    leads = []
    for x, y in zip(given["rows"], given["labels"]):
        scores = [dot(theta[k * width :], x) for k in range(classes)]
        leads += [scores[y] - score for k, score in enumerate(scores) if k != y]
    least = min(lead for lead, positive in zip(leads, result["positive"]) if positive)
    require(least > 0.0, f"result.theta gives {least:.3g} for a lead that should be positive")
    for i, (lead, positive) in enumerate(zip(leads, result["positive"])):
        require(positive or abs(lead) <= tolerance * least, f"lead {i} is {lead:.3g}, and should be 0")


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
    beta, bias = dual_solution(given, result, tolerance), number(result, "bias")
    scores = [dot(row, beta) for row in kernel_matrix(given)]
    square = dot(beta, scores)
    dual = dot(beta, given["signs"]) - square / 2
    margins = [y * (score + bias) for y, score in zip(given["signs"], scores)]
    # A dual value within ε of the optimum fixes the scale of w only to √ε, and a large C magnifies what that
    # leaves short. Stretching w and b together moves no boundary, so the better of the two is judged.
    least, ones = min(margins), [1.0] * len(margins)
    if least > 0.0 and square / least / least < square + 2 * shortfall_cost(given["costs"], margins, ones):
        square, margins = square / least / least, [margin / least for margin in margins]
    return primal_objective(given, tolerance, square, margins), dual


def require_both(primal: float, dual: float, result: Fields, tolerance: float) -> None:
    require_objective("the dual objective", dual, result, tolerance)
    require_objective("the primal objective, with this bias,", primal, result, tolerance)


def fit_linear_svm(given: Fields, result: Fields, tolerance: float) -> None:
    """(w, b) and α are each feasible and have the same objective, so both are optimal."""
    require_both(*linear_objectives(given, result, tolerance), result, tolerance)
    for i, (margin, alpha) in enumerate(zip(plane_margins(given, result), result["alpha"])):
        require(margin < OUTSIDE or alpha == 0.0, f"row {i} is outside the band, so its alpha should be 0")


def fit_kernel_svm(given: Fields, result: Fields, tolerance: float) -> None:
    require_both(*kernel_objectives(given, result, tolerance), result, tolerance)


def solve_box(given: Fields, result: Fields, tolerance: float) -> None:
    """No pair can improve. For an indefinite matrix several points are like that, and any of them passes."""
    low, high = given["low"], given["high"]
    beta = numbers(result, "beta", len(low))
    require_box(beta, low, high, tolerance, "beta")
    require_zero_sum(beta, tolerance, "the sum of beta")
    gradient = [y - dot(row, beta) for y, row in zip(given["signs"], given["matrix"])]
    rising = [g for g, b, bound in zip(gradient, beta, high) if b < bound - tolerance]
    falling = [g for g, b, bound in zip(gradient, beta, low) if b > bound + tolerance]
    slope = max(rising, default=-math.inf) - min(falling, default=math.inf)
    require(slope <= tolerance, f"a pair can still improve, with the slope {slope:.3g}")


def kernel_features(given: Fields, result: Fields, tolerance: float) -> None:
    """The features' dot products are the kernel's values. Any rotation of them is as good."""
    gram, rows, width = kernel_matrix(given), result.get("rows"), round(result["width"])
    if not (isinstance(rows, list) and len(rows) == len(gram) and all(are_numbers(r, width) for r in rows)):
        raise Mismatch(f"result.rows should be {len(gram)} lists of {width} finite numbers")
    for i, entries in enumerate(gram):
        for j, entry in enumerate(entries):
            product = dot(rows[i], rows[j])
            require(
                abs(product - entry) <= tolerance * math.sqrt(gram[i][i] * gram[j][j]),
                f"rows {i} and {j} have the dot product {product:.10g}, and the kernel gives {entry:.10g}",
            )


CERTIFICATES: dict[str, Callable[[Fields, Fields, float], None]] = {
    check.__name__: check
    for check in (
        solve_program,
        fit_lp,
        separate,
        separating_direction,
        fit_linear_svm,
        fit_kernel_svm,
        solve_box,
        kernel_features,
    )
}
