"""The coefficients of a fit, in the user's units and under the user's names."""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..learn.inference import FINITE, wald
from ..learn.scaling import unscale
from .details import LogisticDetails, logistic_details
from .fit import Fit, contests, leaves
from .sample import Legend

LassoPath = dict[float, list[dict[int, float]]]  # by l1, then by score: the coefficients that are not 0


class Coefficient(NamedTuple):
    term: str
    estimate: float
    std_error: Optional[float] = None
    z: Optional[float] = None  # always Wald's, even where the p-value and the interval are a profile's
    p_value: Optional[float] = None  # this and the interval are the profile's if it has one, and else Wald's
    low: Optional[float] = None  # of the estimate's 95% interval
    high: Optional[float] = None
    label: Optional[str] = None  # past two classes: the class, or the pair
    limit: Optional[str] = None  # "+inf", "-inf" or "undetermined", if `estimate` is only for prediction


def named_leaves(fit: Fit, classes: list[str]) -> list[tuple[Optional[str], Fit]]:
    """Each fit that solved something, with its class or pair of classes if there are several."""
    if len(found := leaves(fit)) == 1:
        return [(None, found[0])]
    pairs = contests(fit.strategy, len(classes))
    return list(zip([classes[m] if k is None else f"{classes[m]} vs {classes[k]}" for k, m in pairs], found))


def dependent_terms(fit: Fit) -> set[int]:
    """The columns that every part left out, as combinations of earlier ones."""
    found = [logistic_details(leaf.details) for leaf in leaves(fit)]
    return set.intersection(*(set(details.dependent if details else []) for details in found))


def lasso_penalty(fit: Fit) -> float:
    """Its l1, which is 0 for any other kind of fit."""
    details = logistic_details(leaves(fit)[0].details)
    return details.l1 if details else 0.0


def zero_terms(fit: Fit) -> set[int]:
    """The terms that the lasso set to 0 for every class and in every part."""
    if not lasso_penalty(fit):
        return set()
    rows = [weights for leaf in leaves(fit) if leaf.rule for weights in leaf.rule.weights]
    return {j for j, weights in enumerate(zip(*rows)) if not any(weights)}


def unbounded_terms(details: LogisticDetails, terms: Sequence[str]) -> dict[str, str]:
    """What each term tends to, among those that were found to have no finite estimate."""
    pairs = zip(["intercept", *terms], details.limits or [])
    return {term: limit for term, limit in pairs if limit != FINITE}


def coefficients(fit: Fit, legend: Legend) -> list[Coefficient]:
    """The estimated coefficients, on the unscaled columns. A kernel model has none."""
    table = []
    for name, leaf in named_leaves(fit, legend.classes):
        rule, dependent = leaf.rule, dependent_terms(leaf)
        if rule is None or rule.kernel is not None:
            continue
        errors = leaf.details.std_errors if isinstance(leaf.details, LogisticDetails) else None
        profiles = leaf.details.profiles if isinstance(leaf.details, LogisticDetails) else None
        limits = details.limits if (details := logistic_details(leaf.details)) else None
        for k, (intercept, weights) in enumerate(zip(rule.intercepts, rule.weights)):
            if (errors or profiles) and len(rule.weights) > 1 and k == 0:
                continue  # the reference class
            label = legend.classes[k] if len(rule.weights) > 1 else name
            theta = [intercept, *weights]
            theta = unscale(theta, list(legend.scalings)) if legend.scalings else theta
            if legend.offered:  # put the pruned terms back
                estimate_of = dict(zip(legend.terms, theta[1:]))
                theta = [theta[0], *(estimate_of.get(term, 0.0) for term in legend.offered)]
            for j, (term, estimate) in enumerate(
                zip(["intercept", *(legend.offered or legend.terms)], theta)
            ):
                limit = limits[j] if limits and limits[j] != FINITE else None
                row = Coefficient(term, estimate, label=label, limit=limit)
                if errors and (error := errors[k][j]):
                    row = Coefficient(term, estimate, error, *wald(estimate, error), label)
                if profiles and (profile := profiles[k][j]):
                    row = row._replace(p_value=profile.p_value, low=profile.low, high=profile.high)
                if j - 1 not in dependent:
                    table.append(row)
    return table
