"""The largest terms of a fit, for a summary in which the whole table would not fit a screen."""

from collections.abc import Sequence

from ..fitted.coefficients import Coefficient
from ..fitted.details import LogisticDetails
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Legend, Sample
from ..learn.scaling import deviation_of, is_indicator
from ..spelling import either
from ..text import WIDTH, Block, Grid, as_text, counted, fitting, number
from .tables import coefficient_grid, has_profiles

SCREEN = 48  # lines
LONGEST_WHOLE_TABLE = 35
TUNING_LINES = 15  # about how many a tuning adds
FEWEST_ROWS, MOST_ROWS = 6, 16  # for two classes
FEWEST_CLASSES = 10
MOST_FOR_A_CLASS = 5


def is_too_long(fit: Fit, rows: int) -> bool:
    """Whether a table of so many rows would push this fit's summary off the screen."""
    return rows + TUNING_LINES * bool(fit.tuning) > LONGEST_WHOLE_TABLE


def with_spreads(fit: Fit, sample: Sample) -> Fit:
    """A fit to unscaled columns, with their spreads if its summary may have to rank its terms by them."""
    parts, total = leaves(fit), sum(sample.weights)
    rows = sum(len(w) + 1 for part in parts if part.rule and not part.rule.kernel for w in part.rule.weights)
    has_errors = all(isinstance(part.details, LogisticDetails) and part.details.std_errors for part in parts)
    if not is_too_long(fit, rows) or has_errors:
        return fit
    columns = sample.matrix.entries
    spreads = [1.0 if is_indicator(x.values) else deviation_of(x, sample.weights, total) for x in columns]
    return fit._replace(spreads=spreads)


def largest_terms(
    table: list[Coefficient], fit: Fit, legend: Legend, before: Sequence[Block], way: str = ""
) -> list[Block]:
    """As many terms as fit on the screen under the blocks before, and a count of the others.

    `way` is what shows them all, if that is not the option.
    """
    way = way or either("--all-terms", "summary(all_terms=True)")
    finite = [row for row in table if row.term != "intercept" and not row.limit]
    infinite = {row.term for row in table if row.term != "intercept" and row.limit}
    ranked, measure = _ranked(finite, fit, legend)
    if not ranked:
        rest = f"There is no finite estimate for {counted(len(infinite), 'term')}. " * bool(infinite)
        return [f"{rest}{way} gives the whole summary."]
    room = SCREEN - len(as_text(before).splitlines()) - 8  # for the header and the sentences round the table
    if len(legend.classes) == 2:
        grid, shown = _each_way(ranked, fit, legend.classes, min(max(room, FEWEST_ROWS), MOST_ROWS))
        title = f"The strongest terms each way, by {measure}:"
        rest = f"the intercept ({table[0].limit or number(table[0].estimate, 5)}) and "
        rest += counted(len(table) - 1 - shown, "other term")
    else:
        labels = list(dict.fromkeys(row.label for row in table))
        grid, shown = _by_class(ranked, labels[: max(room, FEWEST_CLASSES)])
        group, groups = ("pair", "pairs") if fit.strategy == "ovo" else ("class", "classes")
        title = f"The strongest terms of each {group}, by {measure}:"
        rest = counted(len(table) - shown, "other coefficient")
        if more := len(labels) + 1 - len(grid.rows):
            rest += f", including all those of {more:,} of the {len(labels):,} {groups}"
    unranked = f", among them {counted(len(infinite), 'term')} with no finite estimate" * bool(infinite)
    return [title, grid, f"Not listed: {rest}{unranked}. {way} lists them all."]


def _ranked(rows: list[Coefficient], fit: Fit, legend: Legend) -> tuple[list[Coefficient], str]:
    """The rows that are not 0, from the largest down, and the name of the measure."""
    rows = [row for row in rows if row.estimate]
    if has_profiles(fit) and all(row.p_value is not None for row in rows):
        return sorted(rows, key=lambda row: row.p_value or 0.0), "likelihood-ratio p-value"
    if all(row.z is not None for row in rows):
        return sorted(rows, key=lambda row: -abs(row.z or 0.0)), "|z|"
    spreads = dict(zip(legend.terms, fit.spreads or [scaling.spread for scaling in legend.scalings]))
    is_scaled = any(spread != 1.0 for spread in spreads.values())
    measure = "|estimate|" + " times the term's spread (1 for a 0/1 term)" * is_scaled
    return sorted(rows, key=lambda row: -abs(row.estimate) * spreads.get(row.term, 1.0)), measure


def _each_way(ranked: list[Coefficient], fit: Fit, classes: list[str], room: int) -> tuple[Grid, int]:
    """A table of so many rows, and the number of terms in it."""
    up, down = ([row for row in ranked if (row.estimate > 0.0) == is_up] for is_up in (True, False))
    if all(row.p_value is not None for row in ranked):
        up = up[: max(room // 2, room - len(down))]
        down = down[: room - len(up)]
        sides = ["towards", *[classes[1]] * len(up), *[classes[0]] * len(down)]
        grid = coefficient_grid(up + down, fit)
        rows = [[term, side, *cells] for side, (term, *cells) in zip(sides, grid.rows)]
        return grid._replace(rows=rows, left=(0, 1)), len(up + down)
    up, down = up[:room], down[:room]
    rows = [[f"towards {classes[1]}", "estimate", f"towards {classes[0]}", "estimate"]]
    rows += [_pair(up, i) + _pair(down, i) for i in range(max(len(up), len(down)))]
    return Grid(rows, left=(0, 2)), len(up + down)


def _pair(rows: list[Coefficient], i: int) -> list[str]:
    return [rows[i].term, number(rows[i].estimate, 5)] if i < len(rows) else ["", ""]


def _by_class(ranked: list[Coefficient], labels: Sequence[object]) -> tuple[Grid, int]:
    """A line for each class or pair, and the number of coefficients in them all."""
    width = WIDTH - max(len(str(label)) for label in ["class", *labels]) - 2
    rows, shown = [["class", "terms, with their estimates"]], 0
    for label in labels:
        strongest = [row for row in ranked if row.label == label][:MOST_FOR_A_CLASS]
        texts = fitting([f"{row.term} {row.estimate:+.3g}" for row in strongest], width)
        rows.append([str(label), ", ".join(texts) or "none"])
        shown += len(texts)
    return Grid(rows, left=(0, 1)), shown
