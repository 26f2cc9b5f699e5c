"""Read a target that counts successes, and find the columns that only repeat it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import InputError
from ...learn.binomial import Group
from ...spelling import option
from ...text import quote
from ..table import Table
from .column import Cells, Variable
from .features import FEW_ROWS
from .numbers import Locale, read_numbers

CLASSES = ["failure", "success"]
ECHO = "follows from the successes and the trials"
MOST_TRIALS = 1e15  # a float holds every whole number up to this
MANY_SHARES = 10  # so many are not in proportion to a real predictor by chance


class Counts(NamedTuple):
    successes: Sequence[float]  # with NaN in a gap
    trials: Sequence[float]
    shares: bool  # whether the target gave the successes as shares of the trials

    def groups(self, weights: Sequence[float]) -> list[Group]:
        return [Group(n - k, k, weight) for k, n, weight in zip(self.successes, self.trials, weights)]


def trial_columns(table: Table, trials: object) -> list[int]:
    """The column of trials or, for `dead+alive`, the columns that add up to them."""
    names = [str(trials)] if table.find(str(trials)) is not None else str(trials).split("+")
    if table.has_header and names[0].isdigit() and table.find(names[0]) is None:
        raise InputError(
            f"{option('trials', names[0])} could be the number of a column, or the trials of every row.",
            "Give the column's name. If every row has the same trials, add a column that says so.",
        )
    return [table.index(name, "trials") for name in names]


def read_counts(target: Cells, parts: list[Cells], locale: Locale, shares: bool = False) -> Counts:
    """`shares` is what training found. It settles a column that has only 0 and 1."""
    columns = [_whole(cells, read_numbers(cells, locale).values, "trials") for cells in parts]
    trials = list(map(sum, zip(*columns)))
    try:
        values, style, _ = read_numbers(target, locale)
    except InputError as error:
        raise error.reworded(advice=(error.advice + weights_advice(parts)).strip()) from None
    values = [x / 100 for x in values] if style.unit == "%" else values
    is_fraction = not any(x > 1.0 for x in values)
    shares = style.unit == "%" or (is_fraction and (shares or any(x % 1.0 > 0.0 for x in values)))
    percentages = " Write percentages with their % signs." * (not any(x > 100.0 for x in values))
    if shares:
        return Counts(_from_shares(target, values, trials), trials, True)
    successes = _whole(target, values, "successes", percentages)
    for row, (k, n) in enumerate(zip(successes, trials)):
        if k > n:
            total = quote(f"{target.name}+{parts[0].name}")
            failures = f" If {quote(parts[0].name)} counts the failures, give {total} as the trials."
            problem = f"is more than its {n:.0f} trials. Correct it, or check {option('trials')}."
            raise target.error_in(row, problem + failures * (len(parts) == 1) + percentages)
    return Counts(successes, trials, False)


def weights_advice(parts: list[Cells]) -> str:
    """A table of frequencies is easily taken for one of trials."""
    weights = option("weights", parts[0].name)
    return f" If the target is the class of all a row's cases, pass {weights} instead." * (len(parts) == 1)


def _whole(cells: Cells, values: Sequence[float], what: str, advice: str = "") -> list[float]:
    """A count that was worked out from a share may be off in its last digits, as 1 / 49 * 49 is."""
    counts = [round(x, 0) for x in values]
    for row, (x, count) in enumerate(zip(values, counts)):
        if x < 0.0 or abs(x - count) > 1e-6 or x > MOST_TRIALS:
            raise cells.error_in(row, f"is not a count of {what}, as {option('trials')} needs.{advice}")
    return counts


def _from_shares(cells: Cells, shares: Sequence[float], trials: Sequence[float]) -> list[float]:
    """The nearest whole numbers. A share such as 0.33 of 3 was rounded, but 0.5 of 3 is a mistake."""
    places = next((d for d in range(2, 6) if not any(abs(round(x, d) - x) > 1e-12 for x in shares)), 6)
    successes = [round(share * n, 0) for share, n in zip(shares, trials)]
    for row, (share, k, n) in enumerate(zip(shares, successes, trials)):
        if share < 0.0 or share > 1.0 or abs(k - share * n) > n / 10**places:
            problem = f"is not a possible share of {n:.0f} trials. Correct it, or check {option('trials')}."
            raise cells.error_in(row, problem)
    return successes


def echoes(variables: list[Variable], groups: Sequence[Group]) -> Iterator[Variable]:
    """The columns that are the counts again, or their odds, shares, percentages or rates."""
    numeric = [variable for variable in variables if variable.column.is_numeric]
    if len(groups) <= FEW_ROWS:  # a 0/1 treatment can equal so few counts by chance
        numeric = [variable for variable in numeric if set(variable.values) != {0.0, 1.0}]
    for figures, is_share in _figures(groups):
        low, high = min(figures), max(figures)
        # They may have been rounded to two places, but a column that is only near 0 is not the same as them.
        slack = min(0.0051, (high - low) / 20)
        top, may_be_rate = figures.index(high), is_share and len(set(figures)) >= MANY_SHARES
        for variable in numeric:
            fits = [(1.0, slack)] + [(100.0, slack)] * is_share  # each a multiple, and the error it allows
            if may_be_rate and variable.values[top] > 0.0:  # such as deaths per 10,000
                fits.append((variable.values[top] / high, (high - low) / 100))
            for multiple, error in fits:
                if not any(
                    abs(x - multiple * y) > multiple * error for x, y in zip(variable.values, figures)
                ):
                    yield variable


def _figures(groups: Sequence[Group]) -> Iterator[tuple[list[float], bool]]:
    """Each figure that follows from the counts, for every row, and whether it is a share."""
    failures, successes, _ = map(list, zip(*groups))
    yield [group.trials for group in groups], False
    for own, others in (successes, failures), (failures, successes):
        yield own, False
        yield [k / m if m else math.inf for k, m in zip(own, others)], False
        yield [k / (k + m) for k, m in zip(own, others)], True
