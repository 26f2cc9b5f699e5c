"""Which column is the target, does it hold classes, and does each row stand for one case?"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Optional, Union

from ... import limits
from ...errors import InputError, LimitError
from ...text import listing, quote
from ..cells import is_missing, key, looks_numeric
from ..table import Table, select
from .column import Cells, Variable
from .features import words_of
from .levels import read_levels
from .numbers import CORRECT_IT, NUMERIC_SHARE

MANY_CLASSES = 20
USUAL_NAMES = ("target", "label", "class", "y", "outcome")
COUNT_WORDS = {"n", "num", "number", "count", "counts", "freq", "frequency", "total", "trials"}
INSIST = "if these are classes, name the column in --categorical."


def choose_target(table: Table, target: Union[str, int, None]) -> int:
    """The index of the target. The last column is the default in ARFF, and in a table without a header."""
    if len(table.names) == 1:
        raise InputError(
            f"{table.source} has one column, with cells like {quote(table.cells(0)[0])}, and a fit needs a "
            "target and a feature. Pass --delimiter, or remove the quotes round whole rows."
        )
    if target is not None:
        return table.index(target, "--target")
    if not table.has_header or table.format == "arff":
        return len(table.names) - 1
    values = (set(table.cells(j)) for j in range(len(table.names)))
    counts = {name: sum(not is_missing(cell) for cell in cells) for name, cells in zip(table.names, values)}
    likely = [name for name, count in counts.items() if 2 <= count <= MANY_CLASSES]
    likely.sort(key=lambda name: (key(name) not in USUAL_NAMES, counts[name]))
    choices = f"Likely columns: {listing(likely)}." if likely else f"Its columns: {listing(table.names)}."
    raise InputError(f"Name the column of {table.source} to predict, with --target. {choices}")


def check_class_count(name: str, count: int, slack: int = 1) -> None:
    if count > slack * limits.CLASSES:
        raise LimitError(
            f"The target {quote(name)} has {count:,} different values; the limit is {limits.CLASSES:,}. "
            "If it is a measurement or an identifier, choose another --target; otherwise merge rare classes."
        )


def classes_of(target: Variable, where: str) -> list[str]:
    """The classes that the rows have. There must be two at least."""
    name, present = target.column.name, set(target.values)
    classes = [level for level in target.column.levels or [] if level in present]
    check_class_count(name, len(classes))
    if len(classes) < 2:
        found = f"only one class{where}, {listing(classes)}" if classes else f"no values{where}"
        raise InputError(f"The target {quote(name)} has {found}. A fit needs two classes; check --target.")
    return classes


def with_positive_last(classes: list[str], given: Optional[str], exact: bool) -> list[str]:
    positive = None if given is None else read_levels([str(given)], classes, exact)[0]
    if given is not None and len(classes) > 2:
        raise InputError(f"--positive needs two classes, but there are {len(classes)}. Leave it out.")
    if given is not None and positive not in classes:
        raise InputError(f"--positive {quote(str(given))} is not a class. Give one of {listing(classes)}.")
    return sorted(classes, key=lambda label: label == positive)


def check_holds_classes(cells: Cells, classes: Variable) -> None:
    """Stop on a word among numbered classes, on a measurement, and on names."""
    levels, labels = classes.column.levels or [], [label for label in classes.values if label is not None]
    words = {level for level in levels if isinstance(key(level), str)}
    strays = [text for text, label in zip(cells.texts(), classes.values) if label in words] if words else []
    is_odd = len(labels) - len(strays) >= NUMERIC_SHARE * len(labels) or not re.search(r"\d", "".join(words))
    if strays and is_odd and len(levels) - len(words) > max(1, len(words) - 1):
        raise cells.error_at(strays[0], f"is not a number, as the other labels are. {CORRECT_IT}; {INSIST}")
    count, keys, is_many = len(levels), list(map(key, levels)), len(levels) > len(labels) / 2
    kind = "a name or an identifier" if count > MANY_CLASSES and is_many else ""
    if count > 2 and all(map(looks_numeric, levels)):
        is_whole = not any(isinstance(number, str) or number % 1 for number in keys)
        is_numbering = keys in (list(range(count)), list(range(1, count + 1)))
        is_share = all(not isinstance(number, str) and 0 <= number <= 1 for number in keys)
        most = MANY_CLASSES if is_whole else 2 if is_many or is_share else MANY_CLASSES / 2
        kind = "a measurement" if count > most and not is_numbering else kind
    if kind:
        raise InputError(
            f"The target {quote(cells.name)} in {cells.source} looks like {kind}: it has {count:,} values in "
            f"{len(labels):,} rows. Choose another --target, or group the values; {INSIST}"
        )


def check_no_lone_class(cells: Cells, classes: Variable) -> None:
    """Among three classes or more, one of a single row is a slip, a row of totals, or the tail of a count."""
    counts = Counter(label for label in classes.values if label is not None)
    if len(counts) > 2 and (label := next((label for label, count in counts.items() if count == 1), None)):
        cause = "The target may be counts of events, which are not classes. " * label.isdigit()
        raise cells.error_at(
            cells.texts()[classes.values.index(label)],
            f"is the only row of its class, among {listing(list(counts))}. "
            f"{cause}Correct or remove the row; {INSIST}",
        )


def check_not_events(table: Table, rows: Sequence[int], target: Variable, weights: Optional[int]) -> None:
    """Stop on counts of events: whole numbers that come near a column of trials, and never pass it."""
    name, index = target.column.name, target.index
    count_of: dict[Any, Any] = {level: key(level) for level in target.column.levels or []}
    if table.format == "libsvm" or len(count_of) < 3 or not all(map(_is_count, count_of.values())):
        return
    events = list(map(count_of.__getitem__, target.values))
    for j, other in enumerate(table.names):
        # The less there is to mark a column as trials, the more the numbers must show it.
        is_count = [word in COUNT_WORDS for word in words_of(other)] or [False]
        hints = all(is_count) + (any(is_count) or j == weights)
        near = (1.0, 0.5, 0.1)[hints] if len(count_of) > 3 else 1.0
        texts = select(table.cells(j), rows) if j != index and len(count_of) + hints > 4 else []
        if not all(_is_count(n) and n >= k for n, k in zip(map(key, texts), events)):
            continue
        if not any(k >= near * float(key(text)) > 0 for text, k in zip(texts, events)):
            continue
        rest = [select(table.cells(k), rows) for k in range(len(table.names)) if k not in (j, index)]
        if not _is_crossed(rest, events, 0.6 * len(count_of)):
            raise InputError(
                f"The target {quote(name)} in {table.source} looks like counts of events out of "
                f"{quote(other)}. Write a row for the events and one for the rest, with a 0/1 target, and "
                f"pass their counts to --weights; {INSIST}"
            )


def check_not_frequencies(
    table: Table, features: list[Variable], labels: Sequence[Any], insisted: set[int]
) -> None:
    """Stop on a frequency table: but for its counts, it lists each kind of row once for each class."""
    numeric = [feature for feature in features if feature.column.levels is None]
    for column, values in numeric:
        is_named = bool({"weight", *COUNT_WORDS}.intersection(words_of(column.name)))
        is_placed = column.position == len(table.names) or (len(numeric) == 1 and len(features) > 2)
        if (is_named or is_placed) and column.position - 1 not in insisted and all(map(_is_count, values)):
            rest = [
                feature.values for feature in features if not _is_twin(feature.values[:200], values[:200])
            ]
            if _is_crossed(rest, labels, 1.25 if is_named else 0.75 * len(set(labels))):
                raise InputError(
                    f"{table.source} looks like a frequency table, with counts in {quote(column.name)}. "
                    "Pass that column to --weights; if it is a predictor, list it in --features."
                )


def _is_twin(one: Sequence[Any], other: Sequence[Any]) -> bool:
    """Whether two columns say the same, as counts and their percentages do."""
    return len(set(one)) == len(set(other)) == len(set(zip(one, other)))


def _is_count(value: Any) -> bool:
    return not isinstance(value, str) and 0 <= value < 1e15 and value % 1 == 0


def _is_crossed(columns: Sequence[Sequence[Any]], labels: Sequence[Any], least_classes: float) -> bool:
    """Whether each combination of the columns has so many rows on average, and no two of one class."""
    if not columns or any(len(set(values)) * least_classes > len(labels) for values in columns):
        return False
    is_once = len(set(zip(labels, *columns))) == len(labels)
    return is_once and len(set(zip(*columns))) * least_classes <= len(labels)


def check_positive_is_plain(classes: list[str]) -> None:
    """Positive-only learning treats its two labels differently, so their order must not be an accident."""
    keys: list[Any] = list(map(key, classes))
    is_numbers = not any(isinstance(label, str) for label in keys) and keys == sorted(keys)
    if len(keys) == 2 and not is_numbers and keys not in (["no", "yes"], ["false", "true"]):
        raise InputError(f"Say with --positive which label marks the known positives: {listing(classes)}.")
