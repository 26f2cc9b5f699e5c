"""The one route from checked rows to a `Fit`: tune the settings, solve, and calibrate, as need be."""

from typing import Any

from .. import limits
from ..errors import ConvergenceError
from ..fitted.fit import Fit, without_details
from ..fitted.sample import Legend, Sample
from ..spelling import option
from .solving import check_size, solve_settled, tuned_settings, with_settings


def solve(estimator: Any, sample: Sample, classes: list[Any], legend: Legend) -> Fit:
    """Fit, and leave the estimator as it was. An error names its cause in the legend's terms."""
    estimator._check_settings()
    wants_profiles = _wants_profiles(estimator, sample, len(classes))
    try:
        fit = fit_sample(estimator, sample, classes)
        if wants_profiles:
            from .likelihood_ratios import with_profiles

            fit = with_profiles(fit, sample, estimator._part())
        return fit
    except ConvergenceError as error:
        from ..report.diagnosis import diagnosed

        raise diagnosed(error, sample, legend) from None


def _wants_profiles(estimator: Any, sample: Sample, classes: int) -> bool:
    """Under Firth's method Wald's intervals are at their worst, so profiles are the default if quick."""
    part, strategy, rows = estimator._part(), estimator._strategy(classes), sample.matrix.height
    if part._model != "logistic":
        return False
    coefficients = (len(sample.terms) + 1) * (1 if strategy else classes - 1)
    fits_per_row = {"": 1, "ovr": classes, "ovo": classes - 1}[strategy]
    count = coefficients * fits_per_row
    if part.intervals == "profile":
        limits.check_refits(option("intervals", "profile"), count, rows, coefficients, part.firth)
        return True
    is_quick = count * rows * coefficients <= limits.DEFAULT_PROFILE_CELLS
    is_quick &= coefficients <= limits.DEFAULT_PROFILE_COEFFICIENTS
    return bool(part.intervals == "auto" and part.firth and not part.class_weight and is_quick)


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
    if tuning is not None:  # errors and tests take the model as given, but these same rows chose it
        fit = without_details(fit, "std_errors", "goodness", "clusters", "covariance_root")
    return fit._replace(restart=None, tuning=tuning)
