"""The linear-programming separator as an estimator."""

from typing import NamedTuple, Optional

from .. import limits
from ..errors import ConvergenceError, LimitError
from ..learn.hyperplane import to_signs
from ..learn.lp import Overlap, Separator, fit_lp
from ..optimize.interior_point import CERTIFIED
from .base import Classifier
from .description import Legend, Remarks
from .fitted import Evidence, Rule, Step, apply_rule, linear_rule
from .inputs import Sample

INTERIOR_POINT = "the interior-point method"
FLAT = 1e-7  # scores that differ by less are all the same
ALL_ZERO = (
    "The best weights are all 0: the classes are so mixed that one answer for every row costs the least. "
    "Try another model or, if one of two classes is rare, --class-weight balanced."
)


class Details(NamedTuple):
    separable: bool


class LPSeparator(Classifier):
    """Minimise Σ max(0, 1 − y (w·x + b)). The optimum is 0 exactly when a hyperplane separates the classes.

    >>> model = LPSeparator().fit([[0], [1], [2]], ["a", "b", "a"])
    >>> model.separable_, round(model.overlap_.point[0], 6)
    (False, 1.0)

    Args:
        multiclass: `"ovr"`, which is what `"auto"` means, or `"ovo"`.
        class_weight: `"balanced"` gives every class the same total weight.
    """

    Details = Details

    overlap_: Optional[Overlap] = None
    """After a fit to two classes that no hyperplane separates, the proof: a point in both convex hulls.
    A model file does not keep it."""

    def __init__(self, *, multiclass: str = "auto", class_weight: Optional[str] = None) -> None:
        self.multiclass, self.class_weight = multiclass, class_weight

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        if min(rows, width) > limits.DENSE_UNKNOWNS:
            raise LimitError(
                f"The linear program takes at most {limits.DENSE_UNKNOWNS:,} columns, and there are "
                f"{width:,}. Use --model svm, or logistic regression with --l2."
            )

    def _solve(self, sample: Sample) -> None:
        result = certified_lp(sample, self.history_, "Try --model svm.")
        self.rule_ = flattened(linear_rule([[result.plane.bias, *result.plane.weights]]), sample)
        self.details_ = Details(result.overlap is None)
        self.evidence_ = Evidence(
            INTERIOR_POINT, result.objective, True, "relative duality gap", result.optimality, result.steps
        )
        if result.overlap is not None:
            shares = dict(zip(sample.numbers, result.overlap.shares))
            by_number = [shares.get(i, 0.0) for i in range(max(sample.numbers) + 1)]
            self.overlap_ = Overlap(result.overlap.point, by_number)

    @property
    def separable_(self) -> bool:
        """Whether a hyperplane separates the classes; past two, in every part."""
        return all(fit.details_.separable for fit in self.fits())

    def remarks(self, legend: Legend) -> Remarks:
        verdict = (
            "yes: this is one of many hyperplanes with every row on its own side"
            if self.separable_
            else "no: a point lies in the convex hulls of both classes, so some rows take slack"
        )
        cautions = [] if any(self.coef_[0]) else [ALL_ZERO]
        return Remarks("LP separator", [("Separable", verdict)], cautions, {"separable": self.separable_})


def flattened(rule: Rule, sample: Sample) -> Rule:
    """A hinge optimum can be w = 0. Then make it exactly so, or rounding would rank the rows."""
    scores = [score for (score,) in apply_rule(rule, sample.rows)]
    if max(scores) - min(scores) < FLAT:
        return linear_rule([[round(scores[0], 6) + 0.0] + [0.0] * len(sample.rows[0])])
    return rule


def certified_lp(sample: Sample, history: list[Step], remedy: str) -> Separator:
    """Solve the program with slack, or say why it cannot be done."""
    signs = to_signs(sample.labels)
    result = fit_lp(sample.rows, signs, sample.weights, lambda state: history.append(Step(state.value)))
    if not result.optimality <= CERTIFIED:
        raise ConvergenceError(
            "No certified answer: the linear program stopped with a relative gap of "
            f"{result.optimality:.1e}.",
            result.last_step,
            f"The classes may touch to within rounding. {remedy}",
        )
    return result
