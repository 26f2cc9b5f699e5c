"""What is said of probabilities that come from calibration, and of a model that has none."""

from ..fitted.fit import Fit
from ..spelling import option
from ..text import number


def calibration_facts(fit: Fit) -> list[tuple[str, str]]:
    if fit.calibration is None:
        return []
    folds, intercepts, slopes, _ = fit.calibration
    method = f"by Platt's method on {folds:,} folds"
    if len(slopes) > 1:
        each = "pair, coupled" if fit.strategy == "ovo" else "class, rescaled to sum to 1"
        return [("Probabilities", f"{method}: a sigmoid for each {each}; predictions follow them")]
    [intercept], [slope] = intercepts, slopes
    text = f"{method}: sigmoid({number(intercept)} {'-' if slope < 0 else '+'} {number(abs(slope))} x score)"
    if slope:
        text += f"; predictions follow them, and 0.5 is at a score of {number(0.0 - intercept / slope)}"
    return [("Probabilities", text)]


def calibration_cautions(fit: Fit) -> list[str]:
    slopes = fit.calibration.slopes if fit.calibration else []
    if not (failed := sum(slope <= 0.0 for slope in slopes)):
        return []
    place = f"In {failed:,} of the {len(slopes):,} fits, the" if len(slopes) > 1 else "The"
    return [
        f"{place} scores of held-out rows were no better than chance, so the sigmoid is flat or runs against "
        "them. Try another model, such as logistic regression."
    ]


def way_to_probabilities(model: str) -> str:
    """Advice for a fit that gives none, from the model of its parts."""
    if model in ("svm", "lp", "perceptron"):
        return f"For probabilities, fit it with {option('calibrate', True)}."
    return "For probabilities, use one-vs-rest." if model in ("logistic", "pu") else ""
