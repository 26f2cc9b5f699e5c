"""Judge a result that depends on a port's own constants, by the law that the book states for it.

Each check takes the case's input, the port's result and a tolerance, and raises Mismatch if the law is
broken. The core's formulas are trusted here, because other cases check each of them against a known value.
"""

import math
from typing import Any, Callable

from ..learn import features, kernels, logistic
from ..numerics.matrices import Matrix, identity, times
from ..numerics.vectors import Vector, add_scaled, dot, norm, scale, subtract
from ..optimize.bfgs import update_inverse
from .compare import is_number
from .require import Fields, are_numbers, are_rows, require


def _field(result: Any, key: str) -> Any:
    return result.get(key) if isinstance(result, dict) else None


def _problem(given: Fields) -> logistic.Problem:
    return logistic.make_problem(given["rows"], given["labels"], given["weights"], given["l2"])


def _moves(given: Fields, result: Any, start: Vector) -> list[tuple[Vector, Vector]]:
    """The state before and after each step of a trace."""
    steps, size = given["steps"], len(start)
    require(are_rows(result, steps, size), f"result should be {steps} lists of {size} finite numbers")
    return list(zip([start, *result], result))


def _is_combination(v: Vector, directions: Matrix, tolerance: float) -> bool:
    """Whether v is a sum of multiples of the directions, by Gram-Schmidt."""
    rests = [*directions, v]
    while len(rests) > 1:
        unit = scale(1.0 / (norm(rests[0]) or 1.0), rests[0])
        rests = [add_scaled(rest, -dot(rest, unit), unit) for rest in rests[1:]]
    return norm(rests[0]) <= tolerance * norm(v)


def line_search(given: Fields, result: Any, tolerance: float) -> None:
    """The Wolfe conditions, weak or strong, with any share of the promised decrease."""
    require(is_number(result), "result should be a finite number")
    problem, start, direction = _problem(given), given["theta"], given["direction"]
    end = add_scaled(start, result, direction)
    require(
        logistic.cost(end, problem) < logistic.cost(start, problem), "this length does not lower the cost"
    )
    first, last = (dot(logistic.gradient(theta, problem), direction) for theta in (start, end))
    require(last >= given["flatness"] * first, f"the slope has only flattened from {first:.4g} to {last:.4g}")


def optimiser_trace(given: Fields, result: Any, tolerance: float) -> None:
    """Each step lowers the cost and goes in the method's direction. Its length is the port's choice."""
    problem, method, size = _problem(given), given["method"], len(given["theta"])
    g = logistic.gradient(given["theta"], problem)
    conjugate, beta = scale(-1.0, g), 0.0
    # BFGS may start from any multiple of I. Its update is affine in B, so every such B is a combination of
    # the two that start from I and from 0.
    inverses = [identity(size), [[0.0] * size] * size]
    for k, (before, after) in enumerate(_moves(given, result, given["theta"])):
        fell = logistic.cost(after, problem) < logistic.cost(before, problem)
        require(fell, f"the step to result[{k}] does not lower the cost")
        s, old, g = subtract(after, before), g, logistic.gradient(after, problem)
        y = subtract(g, old)
        if method == "gd":
            follows = _is_combination(s, [old], tolerance)
        elif method == "newton":
            follows = _is_combination(times(logistic.hessian(before, problem), s), [old], tolerance)
        elif method == "cg":
            # A port may start afresh where β is not positive, or the direction does not lead downhill.
            if (beta <= 0.0 or dot(conjugate, old) >= 0.0) and _is_combination(s, [old], tolerance):
                conjugate = scale(-1.0, old)
            follows = _is_combination(s, [conjugate], tolerance)
            beta = dot(g, y) / dot(old, old)
            conjugate = add_scaled(scale(-1.0, g), beta, conjugate)
        else:
            follows = _is_combination(s, [times(inverse, old) for inverse in inverses], tolerance)
            inverses = [update_inverse(inverse, s, y) for inverse in inverses]
        require(follows, f"the step to result[{k}] does not go in the direction of {method}")


def smo_trace(given: Fields, result: Any, tolerance: float) -> None:
    """Each step moves a pair to the top of its parabola or to the edge of the box. Any pair will do."""
    matrix, low, high = given["matrix"], given["low"], given["high"]
    for k, (before, after) in enumerate(_moves(given, result, [0.0] * len(low))):
        move, g = subtract(after, before), subtract(given["signs"], times(matrix, before))
        i, j = move.index(max(move)), move.index(min(move))
        require(i != j, f"the step to result[{k}] moves no pair")
        peak = (g[i] - g[j]) / (matrix[i][i] + matrix[j][j] - 2 * matrix[i][j])
        amount = min(peak, high[i] - before[i], before[j] - low[j])
        wanted = [amount * ((m == i) - (m == j)) for m in range(len(move))]
        require(
            norm(subtract(move, wanted)) <= tolerance * amount,
            f"the step to result[{k}] should move {amount:.10g} from unknown {j} to {i}, and change no other",
        )


def rescale(given: Fields, result: Any, tolerance: float) -> None:
    """The variance may divide by n or by n − 1, and the range may start at −1 or at 0. Weights are all 1."""
    column, n = given["column"], len(given["column"])
    centred, low, high = [x - sum(column) / n for x in column], min(column), max(column)
    choices = {
        "standard": [scale(math.sqrt(m) / norm(centred), centred) for m in (n, n - 1)],
        "range": [[a + (1 - a) * (x - low) / (high - low) for x in column] for a in (-1, 0)],
    }
    faults = {"standard": "a mean of 0 and a deviation of 1", "range": "ends at -1 and 1, or at 0 and 1"}
    for key, allowed in choices.items():
        found = _field(result, key)
        require(
            are_numbers(found, n) and any(math.dist(found, one) <= tolerance for one in allowed),
            f"result.{key} should be the column, shifted and scaled to have {faults[key]}",
        )


def stratified_folds(given: Fields, result: Any, tolerance: float) -> None:
    """Each class is shared as evenly as it can be, whichever rows go where."""
    labels, folds = given["labels"], range(given["count"])
    is_valid = are_numbers(result, len(labels)) and all(fold in folds for fold in result)
    require(is_valid, f"result should give each of the {len(labels)} rows a fold from 0 to {folds[-1]}")
    for label in sorted(set(labels)):
        counts = [list(zip(labels, result)).count((label, fold)) for fold in folds]
        require(max(counts) - min(counts) <= 1, f"the folds have {counts} rows of class {label}")


def make_splits(given: Fields, result: Any, tolerance: float) -> None:
    """Each row is held out of one stratified fold, and used in every other."""
    rows, count = range(len(given["labels"])), given["count"]
    require(isinstance(result, list) and len(result) == count, f"result should be a list of {count}")
    for k, split in enumerate(result):
        used, held_out = _field(split, "used"), _field(split, "held_out")
        listed = used + held_out if isinstance(used, list) and isinstance(held_out, list) else []
        is_split = are_numbers(listed, len(rows)) and sorted(listed) == list(rows)
        require(is_split, f"result[{k}] should have each row once, in used or in held_out")
    held = sorted((i, k) for k, split in enumerate(result) for i in split["held_out"])
    require([i for i, _ in held] == list(rows), "each row should be held out exactly once")
    stratified_folds(given, [k for _, k in held], tolerance)


def polynomial_features(given: Fields, result: Any, tolerance: float) -> None:
    """Every product up to the degree is there once, in any order. The row has whole numbers."""
    row, values = given["row"], _field(result, "values")
    wanted = sorted(features.polynomial_features(row, features.polynomial_terms(len(row), given["degree"])))
    is_same = are_numbers(values, len(wanted)) and sorted(values) == wanted
    require(is_same, f"result.values should be {', '.join(f'{x:g}' for x in wanted)} in some order")


def polynomial_map(given: Fields, result: Any, tolerance: float) -> None:
    """φ(x)·φ(x) = K(x, x), in any order of the features."""
    require(isinstance(result, list) and all(map(is_number, result)), "result should be a list of numbers")
    [wanted] = kernels.kernel_row(kernels.Kernel(**given["kernel"]), given["x"], [given["x"]])
    found = dot(result, result)
    fault = f"the features' squares sum to {found:.10g}, and K(x, x) is {wanted:.10g}"
    require(abs(found - wanted) <= tolerance * wanted, fault)


LAWS: dict[str, Callable[[Fields, Any, float], None]] = {
    check.__name__: check
    for check in (
        *(line_search, optimiser_trace, smo_trace, rescale, stratified_folds, make_splits),
        *(polynomial_features, polynomial_map),
    )
}
