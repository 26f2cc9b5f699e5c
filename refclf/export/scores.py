"""From the terms to scores, a class and probabilities."""

import math
from itertools import accumulate, groupby

from ..data.terms import Encoding
from ..fitted.details import PositiveOnlyDetails
from ..fitted.fit import Fit, rules_of
from ..fitted.predict import cut
from ..learn.kernels import Kernel
from ..learn.one_vs_one import class_pairs
from ..learn.positive_unlabeled import intercept_shift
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
VOTE = """
    "Each pair votes. A class's summed decisions, squashed to under a third of a vote, break ties."
    votes = zeros({classes})
    sums = zeros({classes})
    for i in range({pairs}):
        share = 1.0 if scores[i] > 0.0 else 0.0 if scores[i] < 0.0 else 0.5
        votes[PAIRS[i][0]] += 1.0 - share
        votes[PAIRS[i][1]] += share
        sums[PAIRS[i][0]] -= scores[i]
        sums[PAIRS[i][1]] += scores[i]
"""
SQUASH = """
    for k in range({classes}):
        votes[k] += sums[k] / (abs(sums[k]) + 1.0) / 3.0
"""
# The equations are those of `learn.coupling`. With 1 added to every entry, Q is positive definite, so
# elimination needs no choice of pivot, which SQL could not make. The last column is the right-hand side.
COUPLE = """
    "Couple the pairs' probabilities, by Wu, Lin and Weng's second method: solve (Q + 1) p = 1."
    q = matrix({classes}, {classes} + 1)
    for k in range({classes}):
        for m in range({classes} + 1):
            q[k][m] = 1.0
    for i in range({pairs}):
        k = PAIRS[i][0]
        m = PAIRS[i][1]
        odds = exp(max(-abs(scores[i]), -300.0))
        later = (1.0 if scores[i] >= 0.0 else odds) / (1.0 + odds)
        earlier = (odds if scores[i] >= 0.0 else 1.0) / (1.0 + odds)
        q[k][k] += later * later
        q[m][m] += earlier * earlier
        q[k][m] -= later * earlier
        q[m][k] -= later * earlier
    for i in range({classes}):
        for k in range({classes}):
            if k != i:
                for m in range(i + 1, {classes} + 1):
                    q[k][m] -= q[k][i] * q[i][m] / q[i][i]
    p = zeros({classes})
    for k in range({classes}):
        p[k] = max(q[k][{classes}] / q[k][k] - k * 1e-15, 0.0); "Rounding must not take a tie from the first."
"""
SIGMOID = """
    "The sigmoid, in a form that cannot overflow."
    p = zeros(2)
    odds = exp(-abs({z}))
    p[0] = (odds if {z} >= 0.0 else 1.0) / (1.0 + odds)
    p[1] = (1.0 if {z} >= 0.0 else odds) / (1.0 + odds)
"""
CORRECT = """
    "Divide by the share of the positives that were labelled."
    p[1] = min(p[1] / {alpha}, 1.0)
    p[0] = 1.0 - p[1]
"""
LOG_SIGMOIDS = """
    "Each class has its own sigmoid. Take its log, so that they can be compared however small they are."
    for k in range({classes}):
        scores[k] = min(scores[k], 0.0) - log(1.0 + exp(-abs(scores[k])))
"""
SOFTMAX = """
    "The softmax, with the largest score taken from each so that none overflows."
    p = zeros({classes})
    top_score = scores[winner]
    for k in range({classes}):
        p[k] = exp(scores[k] - top_score)
"""
NORMALISE = """
    total_p = 0.0
    for k in range({classes}):
        total_p += p[k]
    for k in range({classes}):
        p[k] = p[k] / total_p
"""


def add_scores(program: Program, fit: Fit, encoding: Encoding, can_overflow: bool) -> None:
    """The steps of `fitted.predict`, in its order."""
    classes, intercepts = encoding.classes, [b for rule in rules_of(fit) for b in rule.intercepts]
    count, labels = len(intercepts), _score_labels(fit, classes)
    program.table("classes", "The classes.", classes)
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
    if count == 1:
        values = _decide_between_two(program, fit)
    else:
        values = _decide_among_many(program, fit, len(classes), can_overflow)
    program.add("return prediction(CLASSES[winner], {values})", values=values)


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


def _decide_between_two(program: Program, fit: Fit) -> str:
    """Set `winner`, and return the name of the array that goes with it."""
    boundary = cut(fit, fit.threshold)
    where = "" if fit.threshold is None else f", where its probability is {fit.threshold}"
    program.comment(f"The second class wins above this score{where}.")
    choice = f"1 if scores[0] > {boundary} else 0" if math.isfinite(boundary) else int(boundary < 0.0)
    program.add("winner = {choice}", choice=choice)
    if not fit.link:
        return "scores"
    if isinstance(fit.details, PositiveOnlyDetails):
        alpha = fit.details.frequency.alpha
        program.add(
            'labelled = scores[0] - {shift}; "the log odds of having a label"', shift=intercept_shift(alpha)
        )
        program.add(SIGMOID, z="labelled")
        program.add(CORRECT, alpha=alpha)
    else:
        program.add(SIGMOID, z="scores[0]")
    return "p"


def _decide_among_many(program: Program, fit: Fit, classes: int, can_overflow: bool) -> str:
    values = "scores"
    if fit.strategy == "ovo":
        pairs = list(map(list, class_pairs(classes)))
        program.table("pairs", "The negative and the positive class of each score.", pairs)
        values = "p" if fit.calibration else "votes"
        program.add(COUPLE if fit.calibration else VOTE, classes=classes, pairs=len(pairs))
        if not fit.calibration:
            program.add(CHECK_FINITE if can_overflow else FLUSH, array="sums", count=classes)
            program.add(SQUASH, classes=classes)
    program.comment("The largest wins, and the first of a tie.")
    program.add("winner = argmax({values})", values=values)
    if not fit.link:
        return values
    if fit.strategy == "ovr":
        program.add(LOG_SIGMOIDS, classes=classes)
    if values == "scores":
        program.add(SOFTMAX, classes=classes)
    program.add(NORMALISE, classes=classes)
    return "p"
