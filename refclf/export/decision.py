"""From the scores to a class and its probabilities, as in `fitted.predict`."""

import math

from ..fitted.details import PositiveOnlyDetails
from ..fitted.fit import Fit, rules_of
from ..fitted.predict import cut
from ..learn.one_vs_one import class_pairs
from ..learn.positive_unlabeled import intercept_shift
from .program import Program
from .scores import CHECK_FINITE, FLUSH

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


def add_decision(program: Program, fit: Fit, classes: list[str], can_overflow: bool) -> None:
    program.table("classes", "The classes.", classes)
    if sum(len(rule.intercepts) for rule in rules_of(fit)) == 1:
        values = _decide_between_two(program, fit)
    else:
        values = _decide_among_many(program, fit, len(classes), can_overflow)
    program.add("return prediction(CLASSES[winner], {values})", values=values)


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
