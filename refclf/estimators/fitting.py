"""The one route from checked rows to a `Fit`: tune the settings, solve, and calibrate, as need be."""

from typing import Any

from ..errors import ConvergenceError
from ..fitted.details import LogisticDetails
from ..fitted.fit import Fit
from ..fitted.sample import Legend, Sample
from .solving import check_size, solve_settled, tuned_settings, with_settings


def solve(estimator: Any, sample: Sample, classes: list[Any], legend: Legend) -> Fit:
    """Fit, and leave the estimator as it was. An error names its cause in the legend's terms."""
    try:
        return fit_sample(estimator, sample, classes)
    except ConvergenceError as error:
        from ..report.diagnosis import diagnosed

        raise diagnosed(error, sample, legend) from None


def fit_sample(estimator: Any, sample: Sample, classes: list[Any]) -> Fit:
    """The same, with no search for the cause of an error."""
    estimator._check_settings()
    check_size(estimator, sample.labels, len(sample.terms))
    tuning = None
    if tuned := tuned_settings(estimator):
        from .tuning import tune  # most fits need none of it, so they do not wait for it to load

        if "l1" in tuned and "l2" not in tuned and estimator._part().l2 == "auto":
            estimator = with_settings(estimator, {"l2": 0.0})  # even for a candidate whose l1 is 0
        tuning = tune(estimator._tuned_by(), sample, classes)
        estimator = with_settings(estimator, tuning.chosen)
    if estimator._calibrates():
        from .calibration import solve_calibrated

        fit = solve_calibrated(estimator, sample, classes)
    else:
        fit = solve_settled(estimator, sample, classes)
    return (fit if tuning is None else _without_inference(fit))._replace(restart=None, tuning=tuning)


def _without_inference(fit: Fit) -> Fit:
    """Standard errors and tests take the model as given, so they fail once the same rows have chosen it."""
    if isinstance(fit.details, LogisticDetails):
        return fit._replace(
            details=fit.details._replace(std_errors=None, goodness=None, clusters=None, covariance_root=None)
        )
    return fit._replace(parts=list(map(_without_inference, fit.parts)) or fit.parts)
