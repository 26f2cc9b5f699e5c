"""Which models can have a threshold, and the short table of what each threshold would catch and cost."""

from typing import Optional

from ..errors import InputError
from ..estimators.settings import Values, is_finite, require
from ..fitted import predict
from ..fitted.fit import Fit
from ..fitted.performance import ThresholdScore
from ..learn.curves import Tally, tally_above
from ..spelling import option

PROBABILITY = Values("a probability, from 0 to 1", lambda p: is_finite(p) and 0.0 <= p <= 1.0)
USUAL_THRESHOLDS = (0.5, 0.1, 0.9)
RECALLS = (0.5, 0.75, 0.9)  # the thresholds that reach these are the useful ones when a class is rare


def check_threshold(threshold: Optional[float], link: Optional[str], classes: int) -> None:
    """Raise InputError if a threshold is given that a model with this link cannot use."""
    if threshold is None:
        return
    require("threshold", threshold, PROBABILITY)
    problem = f"{option('threshold')} is for models that give probabilities for two classes."
    if classes > 2:
        advice = f"Leave it out, or set one class against the rest by fitting with {option('positive')}."
        raise InputError(problem, advice)
    if not link:
        raise InputError(problem, f"Leave it out, or fit with {option('calibrate', True)}.")


def threshold_table(fit: Fit, tallies: list[Tally]) -> list[ThresholdScore]:
    """The threshold in use and a few round ones, from the highest down. No two have the same counts."""
    in_use, positives = 0.5 if fit.threshold is None else fit.threshold, tallies[-1].true_positives
    rows: dict[tuple[float, float], ThresholdScore] = {}
    for threshold in [in_use, *USUAL_THRESHOLDS, *(_reaching(recall, fit, tallies) for recall in RECALLS)]:
        _, caught, false_alarms = tally_above(tallies, predict.cut(fit, threshold))
        shares = [caught / whole if whole else None for whole in (caught + false_alarms, positives)]
        row = ThresholdScore(threshold, not rows, caught, positives - caught, false_alarms, *shares)
        rows.setdefault((caught, false_alarms), row)
    return sorted(rows.values(), reverse=True)


def _reaching(recall: float, fit: Fit, tallies: list[Tally]) -> float:
    """The highest threshold of two digits that catches this share of the positives."""
    wanted = recall * tallies[-1].true_positives
    score = next(tally.score for tally in tallies if tally.true_positives >= wanted)
    just_under = predict.probabilities(fit, [score])[1] * (1.0 - 1e-9)
    digits, exponent = f"{just_under:.12e}".split("e")
    return float(f"{digits[:3]}e{exponent}")
