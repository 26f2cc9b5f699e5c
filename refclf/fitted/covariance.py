"""The covariance of a fit's estimates, which is kept as a square root and multiplied out on demand."""

from typing import Optional

from .. import limits
from ..errors import NotFittedError
from ..numerics.matrices import Matrix
from ..numerics.vectors import dot
from .details import LogisticDetails
from .fit import Fit, leaves, without_details


def covariance(details: LogisticDetails) -> Optional[Matrix]:
    """Of (b, w), for each class after the reference in turn. A term with no standard error has zeros."""
    if details.std_errors is None:
        return None
    errors = [error for row in details.std_errors[1:] or details.std_errors for error in row]
    root = details.covariance_root or []
    if any(errors) and not root:
        raise NotFittedError(
            "This model was loaded from a file that has no covariance. A file has it only from version 6, "
            f"and for at most {limits.SAVED_COVARIANCE} coefficients.",
            "Fit the model again, and read covariance_ from that fit.",
        )
    matrix = [[0.0] * len(errors) for _ in errors]
    estimated = [j for j, error in enumerate(errors) if error]
    for count, j in enumerate(estimated):
        matrix[j][j] = errors[j] * errors[j]
        for k in estimated[:count]:
            matrix[j][k] = matrix[k][j] = dot(root[j], root[k])
    return matrix


def table_covariance(fit: Fit) -> Optional[Matrix]:
    """The same without the dependent terms, which the table of coefficients does not list either."""
    parts = leaves(fit)
    if not (isinstance(details := parts[0].details, LogisticDetails) and details.std_errors):
        return None
    if len(parts) > 1:
        raise AttributeError(
            "Fits between two classes have no covariance with each other. "
            "Each has its own, in estimator.parts_. Softmax regression has one for all the classes."
        )
    matrix, width, dependent = covariance(details) or [], len(fit.terms) + 1, set(details.dependent)
    listed = [j for j in range(len(matrix)) if j % width - 1 not in dependent]
    return [[matrix[j][k] for k in listed] for j in listed]


def as_saved(fit: Fit) -> Fit:
    """The fit without its covariance if that is large, since it grows as the square of the model."""
    found = [leaf.details for leaf in leaves(fit) if isinstance(leaf.details, LogisticDetails)]
    size = sum(len(details.covariance_root or []) for details in found)
    return fit if size <= limits.SAVED_COVARIANCE else without_details(fit, "covariance_root")
