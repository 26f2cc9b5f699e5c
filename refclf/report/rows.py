"""What a summary says about the data that was used."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Union

from ..data.account import Account
from ..data.terms import Encoding
from ..fitted.performance import CrossValidation
from ..spelling import either, option
from ..text import counted, joined, number, quote

MOST_LEVELS = 8
ROLES = {"weights": "Weights", "cluster": "Clusters"}  # of columns that are no predictors
WAYS_OUT = {"features": "not in {}", "formula": "not in the formula", "l1": "set to 0 by {}"}

Record = Union[Account, CrossValidation]
Reading = Union[Encoding, CrossValidation]


def data_facts(record: Record, reading: Reading, join: Callable[..., str]) -> list[tuple[str, str]]:
    """Which classes and rows were used."""
    totals, used = record.class_totals, record.rows_used
    sizes = [f"{label} ({number(total, 9)})" for label, total in zip(reading.classes, totals)]
    facts = [("Classes", f"positive is {sizes[1]}, against {sizes[0]}" if len(sizes) == 2 else join(sizes))]
    rows, total = f"{used:,} used", number(sum(totals), 9)
    rows += (
        f", with {total} trials" if reading.trials else f", of total weight {total}" * (sum(totals) != used)
    )
    if record.rows_dropped:
        rows += f", {record.rows_dropped:,} dropped"
        rows += f" (gaps: {_counts(record.dropped_by, join)})" if record.dropped_by else ""
    if isinstance(record, Account) and record.rows_held_out:
        rows += f", {record.rows_held_out:,} held out"
    facts.append(("Rows", rows))
    if record.filled:
        facts.append(("Filled", _counts(record.filled, join)))
    return facts


def in_full(texts: Sequence[str], most: int = 0) -> str:
    """In place of `joined`, for a page, which folds a long list away and so need not cut it."""
    return ", ".join(texts)


def column_facts(
    record: Record, reading: Reading, used: Sequence[str], join: Callable[..., str]
) -> list[tuple[str, str]]:
    """The formula, the predictors if any are given, and what became of the other columns."""
    facts = [("Formula", reading.formula)] if reading.formula else []
    facts += [("Columns", f"{len(used):,} used: {join(used)}")] if used else []
    facts += [("Trials", f"from {reading.trials}")] if reading.trials else []
    by_option: dict[str, list[str]] = {}
    for name, keyword in (record.excluded or {}).items():
        if keyword != "trials":
            by_option.setdefault(keyword, []).append(name)
    facts += [(label, f"from {by_option.pop(key)[0]}") for key, label in ROLES.items() if key in by_option]
    reasons = [f"{name} ({why})" for name, why in record.left_out.items()]
    left_out = [join(reasons, 40)] if reasons else []
    for keyword, names in by_option.items():
        way = WAYS_OUT.get(keyword, "by {}").format(option(keyword))
        left_out.append(f"{len(names):,} {way}: {join(names)}")
    return facts + [("" if k else "Left out", text) for k, text in enumerate(left_out)]


def word_facts(encoding: Encoding, is_pruned: bool) -> list[tuple[str, str]]:
    """How many terms each text column has."""
    counts, how = Counter(term.columns[0] for term in encoding.terms), "kept from" if is_pruned else "from"
    found = [f"{counted(counts[j], 'term')} {how} {c.name}" for j, c in enumerate(encoding.columns) if c.text]
    return [("Words", joined(found))] if found else []


def _counts(by_column: dict[str, int], join: Callable[..., str]) -> str:
    return join([f"{count:,} in {name}" for name, count in by_column.items()])


def one_class_sentences(levels: Sequence[tuple[str, float, str]], has_trials: bool) -> list[str]:
    """From each level that has only one class, with its rows by weight and that class."""
    noun = "trial" if has_trials else "row"
    found = [f"{quote(name)} ({counted(max(1, round(n)), noun)}, all {quote(y)})" for name, n, y in levels]
    return [f"Levels with one class: {joined(found, MOST_LEVELS)}."] if found else []


def reference_sentences(better: dict[str, str]) -> list[str]:
    """From each column whose reference level has separated rows, with a level that has few."""
    return [
        f"The reference level of {quote(name)} has separated rows, so no level can be compared with it: use "
        f"{either(option('reference', f'{name}={level}'), option('reference', {name: level}))}."
        for name, level in better.items()
    ]
