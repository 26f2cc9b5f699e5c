"""Read LIBSVM's sparse format: on each line a label, then `index:value` for each cell that is not zero."""

from __future__ import annotations

import math
import re
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ...errors import InputError
from ...limits import COLUMNS, check_size, check_sparse_size
from ...spelling import option
from ...text import quote
from ..sparse import Sparse
from ..table import BETWEEN_CELLS, Packed, Table
from ..text import Text

REMEDY = "Renumber the features from 1 without gaps, and keep fewer if need be."
QUERY = -1  # stands for the index of `qid:`, a query number, which only ranking uses


def looks_like_libsvm(lines: list[str], is_expected: bool) -> bool:
    """Whether most of the first lines go on with `index:value`. A line of only a label could be anything.

    >>> looks_like_libsvm(["# hearts", "+1 1:0.7 4:-1"], False), looks_like_libsvm(["12:30,5,1"], False)
    (True, False)
    """
    pair = r"(\d+|qid):[^,;| ]*"
    pattern = re.compile(rf"([^,;| ]+ )?{pair}( {pair})*|[-+\d.,]+( {pair}(,\d+)?)+")
    starts = [" ".join(line.partition("#")[0].split(None, 3)[:3]) for line in lines[:200]]
    votes = [1 if pattern.fullmatch(start) else -1 for start in starts if re.search("[ :,;|]", start)]
    return sum(votes) > 0 if votes else is_expected


def read_libsvm(text: Text, known: range | None) -> Table | None:
    """A column for each index, then the labels. Given a model's indices, it stops one past the last."""
    # Counting colons refuses a file of too many cells without parsing it.
    check_sparse_size(f"{text.source} has", sum(chunk.count(":") for chunk in text.chunks), 0)
    lines, ignored = array("i"), 0
    columns: dict[int, tuple[list[int], array[float]]] = {}
    labels: list[str] = []
    read_pair = lru_cache(maxsize=1 << 15)(_pair)  # among counts, most pairs recur
    for line, content in text.take_lines():
        if not (words := content.partition("#")[0].split()):
            continue
        label, row = "" if ":" in words[0] else words.pop(0), len(labels)
        try:
            if "," in label or ";" in label:
                raise ValueError(f"{quote(label)} is not one label. Give each row one class")
            if len(pairs := dict(map(read_pair, words))) < len(words):
                _check_no_repeat(words)
        except ValueError as error:
            raise InputError(
                f"{text.source}, line {line}: {error}; "
                f"if this is not a LIBSVM file, pass {option('format', 'csv')}."
            ) from None
        pairs.pop(QUERY, None)
        for index, value in pairs.items():
            if index not in columns:
                if known and index > known.stop:
                    ignored += 1
                    continue
                if not known and index > COLUMNS:
                    check_size(f"{text.source}, line {line}: index {index} would make", 0, index, REMEDY)
                columns[index] = [], array("d")
            rows, values = columns[index]
            rows.append(row)
            values.append(value)
        labels.append(label)
        lines.append(line)
    if not lines:
        return None
    present = [*columns, *((known[0], known[-1]) if known else ())]
    indices = range(0 if 0 in present else 1, max(present, default=0) + 1)
    features = [_packed(len(labels), *columns.pop(index, ((), ()))) for index in indices]
    names = [*(f"x{j + 1}" for j in range(len(indices))), "label"]
    table = Table(text.source, names, [*features, BETWEEN_CELLS.join(labels)], lines)
    table.header, table.has_header = None, False  # the names are not the file's
    table.format, table.index_base, table.ignored = "libsvm", indices.start, ignored
    table.is_sparse = True
    return table


def _packed(height: int, rows: Sequence[int], values: Sequence[float]) -> Packed:
    column = Sparse(height, rows, values, 0.0)
    return column if column.is_mostly_default() else array("d", column)


def _pair(word: str) -> tuple[int, float]:
    before, _, after = word.partition(":")
    if before == "qid":
        return QUERY, 0.0
    try:
        index, value = int(before[:30]), float(after)
    except ValueError:
        index, value = -1, math.nan
    if index < 0 or not math.isfinite(value) or "_" in word or not word.isascii():
        remedy = "Write a decimal point in place of the comma" if "," in word else "Correct it"
        raise ValueError(f"{quote(word)} is not an index and a finite number, like 3:0.5. {remedy}")
    return index, value


def _check_no_repeat(words: list[str]) -> None:
    for index, count in Counter(_pair(word)[0] for word in words).items():
        if count > 1 and index != QUERY:
            raise ValueError(f"index {index} appears twice. Remove one of them")
