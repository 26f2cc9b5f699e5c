"""Describe a tuning: the choice, every candidate's score, and what to beware of."""

import math
from collections.abc import Mapping
from typing import Optional

from ..fitted.coefficients import zero_terms
from ..fitted.fit import Fit
from ..fitted.tuning import LOG_LOSS, Candidate, Tuning
from ..spelling import either, option
from ..text import Block, Grid, counted, first_notes, joined, number, percent

MOST_ROWS = 8  # of candidates, before they are set side by side
MOST_GROUPS = 3  # side by side
MOST_COLUMNS = 9  # for the values of a second setting
MOST_FAILURES = 3


def tuning_facts(tuning: Optional[Tuning]) -> list[tuple[str, str]]:
    if tuning is None:
        return []
    among = f"{counted(len(tuning.candidates), 'candidate')} by {tuning.folds}-fold cross-validation"
    chosen = tuning.candidate_at(tuning.chosen)
    score = f"{metric_name(tuning)} {_score(chosen.score, tuning)}"
    return [("Tuned", f"{named(tuning.chosen)}, from {among}, with {score}")]


def tuning_blocks(fit: Fit) -> list[Block]:
    """The table of candidates, and the notes that go under it."""
    if (tuning := fit.tuning) is None:
        return []
    best = tuning.best
    rule = (
        f"The choice (*) is the most regularised within one standard error ({_score(best.std_error, tuning)})"
        f" of the best{'' if best.settings == tuning.chosen else ' (+)'}. The winning score is optimistic, "
        f"since these rows chose it. Only other rows give a fair one{either(', as with --holdout', '')}."
    )
    edges = [note for name in tuning.chosen if (note := _edge_note(fit, tuning, name))]
    return [_grid(tuning), rule, *edges, *_failures(tuning)]


def metric_name(tuning: Tuning) -> str:
    return "log loss" if tuning.metric == LOG_LOSS else "accuracy"


def named(settings: Mapping[str, float]) -> str:
    return " and ".join(f"{name} = {number(value)}" for name, value in settings.items())


def _score(value: Optional[float], tuning: Tuning) -> str:
    if value is None:
        return "-"
    return f"{value:.4f}" if tuning.metric == LOG_LOSS else percent(value)


def _grid(tuning: Tuning) -> Grid:
    """Two settings make the rows and the columns. Otherwise each candidate has a row."""
    names, best = list(tuning.chosen), tuning.best

    def marked(candidate: Candidate) -> str:
        mark = "* " if candidate.settings == tuning.chosen else "+ " if candidate is best else ""
        return "failed" if candidate.score is None else mark + _score(candidate.score, tuning)

    if len(names) == 2 and len(across := tuning.values_of(names[1])) <= MOST_COLUMNS:
        rows = [[metric_name(tuning), *(named({names[1]: value}) for value in across[:1])]]
        rows[0] += map(number, across[1:])
        for value in tuning.values_of(names[0]):
            cells = [marked(c) for c in tuning.candidates if c.settings[names[0]] == value]
            rows.append([named({names[0]: value}), *cells])
        return Grid(rows)
    header = [*names, metric_name(tuning), "std error"]
    rows = [
        [*(number(c.settings[name]) for name in names), marked(c), _score(c.std_error, tuning)]
        for c in tuning.candidates
    ]
    groups = min(math.ceil(len(rows) / MOST_ROWS), MOST_GROUPS if len(names) == 1 else 1)
    height = math.ceil(len(rows) / groups)
    rows += [[""] * len(header)] * (groups * height - len(rows))
    beside = [[cell for row in rows[i::height] for cell in ["", *row]][1:] for i in range(height)]
    return Grid([([*header, ""] * groups)[:-1], *beside], left=())


def _edge_note(fit: Fit, tuning: Tuning, name: str) -> str:
    values, chosen = tuning.values_of(name), tuning.chosen[name]
    if len(values) < 2 or chosen in (0.0, math.inf):
        return ""
    if chosen == values[0]:
        start = f"{named({name: chosen})} is at the edge of the grid"
        if name == "l1" and len(zero_terms(fit)) == len(fit.terms):
            return f"{start}, and keeps no term: none clearly helps to predict the held-out rows."
        following = tuning.candidate_at(tuning.chosen | {name: values[1]})
        if following.score is None:
            return f"{start}, and the next candidate failed. Try values between the two."
        if tuning.loss_of(following) <= tuning.loss_of(tuning.candidate_at(tuning.chosen)):
            return f"{start}, because no less regularised value was clearly better."
        return f"{start}, so {_way_beyond(name, values[1], chosen)}"
    if chosen == values[-1] or tuning.is_still_gaining(name):
        which = "" if chosen == values[-1] else "The best score, at "
        place = named({name: values[-1]}) + "," * bool(which)
        return f"{which}{place} is at the edge of the grid, so {_way_beyond(name, *values[-2:])}"
    return ""


def _way_beyond(name: str, inner: float, edge: float) -> str:
    way, step = ("larger", 3.0) if edge > inner else ("smaller", 1 / 3)
    beyond = sorted([inner, edge, *(float(f"{edge * step**power:.2g}") for power in (1, 2, 3))])
    listed = option(name, [int(x) if x < 1e9 and x.is_integer() else x for x in beyond])
    return f"a {way} value may do better. Try {listed}."


def _failures(tuning: Tuning) -> list[str]:
    """Each reason once, with the candidates that it is about."""
    about: dict[str, list[str]] = {}
    for candidate in tuning.candidates:
        if candidate.error is not None:
            about.setdefault(candidate.error, []).append(named(candidate.settings))
    notes = [f"No score for {joined(names, 4)}. {error}" for error, names in about.items()]
    return first_notes(notes, MOST_FAILURES)
