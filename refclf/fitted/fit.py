"""What solving returns: a rule that scores rows, and the evidence that the rule is optimal."""

import math
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple, Optional

from .. import limits
from ..learn.inference import LIMITS
from ..learn.kernels import Expansion, Kernel
from ..learn.one_vs_one import class_pairs
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, all_finite, subtract
from .details import Details, ForeignDetails, LogisticDetails, PositiveOnlyDetails, logistic_details
from .explanation import Effect, TermTest
from .tuning import Tuning

KERNELS = ("linear", "poly", "rbf")
MIN_LABEL_FREQUENCY = 1e-300

# The links from scores to probabilities.
LOGISTIC = "logistic"  # a score is the log odds
POSITIVE_ONLY = "positive-only"  # the same for the observed label, divided by the label frequency


class Rule(NamedTuple):
    """score = intercept + weights·features. There is one score for two classes, and else one for each.

    The features are the row itself or, under a kernel, K(row, z) for each z in the basis.
    """

    intercepts: Vector
    weights: Matrix
    kernel: Optional[Kernel]
    basis: Matrix


class Evidence(NamedTuple):
    solver: str
    objective: Optional[float]
    converged: bool
    measure: str  # what `optimality` is; empty where no optimum is claimed
    optimality: Optional[float]
    iterations: int


class Step(NamedTuple):
    """One step of a solver, or one epoch of a perceptron, which also gives its accuracy and its (b, w)."""

    objective: float
    accuracy: Optional[float] = None
    theta: Optional[Vector] = None


class Kind(NamedTuple):
    """What was asked for, after any tuning. In a wrapper, the setting `estimator` is another Kind."""

    model: str
    settings: dict[str, Any]


class Calibration(NamedTuple):
    """For each fit between two classes, log odds = intercept + slope × the score of its rule."""

    folds: int
    intercepts: Vector
    slopes: Vector
    optimality: float  # the largest relative Newton decrement among the sigmoids


class Fit(NamedTuple):
    """A fitted model. Prediction, saving and description all read this, and nothing changes it."""

    rule: Optional[Rule]  # None if there are parts
    evidence: Evidence
    details: Details = None
    history: Sequence[Step] = ()  # not saved
    proof: Any = None  # the LP's `Overlap`; not saved
    link: Optional[str] = None  # None if there are no probabilities
    strategy: str = ""  # how the parts are combined: "ovr" or "ovo"
    parts: Sequence["Fit"] = ()  # each between two classes
    kind: Kind = Kind("", {})
    classes: Sequence[Any] = (0, 1)
    terms: Sequence[str] = ()
    spreads: Optional[Vector] = None  # the deviation of each term, for ranking many that were not scaled
    margins: Sequence[float] = ()  # y × score at each support vector, if SMO found them; not saved
    restart: Any = None  # whatever its solver can reuse at the next penalty of a path; no final fit has it
    tuning: Optional[Tuning] = None
    threshold: Optional[float] = None  # the probability above which a row is positive, if one was given
    calibration: Optional[Calibration] = None
    tests: Optional[list[TermTest]] = None
    effects: Optional[list[Effect]] = None


def linear_rule(thetas: Matrix) -> Rule:
    """The rule for one θ = (b, w) a score."""
    return Rule([theta[0] for theta in thetas], [theta[1:] for theta in thetas], None, [])


def thetas_of(fit: Fit) -> Matrix:
    """The (b, w) of each class after the first, against the first."""
    assert fit.rule is not None
    first, *others = [[b, *w] for b, w in zip(fit.rule.intercepts, fit.rule.weights)]
    return [subtract(theta, first) for theta in others] or [first]


def kernel_rule(expansion: Expansion) -> Rule:
    """The rule for b + Σ βᵢ K(xᵢ, x). It keeps only the rows whose β is not 0."""
    kernel, basis, beta, bias = expansion
    return Rule([bias], [[b for b in beta if b != 0.0]], kernel, [x for x, b in zip(basis, beta) if b != 0.0])


def combined(strategy: str, parts: list[Fit]) -> Fit:
    """Several fits as one, with their total work and their worst optimality. Votes are no probabilities."""
    solvers, objectives, converged, measures, optimalities, steps = zip(*(part.evidence for part in parts))
    evidence = Evidence(
        " and ".join(dict.fromkeys(solvers)),
        None if None in objectives else sum(objectives),
        all(converged),
        " or ".join(dict.fromkeys(filter(None, measures))),
        None if None in optimalities else max(optimalities),
        sum(steps),
    )
    has_link = parts[0].link == LOGISTIC and (strategy == "ovr" or len(parts) == 1)
    return Fit(None, evidence, link=LOGISTIC if has_link else None, strategy=strategy, parts=parts)


def with_calibration(fit: Fit, calibration: Calibration) -> Fit:
    """The same rules, whose scores now become log odds before anything is predicted from them."""
    return fit._replace(calibration=calibration, link=LOGISTIC)


def calibrated_parts(fit: Fit) -> Sequence[Fit]:
    """The parts as fits in their own right, each with its sigmoid if it has one."""
    if fit.calibration is None:
        return fit.parts
    sigmoids = zip(fit.parts, fit.calibration.intercepts, fit.calibration.slopes)
    return [
        with_calibration(part, fit.calibration._replace(intercepts=[a], slopes=[b]))
        for part, a, b in sigmoids
    ]


def contests(strategy: str, classes: int) -> list[tuple[Optional[int], int]]:
    """The negative and the positive class of each part. None is all the rest."""
    return [(None, k) for k in range(classes)] if strategy == "ovr" else [*class_pairs(classes)]


def leaves(fit: Fit) -> list[Fit]:
    """The fits that solved something: the parts, or else the fit itself."""
    return [leaf for part in fit.parts for leaf in leaves(part)] or [fit]


def rules_of(fit: Fit) -> list[Rule]:
    return [leaf.rule for leaf in leaves(fit) if leaf.rule]


def with_details(fit: Fit, change: Callable[[LogisticDetails], LogisticDetails]) -> Fit:
    """The fit and its parts, with this change to any logistic regression's details."""
    if isinstance(fit.details, LogisticDetails):
        return fit._replace(details=change(fit.details))
    return fit._replace(parts=[with_details(part, change) for part in fit.parts] or fit.parts)


def without_details(fit: Fit, *names: str) -> Fit:
    """The fit and its parts, with None for these fields of any logistic regression's details."""
    blanks: dict[str, Any] = dict.fromkeys(names)
    return with_details(fit, lambda details: details._replace(**blanks))


def is_sound(fit: Fit) -> bool:
    """Whether the fit is finite, and has the shape for its terms and classes."""
    rule, width, classes = fit.rule, len(fit.terms), len(fit.classes)
    if fit.calibration is not None:
        folds, intercepts, slopes, optimality = fit.calibration
        is_shaped = len(intercepts) == len(slopes) == len(leaves(fit)) and folds >= 2
        if not (is_shaped and all_finite([*intercepts, *slopes, optimality])):
            return False
    if fit.parts:
        return len(fit.parts) == len(contests(fit.strategy, classes)) and all(map(is_sound, fit.parts))
    if rule is None:
        return isinstance(fit.details, ForeignDetails)
    features, scores = len(rule.basis) if rule.kernel else width, 1 if classes == 2 else classes
    checks = [
        len(rule.intercepts) == scores and list(map(len, rule.weights)) == [features] * scores,
        all(len(z) == width for z in rule.basis),
        all(map(all_finite, [rule.intercepts, *rule.weights, *rule.basis])),
    ]
    if (kernel := rule.kernel) and kernel.function is None:
        checks.append(kernel.name in KERNELS and 1 <= kernel.degree <= limits.DEGREE)
        checks.append(0.0 < kernel.gamma < math.inf and math.isfinite(kernel.coef0))
    if details := logistic_details(fit.details):
        columns = details.dependent + (details.separation.columns if details.separation else [])
        checks.append(all(0 <= j < width for j in columns) and min(details.l1, details.pruned) >= 0)
        checks.append(
            details.std_errors is None or list(map(len, details.std_errors)) == [width + 1] * scores
        )
        checks.append(details.profiles is None or list(map(len, details.profiles)) == [width + 1] * scores)
        profiles = [profile for row in details.profiles or [] for profile in row if profile]
        checks += [
            statistic >= 0.0 and 0.0 <= p <= 1.0 and low <= high for statistic, p, low, high in profiles
        ]
        if goodness := details.goodness:
            checks.append((goodness.likelihood_ratio is None) == (goodness.p_value is None))
        if (root := details.covariance_root) is not None:
            checks.append(details.std_errors is not None and len(root) == (classes - 1) * (width + 1))
            checks.append(len(set(map(len, root))) == 1)
        if details.limits is not None:
            checks.append(details.is_separated and len(details.limits) == width + 1 and scores == 1)
            checks.append(set(details.limits) <= set(LIMITS))
    if isinstance(fit.details, PositiveOnlyDetails):
        alpha, error, _ = fit.details.frequency
        checks.append(classes == 2 and MIN_LABEL_FREQUENCY < alpha <= 1.0 and math.isfinite(error or 0.0))
    return all(checks)
