"""The score of each candidate of a tuning."""

import math
from typing import Optional

from ...fitted.tuning import LOG_LOSS, Tuning
from ..tuning import metric_name, named
from .axes import Axis
from .chart import Chart, draw
from .marks import Line, Mark, Points, Straight
from .scorecard import MOST_SERIES, Exhibit


def tuning_exhibit(tuning: Optional[Tuning]) -> dict[str, Exhibit]:
    if tuning is None:
        return {}
    first, *others = sorted(tuning.chosen, key=lambda name: -len(tuning.values_of(name)))
    unit, best = 1.0 if tuning.metric == LOG_LOSS else 100.0, tuning.best
    curves: dict[str, list[tuple[float, float]]] = {}
    bars, chosen = list[Mark](), []
    for settings, score, error, _ in tuning.candidates:
        if score is not None and error is not None and 0.0 < (x := settings[first]) < math.inf:
            curves.setdefault(named({name: settings[name] for name in others}), []).append((x, unit * score))
            bars.append(Line([(x, unit * (score - error)), (x, unit * (score + error))], color=0, width=1))
            chosen += [(x, unit * score)] * (settings == tuning.chosen)
    if len(bars) < 2 or len(curves) > MOST_SERIES or best.score is None or best.std_error is None:
        return {}
    marks: list[Mark] = [] if others else list(bars)
    for k, (label, points) in enumerate(curves.items()):
        marks += [Line(points, label, k, dash=k), Points(points, color=k, shape=0, size=2.4)]
    limit = best.score + (best.std_error if tuning.metric == LOG_LOSS else -best.std_error)
    marks.append(Straight(0, 1, -unit * limit, "one standard error from the best", dash=1, width=1))
    marks += [Points(chosen, "chosen", shape=0, size=7, hollow=True)] * bool(chosen)
    y = Axis(metric_name(tuning) + ("" if tuning.metric == LOG_LOSS else ", %"))
    figure = draw(
        Chart(marks, Axis(first, log=True), y, "The candidates, by cross-validation"),
        description=f"The cross-validated {metric_name(tuning)} of each candidate.",
        note=""
        if len(bars) == len(tuning.candidates)
        else "Leaves out any at 0 or infinity, or with no score.",
    )
    caption = (
        "Each point is a candidate's mean score on the folds that it was not fitted to"
        f"{'' if others else ', with a bar of one standard error each way'}. The ring marks the most "
        f"regularised candidate {'below' if tuning.metric == LOG_LOSS else 'above'} the level line."
    )
    return {"tuning": Exhibit(figure, caption)}
