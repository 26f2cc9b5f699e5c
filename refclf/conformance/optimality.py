"""Check the certificate in a fit's reply, by working its measure out again from the fit itself.

docs/manual/operations.md defines the measures. As in `objectives`, none of the arithmetic is the core's.
"""

import math
import sys
from itertools import combinations
from typing import Callable, NamedTuple

from .compare import Mismatch
from .objectives import (
    dot,
    dual_solution,
    kernel_objectives,
    linear_objectives,
    plane_margins,
    shortfall_cost,
)
from .require import Fields, Matrix, Vector, matrix, number, numbers, require

DEFINITIONS = "docs/manual/operations.md#the-certificate-of-a-fit"
CONVERGED = 1e-6  # the largest measure of a fit that has converged, and the error allowed in a claim
MOST_ROUNDING = 1e-3  # the cap on the allowance for rounding, which grows with the coefficients


class Measure(NamedTuple):
    value: float
    rounding: float = 0.0  # how much of it the last bits of the reply's numbers could explain


def check_claim(operation: str, given: Fields, result: Fields) -> None:
    """The claim is true of the fit in the reply, or of the request's candidate if it has one."""
    for key in "optimality", "converged":
        require(key in result, f"result.{key} is missing. Every fit replies with it: see {DEFINITIONS}")
    require(isinstance(result["converged"], bool), "result.converged should be true or false")
    claimed = number(result, "optimality")
    value, rounding = MEASURES[operation](given, given.get("candidate", result))
    require(
        claimed >= 0.0 and abs(claimed - value) <= CONVERGED + rounding,
        f"result.optimality is {claimed:.7g}, and works out at {value:.7g}",
    )
    require(
        result["converged"] == (claimed <= CONVERGED),
        f"result.converged is {str(result['converged']).lower()}, with an optimality of {claimed:.3g}",
    )
    require(result["converged"] or "candidate" in given, "the fit has not converged")


def thetas_of(result: Fields, labels: list[int], width: int) -> Matrix:
    classes = max(labels) + 1
    return matrix(result, "thetas", classes if classes > 2 else 1, width)


def probabilities(thetas: Matrix, x: Vector) -> Vector:
    """One for each θ. A lone θ is that of class 1, and class 0 then has the score 0."""
    scores = [dot(theta, x) for theta in thetas]
    if len(thetas) == 1:
        scores.insert(0, 0.0)
    top = max(scores)
    powers = [math.exp(z - top) for z in scores]
    return [power / sum(powers) for power in powers[-len(thetas) :]]


def errors_at(thetas: Matrix, rows: Matrix, labels: list[int], weights: Vector) -> Matrix:
    """c (p − y) for each row and each θ."""
    first_class = 1 if len(thetas) == 1 else 0
    return [
        [c * (p - (k == y)) for k, p in enumerate(probabilities(thetas, x), first_class)]
        for x, y, c in zip(rows, labels, weights)
    ]


def largest_slope(
    thetas: Matrix, rows: Matrix, weights: Vector, errors: Matrix, penalties: Vector, l1: float = 0.0
) -> Measure:
    """The largest KKT violation, as a share of its column's Σ c|x|. With no L1 penalty it is a slope."""
    worst = 0.0
    for j, (column, l2) in enumerate(zip(zip(*rows), [0.0, *penalties])):
        size, corner = dot(weights, map(abs, column)) or 1.0, l1 if j else 0.0
        for theta, by_row in zip(thetas, zip(*errors)):
            slope = dot(by_row, column) + l2 * theta[j]
            violation = abs(slope + math.copysign(corner, theta[j])) if theta[j] else abs(slope) - corner
            worst = max(violation / size, worst)
    # A column far from 0 cancels against the intercept, and the scores keep few digits.
    sizes = sorted(max(dot(map(abs, theta), map(abs, x)) for theta in thetas) for x in rows)
    return Measure(worst, min(4 * sys.float_info.epsilon * sizes[len(rows) // 2], MOST_ROUNDING))


def regression(given: Fields, result: Fields, l1: float = 0.0) -> Measure:
    rows, labels = [[1.0, *x] for x in given["rows"]], given["labels"]
    thetas, weights = thetas_of(result, labels, len(rows[0])), given.get("weights", [1.0] * len(rows))
    penalties = given.get("penalties", [given.get("l2", 0.0)] * len(given["rows"][0]))
    return largest_slope(thetas, rows, weights, errors_at(thetas, rows, labels, weights), penalties, l1)


def lasso(given: Fields, result: Fields) -> Measure:
    return regression({**given, "rows": [x[1:] for x in given["rows"]]}, result, given["l1"])


def platt(given: Fields, result: Fields) -> Measure:
    rows, labels, weights = [[1.0, z] for z in given["scores"]], given["labels"], given["weights"]
    thetas, positive = [numbers(result, "theta", 2)], dot(weights, labels)
    targets = [1 / (sum(weights) - positive + 2), (positive + 1) / (positive + 2)]
    errors = [[c * (probabilities(thetas, x)[0] - targets[y])] for x, y, c in zip(rows, labels, weights)]
    return largest_slope(thetas, rows, weights, errors, [0.0])


def firth(given: Fields, result: Fields) -> Measure:
    """A row's leverage is its squared length in an orthonormal basis for the columns of √W X."""
    rows, weights = [[1.0, *x] for x in given["rows"]], given["weights"]
    thetas = thetas_of(result, given["labels"], len(rows[0]))
    h = [probabilities(thetas, x)[0] for x in rows]
    dependent = result["dependent"] if isinstance(result.get("dependent"), list) else []
    basis: Matrix = []
    for j, column in enumerate(zip(*rows), -1):  # `dependent` does not count the constant column
        if j not in dependent:
            v = [x * math.sqrt(c * p * (1 - p)) for x, c, p in zip(column, weights, h)]
            for u in basis * 2:  # the second pass removes what rounding left
                along = dot(u, v)
                v = [a - along * b for a, b in zip(v, u)]
            length = math.hypot(*v) or 1.0
            basis.append([a / length for a in v])
    plain = errors_at(thetas, rows, given["labels"], weights)
    errors = [[error - dot(u, u) * (0.5 - p)] for [error], u, p in zip(plain, zip(*basis), h)]
    return largest_slope(thetas, rows, weights, errors, [0.0] * len(given["rows"][0]))


def gap(primal: float, dual: float) -> Measure:
    return Measure(abs(primal - dual) / max(primal, 1.0))


def linear_program(given: Fields, result: Fields) -> Measure:
    """Σ α is a lower bound if 0 ≤ α ≤ c and Σ αyx = 0, in the constant column too."""
    weights = given["weights"]
    beta = dual_solution({**given, "costs": weights}, result, CONVERGED)
    for j, column in enumerate(zip(*given["rows"])):
        pull = dot(beta, [x - column[0] for x in column])
        balanced = abs(pull) <= CONVERGED * math.fsum(map(abs, beta)) * (max(column) - min(column))
        require(balanced, f"the sum of alpha times y times column {j} is {pull:.3g}, and should be 0")
    primal = shortfall_cost(weights, plane_margins(given, result), [1.0] * len(weights))
    return gap(primal, dot(beta, given["signs"]))


def linear_svm(given: Fields, result: Fields) -> Measure:
    return gap(*linear_objectives(given, result, CONVERGED))


def kernel_svm(given: Fields, result: Fields) -> Measure:
    return gap(*kernel_objectives(given, result, CONVERGED))


def worst_part(
    measure: Callable[[Fields, Fields], Measure], problems: list[Fields], result: Fields
) -> Measure:
    parts = result.get("parts")
    if isinstance(parts, list) and len(parts) == len(problems) and all(isinstance(p, dict) for p in parts):
        try:
            # A part whose measure overflows to NaN is the worst, though a plain `max` would pass over it.
            return max(map(measure, problems, parts), key=lambda part: (math.isnan(part.value), part.value))
        except Mismatch as mismatch:
            raise Mismatch(f"in one of result.parts, {mismatch}") from None
    raise Mismatch(f"result.parts should be a list of {len(problems)} objects")


def one_vs_rest(given: Fields, result: Fields) -> Measure:
    labels = given["labels"]
    problems = [{**given, "labels": [int(y == k) for y in labels]} for k in range(max(labels) + 1)]
    return worst_part(regression, problems, result)


def one_vs_one(given: Fields, result: Fields) -> Measure:
    problems, labels = [], given["labels"]
    for k, m in combinations(range(max(labels) + 1), 2):
        rows, signs = zip(*((x, 1 if y == m else -1) for x, y in zip(given["rows"], labels) if y in (k, m)))
        problems.append({"rows": rows, "signs": signs, "costs": [given["cost"]] * len(rows)})
    return worst_part(linear_svm, problems, result)


MEASURES: dict[str, Callable[[Fields, Fields], Measure]] = {
    "fit_penalised": regression,
    "fit_unpenalised": regression,
    "fit_positive_unlabeled": regression,
    "fit_firth": firth,
    "fit_lasso": lasso,
    "fit_platt": platt,
    "fit_lp": linear_program,
    "fit_linear_svm": linear_svm,
    "fit_kernel_svm": kernel_svm,
    "fit_one_vs_rest": one_vs_rest,
    "fit_one_vs_one": one_vs_one,
}
