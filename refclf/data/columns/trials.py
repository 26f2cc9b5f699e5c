"""Read a target that counts successes, and find the columns that only repeat it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...learn.binomial import Group
from ...spelling import option
from ...text import quote
from ..table import Table
from .column import Cells, Variable
from .numbers import Locale, read_numbers

CLASSES = ["failure", "success"]
ECHO = "follows from the successes and the trials"
MOST_TRIALS = 1e15  # a float holds every whole number up to this


class Counts(NamedTuple):
    successes: Sequence[float]  # with NaN in a gap
    trials: Sequence[float]
    shares: bool  # whether the target gave the successes as shares of the trials

    def groups(self, weights: Sequence[float]) -> list[Group]:
        return [Group(n - k, k, weight) for k, n, weight in zip(self.successes, self.trials, weights)]


def trial_columns(table: Table, trials: object) -> list[int]:
    """The column of trials or, for `dead+alive`, the columns that add up to them."""
    names = [str(trials)] if table.find(str(trials)) is not None else str(trials).split("+")
    return [table.index(name, "trials") for name in names]


def read_counts(target: Cells, parts: list[Cells], locale: Locale, shares: bool = False) -> Counts:
    """`shares` is what training found. It settles a column that has only 0 and 1."""
    columns = [_whole(cells, read_numbers(cells, locale).values, "trials") for cells in parts]
    trials, (values, style, _) = list(map(sum, zip(*columns))), read_numbers(target, locale)
    values = [x / 100 for x in values] if style.unit == "%" else values
    is_fraction = not any(x > 1.0 for x in values)
    shares = style.unit == "%" or (is_fraction and (shares or any(x % 1.0 > 0.0 for x in values)))
    successes = _from_shares(target, values, trials) if shares else _whole(target, values, "successes")
    for row, (k, n) in enumerate(zip(successes, trials)):
        if k > n:
            total = quote(f"{target.name}+{parts[0].name}")
            failures = f" If {quote(parts[0].name)} counts the failures, give {total} as the trials."
            problem = f"is more than its {n:.0f} trials. Correct it, or check {option('trials')}."
            raise target.error_in(row, problem + failures * (len(parts) == 1))
    return Counts(successes, trials, shares)


def _whole(cells: Cells, values: Sequence[float], what: str) -> Sequence[float]:
    for row, x in enumerate(values):
        if x < 0.0 or x % 1.0 > 0.0 or x > MOST_TRIALS:
            shares = " Give counts, shares from 0 to 1, or percentages with their % signs." * (
                what != "trials"
            )
            raise cells.error_in(row, f"is not a count of {what}, as {option('trials')} needs.{shares}")
    return values


def _from_shares(cells: Cells, shares: Sequence[float], trials: Sequence[float]) -> list[float]:
    """The nearest whole numbers. A share such as 0.33 of 3 was rounded, but 0.5 of 3 is a mistake."""
    places = next((d for d in range(2, 6) if not any(abs(round(x, d) - x) > 1e-12 for x in shares)), 6)
    successes = [round(share * n, 0) for share, n in zip(shares, trials)]
    for row, (share, k, n) in enumerate(zip(shares, successes, trials)):
        if share < 0.0 or share > 1.0 or abs(k - share * n) > n / 10**places:
            problem = f"is not a possible share of {n:.0f} trials. Correct it, or check {option('trials')}."
            raise cells.error_in(row, problem)
    return successes


def is_echo(variable: Variable, groups: Sequence[Group]) -> bool:
    """Whether a column is the successes or the failures again: as counts, shares or percentages."""
    values = variable.values if variable.column.is_numeric else ()
    known = [(x, group) for x, group in zip(values, groups) if not math.isnan(x)]
    for side in (0, 1) if known else ():
        shares = [group[side] / group.trials for _, group in known]
        # They may have been rounded to two places, but a column that is only near 0 is not the same as them.
        slack = min(0.0051, (max(shares) - min(shares)) / 20)
        if all(x == group[side] for x, group in known) or any(
            all(abs(x / whole - share) <= slack for (x, _), share in zip(known, shares)) for whole in (1, 100)
        ):
            return True
    return False
