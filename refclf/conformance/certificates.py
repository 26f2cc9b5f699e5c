"""Judge an answer that is not unique, by recomputing what makes it right.

Each check takes the case's input, the port's result and a tolerance, and raises Mismatch if the result is not
feasible or does not earn the objective that it claims. That claim has already been compared with the optimum.
"""

import math
from typing import Callable

from .objectives import (
    dot,
    kernel_matrix,
    kernel_objectives,
    linear_objectives,
    plane_margins,
    shortfall_cost,
)
from .require import Fields, matrix, numbers, require, require_at_least, require_box, require_zero_sum

OUTSIDE = 1.01  # a row with this margin is plainly no support vector


def require_objective(what: str, value: float, result: Fields, tolerance: float) -> None:
    claimed = result["objective"]
    require(
        abs(value - claimed) <= tolerance * (abs(claimed) if abs(claimed) > tolerance else 1.0),
        f"{what} works out at {value:.10g}, and the optimum is {claimed:.10g}",
    )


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
    """The margins that are called positive are so, and the rest are negligible beside the least of those."""
    width, classes = len(given["rows"][0]), max(given["labels"]) + 1
    theta = [0.0] * width + numbers(result, "theta", width * (classes - 1))
    margins = []
    for x, y in zip(given["rows"], given["labels"]):
        scores = [dot(theta[k * width :], x) for k in range(classes)]
        margins += [scores[y] - score for k, score in enumerate(scores) if k != y]
    least = min(margin for margin, positive in zip(margins, result["positive"]) if positive)
    require(least > 0.0, f"result.theta gives {least:.3g} for a margin that should be positive")
    for i, (margin, positive) in enumerate(zip(margins, result["positive"])):
        require(positive or abs(margin) <= tolerance * least, f"margin {i} is {margin:.3g}, and should be 0")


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
    gram = kernel_matrix(given)
    rows = matrix(result, "rows", len(gram), round(result["width"]))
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
