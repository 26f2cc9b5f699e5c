"""What a fit says about whole terms and columns, if it was asked. The fields are keys of the model file."""

import math
from typing import NamedTuple, Optional


class TermTest(NamedTuple):
    """The likelihood-ratio test of one term, with all the levels of a factor together."""

    term: str
    statistic: float
    df: int
    p_value: Optional[float]  # None if the other terms span this one, so that df is 0


class Effect(NamedTuple):
    """The average change in a probability: for each unit of a column, or from the reference level."""

    term: str
    estimate: Optional[float]  # None if the rows do not determine it
    std_error: Optional[float] = None
    low: Optional[float] = None  # of its 95% interval
    high: Optional[float] = None
    label: Optional[str] = None  # past two classes: the class


def is_sound_effect(effect: Effect, classes: list[str]) -> bool:
    """Whether it has its class, and finite figures: all of them, or the estimate alone, or none."""
    _, *figures, label = effect
    given = [x for x in figures if isinstance(x, float) and math.isfinite(x)]
    is_whole = len(given) in (0, 1, 4) and figures == given + [None] * (4 - len(given))
    return is_whole and (label in classes if len(classes) > 2 else label is None)


def is_sound_test(test: TermTest) -> bool:
    """Whether its figures are in range, with a p-value just if it has degrees of freedom."""
    has_p_value = test.p_value is not None and 0.0 <= test.p_value <= 1.0
    return 0.0 <= test.statistic < math.inf and (test.df > 0 if has_p_value else test[2:] == (0, None))
