"""Choose the column to predict, and check that it holds classes."""

from collections.abc import Sequence
from typing import Optional, Union

from .. import limits
from ..errors import InputError, LimitError
from ..text import listing, quote
from .cells import is_missing, key, looks_numeric
from .levels import GAP, Categories, find_level, learn_categories, recode, without_unused
from .numeric import NUMERIC_SHARE
from .table import Table, select

MANY_CLASSES = 20
USUAL_NAMES = ("target", "label", "class", "y", "outcome")


def choose_target(table: Table, target: Union[str, int, None]) -> int:
    """The index of the target. Only a table without a header has a default, its last column."""
    if len(table.names) == 1:
        raise InputError(
            f"{table.source} has one column, with cells like {quote(table.cells(0)[0])}, and a fit needs a "
            "target and a feature. Pass --delimiter (such as --delimiter space), or remove the quotes round "
            "whole rows."
        )
    if target is not None:
        return table.index(target, "--target")
    if not table.has_header:
        return len(table.names) - 1
    likely = _likely_targets(table)
    choices = f"Likely columns: {listing(likely)}." if likely else f"Its columns: {listing(table.names)}."
    raise InputError(f"Name the column of {table.source} to predict, with --target. {choices}")


def _likely_targets(table: Table) -> list[str]:
    """The columns with a few distinct values: usual names first, then the fewest values."""
    ranked = []
    for index, name in enumerate(table.names):
        count = sum(not is_missing(cell) for cell in set(table.cells(index)))
        if 2 <= count <= MANY_CLASSES:
            ranked.append((key(name) not in USUAL_NAMES, count, index))
    return [table.names[index] for _, _, index in sorted(ranked)]


def read_classes(
    table: Table, index: int, rows: Sequence[int], weights: Optional[Sequence[float]], declared: bool
) -> Categories:
    """The class of each row. `declared` is the user's word that the column holds classes."""
    subject = f"The target {quote(table.names[index])} in {table.source}"
    cells = select(table.cells(index), rows)
    distinct = set(cells)
    if len(distinct) > 50 * limits.CLASSES:  # too many to be worth merging
        raise _too_many(subject, len(distinct))
    classes = learn_categories(cells, weights)
    count = len(classes.levels)
    if not declared:
        _check_stray_words(table, index, cells, classes)
        if _is_measurement(classes):
            raise InputError(
                f"{subject} looks like a measurement, not a class: it has {count:,} different numbers. "
                "Choose another --target, or group the values into classes; if they are classes already, "
                "name the column in --categorical."
            )
    if count > limits.CLASSES:
        raise _too_many(subject, count)
    if not declared and count > max(MANY_CLASSES, len(cells) / 2):
        raise InputError(
            f"{subject} looks like a name or an identifier: it has {count:,} values in {len(cells):,} rows. "
            "Choose another --target; if these are classes, name the column in --categorical."
        )
    _check_two_classes(classes, subject, "" if weights is None else " in the rows of weight above 0")
    return classes


def _too_many(subject: str, count: int) -> LimitError:
    return LimitError(
        f"{subject} has {count:,} different values; the limit is {limits.CLASSES:,} classes. "
        "If it is a measurement or an identifier, choose another --target; otherwise merge rare classes."
    )


def _check_stray_words(table: Table, index: int, cells: Sequence[str], classes: Categories) -> None:
    words = {code for code, level in enumerate(classes.levels) if isinstance(key(level), str)}
    if not words or len(classes.levels) - len(words) < 2:
        return
    strays = [cell for cell, code in zip(cells, classes.codes) if code in words]
    filled = len(cells) - classes.codes.count(GAP)
    if filled - len(strays) >= NUMERIC_SHARE * filled:
        remedy = "Correct it or leave it empty; if it is a class, name the column in --categorical."
        raise table.error_at(index, strays[0], f"is not a number, as the other labels are. {remedy}")


def _is_measurement(classes: Categories) -> bool:
    """Whether the labels are many fractions, or many whole numbers that are not a numbering of classes."""
    count = len(classes.levels)
    if count <= 2 or not all(map(looks_numeric, classes.levels)):
        return False
    keys = list(map(key, classes.levels))
    mostly_distinct = count > len(classes.codes) / 2
    if any(isinstance(number, str) or number % 1 for number in keys):
        return count > MANY_CLASSES / 2 or mostly_distinct
    numbered = keys in (list(range(count)), list(range(1, count + 1)))
    return count > MANY_CLASSES and (mostly_distinct or not numbered)


def _check_two_classes(classes: Categories, subject: str, where: str) -> None:
    if len(classes.levels) < 2:
        found = f"only one class{where}, {listing(classes.levels)}" if classes.levels else f"no values{where}"
        raise InputError(
            f"{subject} has {found}. A fit needs rows of two classes; add some or check --target."
        )


def order_classes(classes: Categories, name: str, positive: Optional[str]) -> Categories:
    """The classes of the rows that are kept, with the positive one last."""
    classes = without_unused(classes)
    _check_two_classes(classes, f"The target {quote(name)}", " in the rows without gaps")
    if positive is None:
        return classes
    levels = classes.levels
    if len(levels) > 2:
        raise InputError(f"--positive needs two classes, but {quote(name)} has {len(levels)}. Leave it out.")
    code = find_level(levels, str(positive))
    if code is None:
        raise InputError(f"--positive {quote(str(positive))} is not a class. Give one of {listing(levels)}.")
    return recode(classes, [levels[1 - code], levels[code]])
