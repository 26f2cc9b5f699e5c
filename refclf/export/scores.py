"""From the terms to the score of the rule, or those of the parts."""

from itertools import accumulate, groupby

from ..data.terms import Encoding
from ..fitted.fit import Fit, rules_of
from ..learn.kernels import Kernel
from ..learn.one_vs_one import class_pairs
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from .program import Program

CHECK_FINITE = """
    for j in range({count}):
        if not isfinite({array}[j]):
            return no_prediction("the values are so large that the score overflows")
"""
# For SQL. A kernel's score can be the smallest of floats, which any further product would underflow.
FLUSH = """
    for k in range({count}):
        {array}[k] = {array}[k] if abs({array}[k]) > 1e-250 else 0.0
"""
LINEAR = """
    for k in range({count}):
        for j in range({width}):
            scores[{first}k] += {weights}[j][k] * terms[j]
"""
SUPPORT = """
    for k in range({count}):
        for i in rows({support}, {starts}[k], {starts}[k + 1]):
            total = 0.0
            for j in range({width}):
                total += {addend}
            scores[{first}k] += {support}[i][{width}] * {kernel}
"""


def add_scores(program: Program, fit: Fit, encoding: Encoding, can_overflow: bool) -> None:
    """Where nothing can overflow, as in SQL, the program guards against underflow instead."""
    classes, intercepts = encoding.classes, [b for rule in rules_of(fit) for b in rule.intercepts]
    count, labels = len(intercepts), _score_labels(fit, classes)
    program.table("intercepts", "Each score's intercept.", intercepts, labels)
    if can_overflow and any(rule.kernel for rule in rules_of(fit)):  # which can hide an infinite term
        program.add(CHECK_FINITE, array="terms", count=len(encoding.terms))
    program.comment("Find the scores.")
    program.add("scores = zeros({count})", count=count)
    first = 0
    for kernel, alike in groupby(rules_of(fit), lambda rule: rule.kernel):
        lines = [(weights, rule.basis) for rule in alike for weights in rule.weights]
        place = {"first": f"{first} + " if first else "", "count": len(lines), "width": len(encoding.terms)}
        if kernel:
            _add_kernel(program, kernel, lines, place)
        elif encoding.terms:
            rows = list(map(list, zip(*[weights for weights, _ in lines])))
            table = program.table("weights", "Each term's weight in each score.", rows, encoding.term_names)
            program.add(LINEAR, weights=table, **place)
        first += len(lines)
    program.add("for k in range({count}): scores[k] += INTERCEPTS[k]", count=count)
    if fit.calibration:
        rows = list(map(list, zip(fit.calibration.intercepts, fit.calibration.slopes)))
        program.table("sigmoids", "The intercept and the slope that calibrate each score.", rows, labels)
        program.comment("Turn them into log odds.")
        if not can_overflow:
            program.add(FLUSH, array="scores", count=count)
        program.add("for k in range({n}): scores[k] = SIGMOIDS[k][0] + SIGMOIDS[k][1] * scores[k]", n=count)
    if can_overflow:
        program.add(CHECK_FINITE, array="scores", count=count)


def _score_labels(fit: Fit, classes: list[str]) -> list[str]:
    if fit.strategy == "ovo" or len(classes) == 2:
        return [f"{classes[m]} against {classes[k]}" for k, m in class_pairs(len(classes))]
    return classes


def _add_kernel(
    program: Program,
    kernel: Kernel,
    lines: list[tuple[Vector, Matrix]],
    place: dict[str, object],
) -> None:
    """Each of the lines is a score's weights and its support vectors."""
    rows = [[*z, weight] for weights, basis in lines for weight, z in zip(weights, basis)]
    if not rows:
        return
    table = program.table(
        "support", f"Training rows: the {place['width']} scaled terms of each, and its weight.", rows
    )
    ends = accumulate(len(basis) for _, basis in lines)
    starts = program.table(
        "starts", "Where each score's rows start, and where the last score's end.", [0, *ends]
    )
    addend, gamma = f"terms[j] * {table}[i][j]", float(kernel.gamma)
    if kernel.name == "rbf":
        addend = f"(terms[j] - {table}[i][j]) * (terms[j] - {table}[i][j])"
    formulas = {
        "linear": "total",
        "poly": f"power({gamma} * total + {float(kernel.coef0)}, {float(kernel.degree)})",
        "rbf": f"exp({-gamma} * total)",
    }
    program.add(SUPPORT, support=table, starts=starts, addend=addend, kernel=formulas[kernel.name], **place)
