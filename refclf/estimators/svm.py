"""The support vector machine as an estimator: choose a solver, and insist on a closed duality gap."""

import math
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import ConvergenceError, NoOptimumError
from ..learn.hyperplane import Hyperplane, to_signs
from ..learn.kernel_logistic import landmark_coefficients
from ..learn.kernel_svm import fit_kernel_svm
from ..learn.kernels import Kernel, kernel_features
from ..learn.rounding import clear_of_rounding, relative_gap
from ..learn.svm import Machine, fit_linear_svm
from ..numerics.matrices import weighted_sum
from ..numerics.vectors import Vector, dot, multiply, norm, scale, subtract
from ..optimize.interior_point import CERTIFIED
from ..text import number
from .description import Legend, Remarks, rows_text
from .fitted import Evidence, Rule, Step, apply_rule, kernel_rule, linear_rule
from .inputs import Sample, is_finite
from .kernel_classifier import INDEFINITE, KernelClassifier, found_indefinite
from .lp import ALL_ZERO, INTERIOR_POINT, certified_lp, flattened
from .settings import require

NARROW = 100  # columns that the interior-point method takes, however few the rows
MOST_FEATURES = 500  # past this, writing a kernel's features out costs more than it can save
PAIRS_PER_ROW = 100  # SMO's budget, beyond the first LEAST_PAIRS
LEAST_PAIRS = 20_000
SCALED = 1e3  # the longest row of scaled columns
CANCELLED = 1e-8
FINITE_C = "Give a finite --C, such as 1."


class Details(NamedTuple):
    support: list[int]  # the numbers of the support vectors' rows
    dual_coefficients: Vector  # α y for each
    margin: Optional[float]  # 1 / ‖w‖
    indefinite: bool


class Solution(NamedTuple):
    machine: Machine
    rule: Rule
    solver: str


class SVM(KernelClassifier):
    """Minimise ½‖w‖² + C Σ hinge, to a relative duality gap of 1e-6 or less.

    >>> model = SVM(C=float("inf")).fit([[0], [1], [4]], ["a", "a", "b"])
    >>> model.support_, round(model.margin_, 6)
    ([1, 2], 1.5)

    Args:
        C: The price of each unit by which a row falls short of the margin. Infinity is the hard margin.
        kernel: `"linear"`, `"poly"`, `"rbf"`, or a function of two rows.
        gamma: The kernel's γ. None is 1 / (columns × the variance of the cells).
        kernel_degree: The degree of `"poly"`.
        coef0: The constant of `"poly"`.
        multiclass: `"ovo"`, which is what `"auto"` means, or `"ovr"`.
        class_weight: `"balanced"` gives every class the same total weight.
    """

    Details = Details
    usual_strategy = "ovo"

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: Any = "linear",
        gamma: Optional[float] = None,
        kernel_degree: int = 3,
        coef0: float = 1.0,
        multiclass: str = "auto",
        class_weight: Optional[str] = None,
    ) -> None:
        self.C = C
        self.kernel, self.gamma, self.kernel_degree, self.coef0 = kernel, gamma, kernel_degree, coef0
        self.multiclass, self.class_weight = multiclass, class_weight

    def _check_settings(self) -> None:
        is_valid = math.inf == self.C or (is_finite(self.C) and self.C > 0)
        require(is_valid, "C", self.C, "a number above 0, or inf")

    def _solve(self, sample: Sample) -> None:
        count, width, indefinite = len(sample.rows), len(sample.terms), False
        if self.kernel != "linear":
            kernel = self._kernel_for(sample)
            indefinite = found_indefinite(kernel, sample.rows)
            solution = self._dual(kernel, sample, indefinite)
            indefinite = indefinite or found_indefinite(kernel, solution.rule.basis)
        elif width <= max(NARROW, min(count, limits.DENSE_UNKNOWNS // 2)):
            solution = self._primal(sample)
        else:
            solution = self._wide(sample)
        machine, self.rule_ = solution.machine, solution.rule
        self.evidence_ = _evidence(solution, sample, indefinite)
        support = [i for i, alpha in enumerate(machine.alpha) if alpha > 0.0]
        self.details_ = Details(
            [sample.numbers[i] for i in support],
            [machine.alpha[i] if sample.labels[i] else -machine.alpha[i] for i in support],
            1.0 / machine.norm if machine.norm and not indefinite else None,
            indefinite,
        )

    def _primal(self, sample: Sample) -> Solution:
        """The interior-point method, whose system has one equation for each column."""
        if math.isinf(self.C) and certified_lp(sample, [], FINITE_C).overlap is not None:
            raise _no_hard_margin("the classes overlap")
        values: Vector = []
        costs = scale(float(self.C), sample.weights)
        machine = fit_linear_svm(
            sample.rows, to_signs(sample.labels), costs, lambda state: values.append(state.value)
        )
        self.history_ = [Step(value / (values[-1] or 1.0) * machine.objective) for value in values]
        rule = linear_rule([[machine.bias, *machine.weights]])
        # Under a small C the weights are tiny and still right. They are noise only if Σ αyx has cancelled.
        total = sum(machine.alpha)
        sizes = [total * (max(column) - min(column)) for column in zip(*sample.rows)]
        if all(abs(w) <= CANCELLED * size for w, size in zip(machine.weights, sizes)):
            rule = flattened(rule, sample)
            machine = machine._replace(norm=norm(rule.weights[0]))
        return Solution(machine, rule, INTERIOR_POINT)

    def _wide(self, sample: Sample) -> Solution:
        """With more columns than rows the dual is smaller. Moving the origin to a row keeps x·z accurate."""
        origin = sample.rows[0]
        moved = sample._replace(rows=[subtract(row, origin) for row in sample.rows])
        machine, rule, solver = self._dual(Kernel("linear"), moved, False)
        weights = weighted_sum(rule.basis, rule.weights[0]) if rule.basis else [0.0] * len(origin)
        return Solution(machine, linear_rule([[rule.intercepts[0] - dot(weights, origin), *weights]]), solver)

    def _dual(self, kernel: Kernel, sample: Sample, indefinite: bool) -> Solution:
        """SMO, which crawls when the kernel is nearly of low rank. That is when its features are few."""
        signs, costs = to_signs(sample.labels), scale(float(self.C), sample.weights)
        if math.isinf(self.C):
            if indefinite:
                raise _no_hard_margin("the kernel is indefinite")
            sides = {tuple(row): y for row, y in zip(sample.rows, signs)}
            if any(sides[tuple(row)] != y for row, y in zip(sample.rows, signs)):
                raise _no_hard_margin("two equal rows differ in class")
        budget = LEAST_PAIRS + PAIRS_PER_ROW * len(signs)
        machine = fit_kernel_svm(
            kernel, sample.rows, signs, costs, budget, lambda now: self.history_.append(Step(now.objective))
        )
        rule = kernel_rule(kernel, sample.rows, multiply(signs, machine.alpha), machine.bias)
        by_smo = Solution(machine, rule, "SMO")
        if indefinite or machine.gap <= CERTIFIED:
            return by_smo
        return self._by_features(kernel, sample) or by_smo

    def _by_features(self, kernel: Kernel, sample: Sample) -> Optional[Solution]:
        features = kernel_features(kernel, sample.rows, MOST_FEATURES)
        if features is None or not features.landmarks:
            return None
        machine = self._primal(sample._replace(rows=features.rows)).machine
        basis = [sample.rows[i] for i in features.landmarks]
        betas = landmark_coefficients(features, machine.weights)
        # The features are exact only to rounding, so the gap must cover the scores that will really be used.
        # As a column of their own, in units of ‖w‖, they make a linear SVM with the same objective.
        size = machine.norm or 1.0
        column = [[z / size] for (z,) in apply_rule(kernel_rule(kernel, basis, betas, 0.0), sample.rows)]
        signs, costs = to_signs(sample.labels), scale(float(self.C), sample.weights)
        plane, value = clear_of_rounding(Hyperplane([machine.norm], machine.bias), column, signs, costs, 1.0)
        rule = kernel_rule(kernel, basis, scale(plane.weights[0] / size, betas), plane.bias)
        gap = relative_gap(value, machine.objective, machine.gap)
        return Solution(machine._replace(objective=value, gap=gap), rule, INTERIOR_POINT)

    def fitted_classes(self, sample: Sample) -> list[int]:
        """At the optimum only a support vector can be wrong, so a kernel need not score the other rows."""
        if self.parts_ or not self.converged_:
            return super().fitted_classes(sample)
        support, classes = set(self.details_.support), list(sample.labels)
        doubtful = [i for i, place in enumerate(sample.numbers) if place in support]
        for i, predicted in zip(doubtful, super().fitted_classes(sample.subset(doubtful))):
            classes[i] = predicted
        return classes

    @property
    def support_(self) -> list[int]:
        """The support vectors, by their positions in X."""
        return sorted({i for fit in self.fits() for i in fit.details_.support})

    @property
    def dual_coef_(self) -> list[Vector]:
        """α y for each of `support_`: one row for two classes, else one for each part."""
        found = [dict(zip(fit.details_.support, fit.details_.dual_coefficients)) for fit in self.fits()]
        support = self.support_
        return [[betas.get(i, 0.0) for i in support] for betas in found]

    @property
    def margin_(self) -> Optional[float]:
        """1 / ‖w‖, the distance from the boundary to the edge of the band; the narrowest, among parts."""
        return min(filter(None, [fit.details_.margin for fit in self.fits()]), default=None)

    def remarks(self, legend: Legend) -> Remarks:
        details, cost = self.details_, float(self.settings_["C"])
        facts = [
            *self._kernel_facts(),
            ("C", "inf (hard margin)" if math.isinf(cost) else number(cost)),
            ("Support vectors", rows_text(details.support, legend)),
        ]
        cautions = []
        if details.margin is not None:
            units = ", in scaled units" if any(s.spread != 1.0 for s in legend.scalings) else ""
            facts.append(("Margin", f"{number(details.margin)} on each side{units}"))
        else:
            cautions = [INDEFINITE if details.indefinite else ALL_ZERO]
        figures = {"support_vectors": details.support, "margin": details.margin}
        return Remarks("Support vector machine", facts, cautions, figures)


def _evidence(solution: Solution, sample: Sample, indefinite: bool) -> Evidence:
    machine, solver = solution.machine, solution.solver
    if indefinite:
        return Evidence(solver, None, False, "", None, machine.steps)
    if not machine.gap <= CERTIFIED:
        raise ConvergenceError(
            f"No certified answer: {solver} stopped with a relative duality gap of {machine.gap:.1e}.",
            machine.last_step,
            "Try a smaller --C." if max(map(norm, sample.rows)) < SCALED else "Scale the columns.",
            is_slow=solver == "SMO",
        )
    return Evidence(solver, machine.objective, True, "relative duality gap", machine.gap, machine.steps)


def _no_hard_margin(cause: str) -> NoOptimumError:
    return NoOptimumError(f"There is no hard margin, because {cause}. {FINITE_C}")
