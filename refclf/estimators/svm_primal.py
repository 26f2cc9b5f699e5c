"""Solve the SVM for its coefficients, by whichever method should be quickest."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from .. import limits
from ..errors import NoOptimumError
from ..fitted.fit import Rule, linear_rule
from ..fitted.sample import Sample
from ..learn import svm
from ..learn.hyperplane import to_signs
from ..learn.safeguards import large_svm
from ..learn.safeguards.margins import centre_for_svm, certified, fit_wide_svm
from ..learn.safeguards.narrowing import is_wide
from ..learn.svm import SVMSolution
from ..numerics.columns import Columns, row_keys, stored_cells
from ..numerics.sparse import design_of
from ..numerics.vectors import Vector
from ..optimize.interior_point import State
from ..optimize.interior_point_safeguards import CERTIFIED, TOLERANCE
from ..progress import Progress, announce
from ..spelling import option
from .lp import GAP, INTERIOR_POINT, solve_lp

LAGRANGIAN = "the augmented Lagrangian method"
MAX_EXTRA_WORK = 3e7  # multiplications; up to this, the interior-point method is preferred for its accuracy
# The augmented Lagrangian method is slow where C is large or the optimum is w = 0, so it has two limits.
MAX_PASSES = 10_000  # over the rows, by its conjugate gradients
PATIENCE = 0.35  # its share of the time that the interior-point method would take


class Attempt(NamedTuple):
    solution: SVMSolution
    rule: Rule
    solver: str
    objectives: Vector  # on the way
    margins: Sequence[float] = ()  # as in `Fit`
    restart: Any = None


class Trace:
    """Announces each step of a solver, and keeps the objective there, in the solver's own unit."""

    def __init__(self, solver: str) -> None:
        self.solver, self.values = solver, Vector()

    def add(self, value: float, gap: float, goal: float) -> None:
        announce(Progress(self.solver, len(self.values), GAP, gap, goal))
        self.values.append(value)

    def watch(self, now: State) -> None:
        self.add(now.value, now.optimality, TOLERANCE)

    def attempt(self, fit: SVMSolution) -> Attempt:
        last = self.values[-1] or 1.0
        objectives = [value / last * fit.objective for value in self.values if value < math.inf]
        return Attempt(fit, linear_rule([[fit.bias, *(fit.weights or [])]]), self.solver, objectives)


def primal(sample: Sample, costs: Vector) -> Attempt:
    """Try the quickest method, and the next if that ends with no certificate."""
    signs = to_signs(sample.labels)
    if _is_quicker_by_rows(sample.matrix):
        trace = Trace(INTERIOR_POINT)
        with suppress(OverflowError, ZeroDivisionError):  # the columns are not yet scaled
            fit = fit_wide_svm(sample.matrix, signs, costs, trace.watch)
            if fit and fit.gap <= CERTIFIED:
                return trace.attempt(fit)
    matrix, scalings, penalties = centre_for_svm(sample.matrix, costs)
    interior_work, lagrangian_work, row_work = _work(matrix)
    solvers, max_rows_read = [LAGRANGIAN], float(MAX_PASSES * matrix.height)
    if len(sample.terms) <= limits.DENSE_UNKNOWNS:
        is_slower = interior_work > lagrangian_work + MAX_EXTRA_WORK
        solvers = [LAGRANGIAN, INTERIOR_POINT] if is_slower else [INTERIOR_POINT, LAGRANGIAN]
        max_rows_read = min(max_rows_read, PATIENCE * interior_work / row_work)

    def attempt(solver: str) -> Attempt:
        trace = Trace(solver)
        if solver == LAGRANGIAN:
            if math.inf in costs:
                refuse_equal_rows(sample)
            fit = large_svm.train(
                matrix,
                signs,
                costs,
                penalties[1:],
                max_rows_read,
                lambda now: trace.add(now.objective, now.gap, large_svm.TOLERANCE),
            )
        else:
            if math.inf in costs and solve_lp(sample, _give_a_finite_cost()).proof is not None:
                raise no_hard_margin("the classes overlap")
            fit = svm.train(design_of(matrix), signs, costs, penalties[1:], trace.watch)
        return trace.attempt(certified(fit, scalings, sample.matrix, signs, costs))

    first = attempt(solvers[0])
    if first.solution.gap <= CERTIFIED or not solvers[1:]:
        return first
    second = attempt(solvers[1])
    return second if second.solution.gap <= CERTIFIED else first


def _is_quicker_by_rows(matrix: Columns) -> bool:
    """Whether to form the rows' dot products, and take interior-point steps with a column for each row."""
    if not is_wide(matrix) or matrix.height > limits.DENSE_UNKNOWNS:
        return False
    work = matrix.height * stored_cells(matrix) / 2 + 25 * (2 / 3) * matrix.height**3
    return work < _work(matrix)[1] + MAX_EXTRA_WORK


def _work(matrix: Columns) -> tuple[float, float, float]:
    """Roughly the time of each method, and of one row in conjugate gradients, counted in multiplications."""
    height, width = matrix.height, len(matrix.entries)
    full = sum(len(column.rows) == height for column in matrix.entries)
    cells = stored_cells(matrix) / height  # in a row
    outer_sum = cells**2 / 2 + 5 * (cells - full) ** 2  # a sparse cell costs about ten dense ones
    interior_step = height * (outer_sum + 20 * cells + 300) + width**3 / 6 + 40 * width**2
    row = 20 + min(2.5 * width, 8 * cells)
    newton_step, product = height * (2 * row + 60), min(height, width) * row + 25 * width
    # The counts of steps and products are typical of real tables at C = 1.
    return 25 * interior_step, 65 * newton_step + 1000 * product, row


def refuse_equal_rows(sample: Sample) -> None:
    rows = row_keys(sample.matrix)
    if len(set(zip(rows, sample.labels))) > len(set(rows)):
        raise no_hard_margin("two equal rows differ in class")


def no_hard_margin(cause: str) -> NoOptimumError:
    return NoOptimumError(f"There is no hard margin, because {cause}.", _give_a_finite_cost())


def _give_a_finite_cost() -> str:
    return f"Give a finite cost, such as {option('C', 1)}."
