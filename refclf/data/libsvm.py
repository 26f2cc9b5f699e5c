"""Read LIBSVM's sparse format: on each line a label, then `index:value` for each cell that is not zero."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator

from ..errors import InputError
from ..text import counted, quote
from .layout import DELIMITERS
from .size import check_size
from .table import BETWEEN_CELLS, Table
from .text import Text

REMEDY = "Renumber the features from 1 without gaps, or use fewer rows."


def looks_like_libsvm(sample: str) -> bool:
    """Whether most of the first lines with more than a label on them go on with `index:value`.

    >>> looks_like_libsvm("# hearts\\n+1 1:0.7 4:-1\\n"), looks_like_libsvm("12:30,5,1\\n")
    (True, False)
    """
    votes = 0
    for line in sample.split("\n", 200)[:200]:
        words = line.partition("#")[0].split(None, 2)[:2]
        if any(delimiter in word for word in words for delimiter in DELIMITERS):
            votes -= 1
        elif len(words) == 2 or (words and ":" in words[0]):
            index, colon, _ = words[-1].partition(":")
            votes += 1 if colon and (index.isdigit() or index == "qid") else -1
    return votes > 0


def read_libsvm(text: Text, indices: range | None = None) -> Table:
    """The table: a column for each index, then the labels. Given a model's `indices`, others are ignored."""
    rows = text.line_count
    # Counting colons refuses a file of too many cells without parsing it.
    pairs = sum(chunk.count(":") for chunk in text.chunks)
    width = len(indices) if indices else pairs // max(rows, 1)
    check_size(f"{text.source} has", rows, width, "Split it, or use a sample of its rows.")
    zeros = array("d", [0.0]) * rows
    columns: dict[int, array[float]] = {}
    labels: list[str] = []
    lines = array("i")
    ignored = 0
    for line, words in _lines_of_words(text):
        row = len(labels)
        labels.append("" if ":" in words[0] else _label(words.pop(0), text.source, line))
        lines.append(line)
        for index, value in _pairs(words, text.source, line).items():
            if index not in columns:
                if indices is None:
                    check_size(f"{text.source}, line {line}: index {index} would make", rows, index, REMEDY)
                elif index not in indices:
                    ignored += 1
                    continue
                columns[index] = zeros[:]
            columns[index][row] = value
    if indices is None:
        indices = range(0 if 0 in columns else 1, max(columns, default=0) + 1)
    packed: list[str | array[float]] = [columns.pop(index, zeros)[: len(labels)] for index in indices]
    packed.append(BETWEEN_CELLS.join(labels))
    notes = [ignored_note(ignored, indices)] if ignored else []
    return Table(text.source, None, packed, lines, format="libsvm", index_base=indices.start, notes=notes)


def ignored_note(count: int, indices: range) -> str:
    return (
        f"Ignored {counted(count, 'value')} with an index outside the model's {indices[0]} to {indices[-1]}."
    )


def _lines_of_words(text: Text) -> Iterator[tuple[int, list[str]]]:
    lines = (line for chunk in text.take_chunks() for line in chunk[:-1].split("\n"))
    for number, line in enumerate(lines, 1):
        words = line.partition("#")[0].split()
        if words:
            yield number, words


def _label(word: str, source: str, line: int) -> str:
    if "," in word or ";" in word:
        raise InputError(
            f"{source}, line {line}: {quote(word)} is not one label. Give each row one class; "
            "if this is not a LIBSVM file, pass --format csv."
        )
    return word


def _pairs(words: list[str], source: str, line: int) -> dict[int, float]:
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
            raise InputError(
                f"{source}, line {line}: {quote(word)} is not an index and a finite number, like 3:0.5. "
                "Correct it; if this is not a LIBSVM file, pass --format csv."
            )
        if index in pairs:
            raise InputError(f"{source}, line {line}: index {index} appears twice. Remove one of them.")
        pairs[index] = value
    return pairs
