"""Take terms that a fit left out, as combinations of earlier ones or by the lasso, out of its records too.

Their coefficients are 0, so this is the fit that the other terms would have had alone. Each record is
unpacked in full, so that a new field that refers to terms cannot be overlooked here.
"""

from collections.abc import Sequence

from ..learn.inference import Separation
from .details import LogisticDetails, PositiveOnlyDetails
from .fit import Fit


def keeping_terms(fit: Fit, kept: Sequence[int]) -> Fit:
    """The fit with only the terms at these positions."""
    rule, details = fit.rule, fit.details
    if rule is not None:
        rule = rule._replace(weights=[[weights[j] for j in kept] for weights in rule.weights])
    if isinstance(details, PositiveOnlyDetails):
        details = details._replace(logistic=_details_keeping(details.logistic, kept, len(fit.terms)))
    elif isinstance(details, LogisticDetails):
        details = _details_keeping(details, kept, len(fit.terms))
    parts = [keeping_terms(part, kept) for part in fit.parts] or fit.parts
    return fit._replace(rule=rule, details=details, parts=parts, terms=[fit.terms[j] for j in kept])


def _details_keeping(details: LogisticDetails, kept: Sequence[int], width: int) -> LogisticDetails:
    _, separation, dependent, errors, _, _, limits, l1, pruned, profiles, _, root = details
    place_of = dict(zip(kept, range(len(kept))))

    def renumbered(terms: list[int]) -> list[int]:
        return [place_of[j] for j in terms if j in place_of]

    if separation is not None:
        kind, columns, rows = separation
        separation = Separation(kind, renumbered(columns), rows)
    places = [0, *(j + 1 for j in kept)]  # in (b, w)
    return details._replace(
        separation=separation,
        dependent=renumbered(dependent),
        std_errors=errors and [[row[j] for j in places] for row in errors],
        limits=limits and [limits[j] for j in places],
        pruned=pruned + (width - len(kept) if l1 else 0),
        profiles=profiles and [[row[j] for j in places] for row in profiles],
        covariance_root=root and [root[k + j] for k in range(0, len(root), width + 1) for j in places],
    )
