"""The lasso's path: each coefficient against the penalty."""

from collections import defaultdict

from ...fitted.coefficients import lasso_penalty, named_leaves
from ...text import number
from ..summary import Trained
from .axes import Axis
from .chart import Chart, draw
from .marks import Line, Mark, Straight
from .scorecard import Exhibit
from .style import COLORS

_MOST_NAMED = len(COLORS) - 1  # the last colour is the grey of the other lines
_MOST_LINES = 150


def path_exhibit(model: Trained) -> dict[str, Exhibit]:
    path = model.lasso_path() if model.lasso_path else {}
    l1, classes, terms = lasso_penalty(model.fit_), model.encoding.classes, model.legend.offered
    areas: dict[tuple[int, int], float] = defaultdict(float)  # under each line, by its score and its term
    for scores in path.values():
        for k, kept in enumerate(scores):
            for j, w in kept.items():
                areas[k, j] += abs(w)
    if not areas or l1 not in path:
        return {}
    # The terms that this fit kept come first.
    series = sorted(areas, key=lambda line: (line[1] not in path[l1][line[0]], -areas[line]))
    labels = [name for name, _ in named_leaves(model.fit_, classes)]
    prefixes = [
        f"{label}: " if label else "" for label in (labels if len(labels) == len(path[l1]) else classes)
    ]
    named: list[Mark] = []
    others: list[Mark] = []
    for rank, (k, j) in enumerate(series[:_MOST_LINES]):
        points = [(penalty, scores[k].get(j, 0.0)) for penalty, scores in path.items()]
        if rank < _MOST_NAMED:
            named.append(Line(points, prefixes[k] + terms[j], rank, dash=rank))
        else:
            others.append(Line(points, "other terms", _MOST_NAMED, width=1, opacity=0.45))
    fitted = Straight(1, 0, -l1, f"this fit, l1 = {number(l1)}", width=1.2)
    title = "The lasso's path"
    figure = draw(
        Chart(
            [*others, *named, fitted], Axis("penalty, l1", log=True), Axis("coefficient, as penalised"), title
        ),
        description="Each coefficient against the L1 penalty.",
        note=f"Shows {_MOST_LINES} of {len(series):,} lines." if len(series) > _MOST_LINES else "",
    )
    caption = (
        "Each line is a coefficient of a fit to the training rows, after any scaling. From "
        "right to left the penalty weakens, and terms leave 0 one by one. The main ones are named."
    )
    return {"path": Exhibit(figure, caption)}
