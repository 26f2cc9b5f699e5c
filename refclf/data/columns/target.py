"""Which column is the target, does it hold classes, and does each row stand for one case?"""

import re
from collections import Counter
from collections.abc import Sequence
from operator import add, le
from typing import Any, Optional, Union

from ... import limits
from ...errors import InputError, LimitError
from ...spelling import either, option
from ...text import listing, quote
from ..cells import is_missing, key, looks_numeric
from ..sparse import Sparse, mapped
from ..table import Table, select
from .column import Cells, Variable
from .features import words_of
from .levels import read_levels
from .numbers import NUMERIC_SHARE, correct_it

MANY_CLASSES = 20
MOST_FACTORS = 12  # of a frequency table
USUAL_NAMES = ("target", "label", "class", "y", "outcome")
COUNT_WORDS = {"n", "num", "number", "count", "counts", "freq", "frequency", "total", "trials"}


def _insist() -> str:
    return f"if these are classes, name the column in {option('categorical')}."


def _name_trials() -> str:
    return f"If it is a count or a share of successes, name the column of trials in {option('trials')}."


def choose_target(table: Table, target: Union[str, int, None]) -> int:
    """The index of the target. The last column is the default in ARFF, and in a table without a header."""
    if len(table.names) == 1:
        remedy = f"Pass {option('delimiter')}, or remove the quotes round whole rows"
        raise InputError(
            f"{table.source} has one column, with cells like {quote(table.cells(0)[0])}, and a fit needs a "
            f"target and a feature. {remedy if table.delimiter else 'Add a column'}."
        )
    if target is not None:
        return table.index(target, "target")
    if not table.has_header or table.format == "arff":
        return len(table.names) - 1
    values = (set(table.cells(j)) for j in range(len(table.names)))
    counts = {name: sum(not is_missing(cell) for cell in cells) for name, cells in zip(table.names, values)}
    likely = [name for name, count in counts.items() if 2 <= count <= MANY_CLASSES]
    likely.sort(key=lambda name: (key(name) not in USUAL_NAMES, counts[name]))
    choices = f"Likely columns: {listing(likely)}." if likely else f"Its columns: {listing(table.names)}."
    raise InputError(f"Name the column of {table.source} to predict, with {option('target')}. {choices}")


def check_class_count(name: str, count: int, slack: int = 1) -> None:
    if count > slack * limits.CLASSES:
        raise LimitError(
            f"The target {quote(name)} has {count:,} different values; the limit is {limits.CLASSES:,}. "
            f"If it is a measurement or an identifier, choose another {option('target')}; "
            f"otherwise merge rare classes. {_name_trials()}"
        )


def classes_of(target: Variable, where: str) -> list[str]:
    """The classes that the rows have. There must be two at least."""
    name, present = target.column.name, set(target.values)
    classes = [level for level in target.column.levels or [] if level in present]
    check_class_count(name, len(classes))
    if len(classes) < 2:
        found = f"only one class{where}, {listing(classes)}" if classes else f"no values{where}"
        raise InputError(
            f"The target {quote(name)} has {found}. A fit needs two classes; check {option('target')}."
        )
    return classes


def in_order(classes: list[str], reference: Optional[str], positive: Optional[str], exact: bool) -> list[str]:
    """The classes with the given reference first, and the given positive class last."""
    if positive is not None and len(classes) > 2:
        raise InputError(
            f"{option('positive')} needs two classes, but there are {len(classes)}. "
            f"Leave it out; {option('reference')} chooses the class that the others are compared with."
        )
    first, last = _class(reference, "reference", classes, exact), _class(positive, "positive", classes, exact)
    if first is not None and first == last:
        raise InputError(
            f"{quote(first)} cannot be both the reference and the positive class. Give one of them."
        )
    return sorted(classes, key=lambda label: (label == last) - (label == first))


def _class(given: Optional[str], keyword: str, classes: list[str], exact: bool) -> Optional[str]:
    label = None if given is None else read_levels([str(given)], classes, exact)[0]
    if given is not None and label not in classes:
        subject = either(f"--{keyword} ", f"{keyword}=") + quote(str(given))
        raise InputError(f"{subject} is not a class. Give one of {listing(classes)}.")
    return label


def check_holds_classes(cells: Cells, classes: Variable) -> None:
    """Stop on a word among numbered classes, on a measurement, and on names."""
    levels, labels = classes.column.levels or [], [label for label in classes.values if label is not None]
    words = {level for level in levels if isinstance(key(level), str)}
    strays = [text for text, label in zip(cells.texts(), classes.values) if label in words] if words else []
    is_odd = len(labels) - len(strays) >= NUMERIC_SHARE * len(labels) or not re.search(r"\d", "".join(words))
    if strays and is_odd and len(levels) - len(words) > max(1, len(words) - 1):
        raise cells.error_at(
            strays[0], f"is not a number, as the other labels are. {correct_it()}; {_insist()}"
        )
    count, keys, is_many = len(levels), list(map(key, levels)), len(levels) > len(labels) / 2
    kind, successes = "a name or an identifier" if count > MANY_CLASSES and is_many else "", ""
    if count > 2 and all(map(looks_numeric, levels)):
        is_whole = not any(isinstance(number, str) or number % 1 for number in keys)
        is_numbering = keys in (list(range(count)), list(range(1, count + 1)))
        is_share = all(not isinstance(number, str) and 0 <= number <= 1 for number in keys)
        most = MANY_CLASSES if is_whole else 2 if is_many or is_share else MANY_CLASSES / 2
        kind = "a measurement" if count > most and not is_numbering else kind
        is_percent = all(level.endswith("%") for level in levels)
        successes = f" {_name_trials()}" * (is_share or is_percent or all(map(_is_count, keys)))
    if kind:
        raise InputError(
            f"The target {quote(cells.name)} in {cells.source} looks like {kind}: it has {count:,} values in "
            f"{len(labels):,} rows. Choose another {option('target')}, or group the values; {_insist()}"
            + successes
        )


def check_no_lone_class(cells: Cells, classes: Variable) -> None:
    """Among three classes or more, one of a single row is a slip, a row of totals, or the tail of a count."""
    counts = Counter(label for label in classes.values if label is not None)
    if len(counts) > 2 and (label := next((label for label, count in counts.items() if count == 1), None)):
        cause = f" The target may be counts of events. {_name_trials()}" * label.isdigit()
        problem = f"is the only row of its class, among {listing(list(counts))}. Correct or remove it"
        raise cells.error_at(cells.texts()[classes.values.index(label)], f"{problem}; {_insist()}{cause}")


def check_not_events(table: Table, rows: Sequence[int], target: Variable, weights: Optional[int]) -> None:
    """Stop on whole numbers that another column shows to be counts, unless the rows are a frequency table."""
    count_of: dict[Any, Any] = {level: key(level) for level in target.column.levels or []}
    if table.format == "libsvm" or len(count_of) < 3 or not all(map(_is_count, count_of.values())):
        return
    events, step = list(map(count_of.__getitem__, target.values)), len(rows) // 500 + 1
    for j, other in enumerate(table.names):
        if type(table.columns[j]) is Sparse:  # trials are not mostly zero
            continue
        trials = mapped(key, select(table.cells(j), rows[::step]))
        is_count = j != target.index and all(map(_is_count, set(trials)))
        if not (is_count and _are_trials(other, trials, events[::step], j == weights)):
            continue
        rest = [select(table.cells(k), rows) for k in range(len(table.names)) if k not in (j, target.index)]
        if not _is_crossed(rest, events, 0.6 * len(count_of)):
            raise _events_beside(
                target.column.name, other, all(map(le, events[::step], trials)), j == weights
            )


def _events_beside(name: str, other: str, may_be_trials: bool, are_weights: bool) -> InputError:
    total = option("trials", f"{name}+{other}")
    way = f"{option('trials', other)} or, if that column counts the rest, {total}" if may_be_trials else total
    way += f", in place of {option('weights')}" * are_weights
    problem = f"The target {quote(name)} looks like counts of events, beside those in {quote(other)}."
    return InputError(f"{problem} Pass {way}; {_insist()}")


def _are_trials(name: str, numbers: Sequence[int], events: list[int], are_weights: bool) -> bool:
    """Whether the events often come near the numbers and never pass them, or the two have a fixed sum."""
    named, is_fixed = [word in COUNT_WORDS for word in words_of(name)] or [False], len(set(numbers)) == 1
    # The less there is to mark the numbers as trials, the nearer the events must come.
    near = 0.1 if all(named) else 0.5 if any(named) or are_weights or (is_fixed and 0 in events) else 1.0
    is_near = sum(k >= near * n > 0 for k, n in zip(events, numbers)) >= max(2, len(events) / 10)
    is_bound = all(map(le, events, numbers)) and (len(set(events)) > 3 or (all(named) and is_fixed))
    return (is_near and is_bound) or (len(set(map(add, events, numbers))) == 1 and not is_fixed)


def names_counts(name: str) -> bool:
    return not COUNT_WORDS.isdisjoint(words_of(name))


def check_not_frequencies(
    table: Table, rows: Sequence[int], target: Variable, features: list[Variable], otherwise: str
) -> None:
    """Stop on a frequency table: it has a few numbers for each combination of its factors and the class.

    `otherwise` is the advice for a column that is not what it seems.
    """
    if len(table.names) - 2 >= MOST_FACTORS:
        return
    numeric = [feature for feature in features if feature.column.levels is None]
    named = [feature for feature in numeric if names_counts(feature.column.name)]
    # With no name to go by, a designed experiment looks much the same, so ask for more.
    is_plain = not named and all(len(set(x.values)) <= 3 for x in numeric[:-1])
    for counts in named[-2:] or [x for x in numeric[-1:] if is_plain and all(map(_is_count, x.values))]:
        others = [j for j in range(len(table.names)) if j not in (counts.index, target.index)]
        columns = [select(table.cells(j), rows) for j in others]
        factors = [cells for cells in columns if 2 * len(set(cells)) <= len(rows)]  # not ids or shares
        is_placed = counts.index == len(table.names) - 1 or (len(factors) > 1 and len(numeric) == 1)
        least = 1.25 if named else 0.75 * len(set(target.values))
        is_likely = (named or is_placed) and len(columns) <= len(factors) + 2
        if is_likely and _is_crossed(factors, target.values, least):
            raise InputError(
                f"{table.source} looks like a frequency table, with counts in {quote(counts.column.name)}. "
                f"Pass that column to {option('weights')}; {otherwise}."
            )


def _is_count(value: Any) -> bool:
    return not isinstance(value, str) and 0 <= value < 1e15 and value % 1 == 0


def _is_crossed(columns: Sequence[Sequence[Any]], labels: Sequence[Any], least_classes: float) -> bool:
    """Whether each combination of the columns has so many rows on average, and no two of one class."""
    is_once = bool(columns) and len(set(zip(labels, *columns))) == len(labels)
    return is_once and len(set(zip(*columns))) * least_classes <= len(labels)


def check_positive_is_plain(classes: list[str]) -> None:
    """Positive-only learning treats its two labels differently, so their order must not be an accident."""
    keys: list[Any] = list(map(key, classes))
    is_numbers = not any(isinstance(label, str) for label in keys) and keys == sorted(keys)
    if len(keys) == 2 and not is_numbers and keys not in (["no", "yes"], ["false", "true"]):
        raise InputError(
            f"Say with {option('positive')} which label marks the known positives: {listing(classes)}."
        )
