"""Solve the SVM for its coefficients, by the interior-point method."""

import math
from typing import NamedTuple

from ..errors import NoOptimumError
from ..fitted.fit import Rule, linear_rule
from ..fitted.sample import Sample
from ..learn.hyperplane import to_signs
from ..learn.safeguards.margins import fit_linear_svm
from ..learn.svm import SVMSolution
from ..numerics.vectors import Vector
from ..spelling import option
from .lp import INTERIOR_POINT, solve_lp


class Attempt(NamedTuple):
    solution: SVMSolution
    rule: Rule
    solver: str
    objectives: Vector  # on the way


def primal(sample: Sample, costs: Vector) -> Attempt:
    """The interior-point method, whose system has one equation for each column."""
    if math.inf in costs and solve_lp(sample, _give_a_finite_cost()).proof is not None:
        raise no_hard_margin("the classes overlap")
    values: Vector = []  # in the solver's own unit
    fit = fit_linear_svm(sample.rows, to_signs(sample.labels), costs, lambda now: values.append(now.value))
    objectives = [value / (values[-1] or 1.0) * fit.objective for value in values]
    return Attempt(fit, linear_rule([[fit.bias, *(fit.weights or [])]]), INTERIOR_POINT, objectives)


def no_hard_margin(cause: str) -> NoOptimumError:
    return NoOptimumError(f"There is no hard margin, because {cause}.", _give_a_finite_cost())


def _give_a_finite_cost() -> str:
    return f"Give a finite cost, such as {option('C', 1)}."
