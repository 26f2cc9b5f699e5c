"""Read LIBSVM's sparse format: on each line a label, then `index:value` for each cell that is not zero."""

from __future__ import annotations

import math
import re
from array import array

from ...errors import InputError
from ...limits import check_size
from ...spelling import option
from ...text import quote
from ..table import BETWEEN_CELLS, Table
from ..text import Text

REMEDY = "Renumber the features from 1 without gaps, or use fewer rows."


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


def read_libsvm(text: Text, known: range | None) -> Table:
    """A column for each index, then the labels. Given a model's indices, it stops one past the last."""
    rows = text.line_count
    # Counting colons refuses a file of too many cells without parsing it.
    pairs = sum(chunk.count(":") for chunk in text.chunks)
    check_size(f"{text.source} has", rows, len(known) if known else pairs // max(rows, 1))
    zeros, lines, ignored = array("d", [0.0]) * rows, array("i"), 0
    columns: dict[int, array[float]] = {}
    labels: list[str] = []
    for line, content in enumerate(text.take_lines(), 1):
        if not (words := content.partition("#")[0].split()):
            continue
        label, place = "" if ":" in words[0] else words.pop(0), f"{text.source}, line {line}"
        if "," in label or ";" in label:
            raise _fault(place, f"{quote(label)} is not one label. Give each row one class")
        for index, value in _pairs(words, place).items():
            if index not in columns:
                if known and index > known.stop:
                    ignored += 1
                    continue
                check_size(f"{place}: index {index} would make", rows, 1 if known else index, REMEDY)
                columns[index] = zeros[:]
            columns[index][len(labels)] = value
        labels.append(label)
        lines.append(line)
    present = [*columns, *((known[0], known[-1]) if known else ())]
    indices = range(0 if 0 in present else 1, max(present, default=0) + 1)
    values = [columns.pop(index, zeros)[: len(labels)] for index in indices]
    table = Table(text.source, None, [*values, BETWEEN_CELLS.join(labels)], lines)
    table.set_names([*table.names[:-1], "label"])
    table.format, table.index_base, table.ignored = "libsvm", indices.start, ignored
    table.is_sparse = True
    return table


def _pairs(words: list[str], place: str) -> dict[int, float]:
    pairs: dict[int, float] = {}
    for word in words:
        before, _, after = word.partition(":")
        try:
            index, value = int(before[:30]), float(after)
        except ValueError:
            if before == "qid":  # a query number, which only ranking uses
                continue
            index, value = -1, math.nan
        if index < 0 or not math.isfinite(value) or "_" in word or not word.isascii():
            remedy = "Write a decimal point in place of the comma" if "," in word else "Correct it"
            raise _fault(place, f"{quote(word)} is not an index and a finite number, like 3:0.5. {remedy}")
        if index in pairs:
            raise _fault(place, f"index {index} appears twice. Remove one of them")
        pairs[index] = value
    return pairs


def _fault(place: str, problem: str) -> InputError:
    return InputError(f"{place}: {problem}; if this is not a LIBSVM file, pass {option('format', 'csv')}.")
