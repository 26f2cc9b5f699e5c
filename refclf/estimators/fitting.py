"""The one route from checked rows to a `Fit`: tune the settings, solve, and calibrate, as need be."""

from typing import Any

from ..errors import ConvergenceError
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
    if tuned_settings(estimator):
        from .tuning import tune  # most fits need none of it, so they do not wait for it to load

        tuning = tune(estimator._tuned_by(), sample, classes)
        estimator = with_settings(estimator, tuning.chosen)
    if estimator._calibrates():
        from .calibration import solve_calibrated

        fit = solve_calibrated(estimator, sample, classes)
    else:
        fit = solve_settled(estimator, sample, classes)
    return fit._replace(restart=None, tuning=tuning)
