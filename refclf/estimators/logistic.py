"""Logistic and softmax regression: choose the penalty and the solver, and insist on a certificate."""

from typing import Any, Optional, Union

from .. import limits
from ..errors import ConvergenceError, InputError, LimitError, NoOptimumError
from ..learn.kernel_logistic import landmark_coefficients
from ..learn.kernels import kernel_features
from ..learn.maximum_likelihood import Outcome, complete_separation, fit_unpenalised, try_complete_separation
from ..learn.regression import Estimate, fit_firth, fit_penalised
from ..learn.scaling import standard_scaling
from ..learn.separation import Separation
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot, norm
from ..optimize.minimize import METHODS, converged
from ..optimize.objective import State
from ..text import counted
from .description import Legend, Remarks
from .fitted import Evidence, Step, kernel_rule, linear_rule
from .inputs import Sample, is_finite
from .kernel_classifier import KernelClassifier, found_indefinite
from .logistic_details import WAYS_OUT, Details, logistic_remarks, separation_text
from .settings import check_choice, require

WIDE = 200  # unknowns past which a Hessian costs more than the steps that it saves
NO_CANCELLING = 1e7  # terms below this size leave a score right to 1e-9
NO_PENALTY = ("A fit with no penalty", "Give a penalty, such as --l2 1.")
SOLVERS = {
    "newton": "Newton's method",
    "gd": "gradient descent",
    "cg": "conjugate gradient",
    "bfgs": "BFGS",
    "lbfgs": "L-BFGS",
}


class LogisticRegression(KernelClassifier):
    """Minimise Σ log loss + (l2 / 2)‖w‖². Past two classes this is softmax regression.

    >>> model = LogisticRegression().fit([[0], [0], [0], [1], [1], [1]], ["a", "a", "b", "a", "b", "b"])
    >>> [round(p, 6) for p in model.predict_proba([[1]])[0]]
    [0.333333, 0.666667]

    Args:
        l2: The penalty. `"auto"` is none, unless the data is separated and so has no maximum-likelihood
            estimate: then it is 1 on standardised columns. Under a kernel `"auto"` is 1.
        solver: `"newton"`, `"gd"`, `"cg"`, `"bfgs"` or `"lbfgs"`. `"auto"` is Newton, or L-BFGS on wide data.
        firth: Use Firth's estimate, for two classes, in place of `l2`.
        kernel: `"linear"`, `"poly"`, `"rbf"`, or a function of two rows.
        gamma: The kernel's γ. None is 1 / (columns × the variance of the cells).
        kernel_degree: The degree of `"poly"`.
        coef0: The constant of `"poly"`.
        multiclass: `"ovr"` or `"ovo"`. `"auto"` is softmax, or one-vs-rest under a kernel.
        class_weight: `"balanced"` gives every class the same total weight.
    """

    Details = Details
    log_odds = True
    factors_kernel = True

    def __init__(
        self,
        *,
        l2: Union[float, str] = "auto",
        solver: str = "auto",
        firth: bool = False,
        kernel: Any = "linear",
        gamma: Optional[float] = None,
        kernel_degree: int = 3,
        coef0: float = 1.0,
        multiclass: str = "auto",
        class_weight: Optional[str] = None,
    ) -> None:
        self.l2, self.solver, self.firth = l2, solver, firth
        self.kernel, self.gamma, self.kernel_degree, self.coef0 = kernel, gamma, kernel_degree, coef0
        self.multiclass, self.class_weight = multiclass, class_weight

    def _check_settings(self) -> None:
        is_valid = self.l2 == "auto" or (is_finite(self.l2) and float(self.l2) >= 0.0)
        require(is_valid, "l2", self.l2, "'auto' or a finite number, 0 or more")
        check_choice("solver", self.solver, ["auto", *SOLVERS])
        check_choice("firth", self.firth, [False, True])
        if self.firth and (self._has_penalty() or self.solver not in ("auto", "newton")):
            raise InputError(
                "Firth's estimate has its own penalty and solver. Leave out l2, kernel and solver."
            )
        if self.kernel != "linear" and self.l2 == 0:
            raise InputError("A kernel can fit nearly any labels, so it needs a penalty. Give an l2 above 0.")

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        super()._check_size(rows, width, classes)
        if self.firth:
            _check_dense(min(rows, width + 1), "Firth's estimate", "Use --l2 instead.")
        elif not self._has_penalty() and rows > 2 * (width + 1):  # too many rows to expect separation
            _check_dense((classes - 1) * (width + 1), *NO_PENALTY)

    def unused_settings(self) -> dict[str, str]:
        return {**super().unused_settings(), **({"l2": "--firth takes its place"} if self.firth else {})}

    def _has_penalty(self) -> bool:
        return self.kernel != "linear" or self.l2 not in ("auto", 0)

    def depends_on_units(self) -> bool:
        return self._has_penalty()

    def _strategy(self, classes: int) -> str:
        is_softmax = self.multiclass == "auto" and self.kernel == "linear"
        return "" if is_softmax else super()._strategy(classes)

    def _solve_parts(self, sample: Sample) -> None:
        super()._solve_parts(sample)
        self._withhold_inference()

    def _solve(self, sample: Sample) -> None:
        solve = self._solve_linear if self.kernel == "linear" else self._solve_with_kernel
        solve(sample)
        self._withhold_inference()

    def _withhold_inference(self) -> None:
        """Class weights are not counts of rows, so the usual errors would be too small."""
        if self.class_weight:
            for fit in self.fits():
                fit.details_ = fit.details_._replace(std_errors=None, goodness=None)

    def _solve_linear(self, sample: Sample) -> None:
        l2, separation = 0.0, None
        if self.firth:
            separation, estimate = self._firth(sample)
        elif self._has_penalty():
            l2 = float(self.l2)
            estimate = self._penalised(sample, [l2] * len(sample.terms))
        else:
            solver = "newton" if self.solver == "auto" else self.solver
            separation, found = self._maximum_likelihood(sample, solver)
            if separation is None:
                raise ConvergenceError("Rounding hides whether the data is separated.", None, NO_PENALTY[1])
            estimate = self._certified(found, solver) if found else self._fallback(sample, separation)
            l2 = 0.0 if found else 1.0
        self.rule_ = linear_rule(estimate.thetas)
        self._check_rounding(sample, estimate)
        std_errors = estimate.std_errors or None
        self.details_ = Details(l2, separation, estimate.dependent, std_errors, estimate.goodness)

    def _fallback(self, sample: Sample, separation: Separation) -> Estimate:
        """For separated data. l2 = 1 on a standardised column is l2 = spread² on the column as it stands."""
        if self.l2 == 0:
            cause = separation_text(separation, Legend(sample.terms, []), with_rows=False)
            raise NoOptimumError(f"{cause} Leave out l2 = 0 to fit with a penalty. {WAYS_OUT}")
        spreads = [standard_scaling(column, sample.weights).spread for column in zip(*sample.rows)]
        return self._penalised(sample, [spread * spread for spread in spreads])

    def _check_rounding(self, sample: Sample, estimate: Estimate) -> None:
        """Where a score is the difference of huge terms, rounding θ to the raw units can undo the optimum."""
        if max(map(norm, sample.rows)) * max(map(norm, estimate.thetas)) < NO_CANCELLING:
            return
        logs = map(self.log_probabilities, self.scores(sample.rows))
        loss = -dot(sample.weights, [row[label] for row, label in zip(logs, sample.labels)])
        promised = estimate.goodness.deviance / 2 if estimate.goodness else estimate.objective
        if not loss <= promised * (1.0 + 1e-6):
            raise ConvergenceError(
                "No certified answer: some values are so large, beside their differences, that rounding "
                "spoils the scores.",
                estimate.last_step,
                "Subtract a typical value from such a column.",
            )

    def _solve_with_kernel(self, sample: Sample) -> None:
        kernel = self._kernel_for(sample)
        indefinite = found_indefinite(kernel, sample.rows)
        features = kernel_features(kernel, sample.rows, len(sample.rows))
        assert features is not None  # there are never more features than rows
        l2 = 1.0 if self.l2 == "auto" else float(self.l2)
        rows = [row or [0.0] for row in features.rows]
        theta = self._penalised(sample._replace(rows=rows), [l2] * len(rows[0])).thetas[0]
        betas = landmark_coefficients(features, theta[1 : len(features.landmarks) + 1])
        self.rule_ = kernel_rule(kernel, [sample.rows[i] for i in features.landmarks], betas, theta[0])
        self.details_ = Details(l2, None, [], None, None, indefinite)
        if indefinite:
            self.evidence_ = self.evidence_._replace(converged=False, measure="", optimality=None)

    def _penalised(self, sample: Sample, penalties: Vector) -> Estimate:
        unknowns = max(sample.labels) * (len(penalties) + 1)
        solvers = [self.solver]
        if self.solver == "auto":
            solvers = ["newton"] if unknowns <= WIDE else ["lbfgs"]
            solvers += ["newton"] if WIDE < unknowns <= limits.DENSE_UNKNOWNS else []
        elif self.solver in ("newton", "bfgs"):
            _check_dense(unknowns, SOLVERS[self.solver], "Use --solver lbfgs.")
        for solver in solvers:
            self.history_.clear()
            estimate = fit_penalised(
                sample.rows, sample.labels, sample.weights, penalties, METHODS[solver], self._record
            )
            if converged(estimate.last_step):
                break
        return self._certified(estimate, solver)

    def _maximum_likelihood(self, sample: Sample, solver: str) -> Outcome:
        width, thetas = len(sample.terms) + 1, None
        if max(sample.labels) * width > WIDE:
            # Wide data is nearly always separated, and L-BFGS can show that without a Hessian.
            thetas = try_complete_separation(sample.rows, sample.labels)
        if thetas is not None:
            outcome = Outcome(complete_separation(sample.rows, sample.labels, thetas), None)
        else:
            _check_dense(max(sample.labels) * min(len(sample.rows), width), *NO_PENALTY)
            outcome = fit_unpenalised(
                sample.rows, sample.labels, sample.weights, METHODS[solver], self._record
            )
        if outcome.separation is None:
            return outcome
        numbers = [sample.numbers[i] for i in outcome.separation.rows]
        return Outcome(outcome.separation._replace(rows=numbers), outcome.estimate)

    def _firth(self, sample: Sample) -> tuple[Optional[Separation], Estimate]:
        if max(sample.labels) > 1:
            raise InputError("Firth's estimate is for two classes. Add --multiclass ovr, or use --l2.")
        separation, _ = self._maximum_likelihood(sample, "newton")
        self.history_.clear()
        estimate = fit_firth(sample.rows, sample.labels, sample.weights, self._record)
        return separation, self._certified(estimate, "newton")

    def _record(self, state: State) -> None:
        self.history_.append(Step(state.point.value))

    def _certified(self, estimate: Estimate, solver: str) -> Estimate:
        last = estimate.last_step
        measure = "Newton decrement" if solver == "newton" else "relative gradient"
        if not converged(last):
            advice = "Try a larger --l2." if self._has_penalty() else NO_PENALTY[1]
            advice = "Use --l2 instead of --firth." if self.firth else advice
            raise ConvergenceError(
                f"No certified answer: {SOLVERS[solver]} stopped after {counted(estimate.steps, 'step')} "
                f"with a {measure} of {last.optimality:.1e}.",
                last,
                advice if solver == "newton" else "Try --solver newton.",
                is_slow=solver != "newton",
            )
        self.evidence_ = Evidence(
            SOLVERS[solver], estimate.objective, True, measure, last.optimality, estimate.steps
        )
        return estimate

    @property
    def l2_(self) -> float:
        """The penalty that was used; the largest, if there are parts."""
        return max(float(fit.details_.l2) for fit in self.fits())

    @property
    def separation_(self) -> Optional[Separation]:
        """The kind of separation, with the columns and rows to blame. None if a penalty was asked for."""
        found: Optional[Separation] = self._single().separation
        return found

    @property
    def std_errors_(self) -> Optional[Matrix]:
        """The standard errors of (b, w) for each row of `coef_`. None if penalised, or in doubt."""
        errors: Optional[Matrix] = self._single().std_errors
        return errors

    def _single(self) -> Any:
        if len(self.fits()) > 1:
            raise AttributeError("Each fit between two classes has its own. Look in parts_.")
        return self.details_

    def is_sound(self) -> bool:
        if self.rule_ is None:
            return super().is_sound()
        details, width = self.details_, self.n_features_in_
        columns = details.dependent + (details.separation.columns if details.separation else [])
        shape = [width + 1] * len(self.rule_.weights)
        has_shape = details.std_errors is None or list(map(len, details.std_errors)) == shape
        return super().is_sound() and has_shape and all(0 <= j < width for j in columns)

    def remarks(self, legend: Legend) -> Remarks:
        reference = legend.classes[0] if len(self.classes_) > 2 else None
        remarks = logistic_remarks(self.details_, legend, self.settings_, reference)
        return remarks._replace(facts=[*self._kernel_facts(), *remarks.facts])


def _check_dense(unknowns: int, subject: str, remedy: str) -> None:
    if unknowns > limits.DENSE_UNKNOWNS:
        raise LimitError(
            f"{subject} takes at most {limits.DENSE_UNKNOWNS:,} coefficients, "
            f"and here there are {unknowns:,}. {remedy}"
        )
