"""How a delimited file is laid out, judged from its first rows: the delimiter, titles and the header."""

import re
from collections import Counter
from itertools import dropwhile, filterfalse, islice
from typing import Any, NamedTuple, Optional

from ...errors import InputError
from ...spelling import option
from ...text import quote
from ..cells import Key, is_missing, key, looks_numeric
from .splitting import SPACE, Row, split_rows

# In order of preference. A comma comes last because it also turns up inside numbers and sentences.
DELIMITERS = ("\t", ";", "|", ",")
SAMPLE_ROWS = 200
MOST_TITLES = 30
MIN_EVEN_ROWS = 8  # to be taken for the training file's columns without the target


class Known(NamedTuple):
    """What a fitted model expects of a new file. It adds to the evidence, so that even one cell is enough."""

    names: frozenset[Key] = frozenset()  # of the columns that it needs
    words: frozenset[Key] = frozenset()  # its levels, classes and marks for gaps
    has_header: bool = True
    width: int = 0
    indices: Optional[range] = None  # if it was fitted on a LIBSVM file
    is_text: bool = False  # whether it needs one column of text, and no other
    target: int = 0  # its place in the training file, from 0
    classes: frozenset[Key] = frozenset()

    def is_header(self, cells: list[str]) -> bool:
        return 0 < len(self.names) <= len(cells) and self.names <= set(map(key, cells))


class Evidence(NamedTuple):
    """The cells of a first row, sorted by how they compare with the cells below them."""

    names: list[str]  # words above numbers, or names that a model knows
    numbers: list[str]
    repeated_words: list[str]
    odd_words: list[str]  # absent from a column in which a few words repeat many times

    @property
    def favours_header(self) -> bool:
        if self.names:
            return len(self.names) > len(self.numbers)
        return not self.numbers and not self.repeated_words


def sample_rows(lines: list[str], delimiter: str) -> list[Row]:
    """The first rows that are not blank."""
    split = split_rows(enumerate(lines, 1), delimiter)
    rows = (Row(line, list(map(str.strip, cells)), is_stray) for line, cells, is_stray in split)
    return list(islice((row for row in rows if any(row.cells)), SAMPLE_ROWS))


def find_delimiter(lines: list[str], known: Known) -> str:
    """The delimiter that shows what a model expects, then the most rows of one width, then the most numbers.

    >>> find_delimiter(["1,5;2,5;0", "3,5;4,5;1"], Known()), find_delimiter(["1,5 2,5 0"], Known())
    (';', ' ')
    """

    def merit(delimiter: str) -> tuple[bool, int, int, float]:
        rows = sample_rows(lines, delimiter) or [Row(0, [""])]
        width, last = usual_width(rows), rows[-1].cells[:50]
        is_named = any(known.is_header(row.cells) for row in rows[:MOST_TITLES])
        sound = [row.cells for row in rows if delimiter == "\t" or not row.has_stray_quote]
        regular = sum(len(cells) >= width >= filled_width(cells) for cells in sound)
        starts = {cell for row in rows for cell in row.cells[:3]} if known.words else ()
        words = sum(key(cell) in known.words for cell in starts)
        return is_named, words, regular * (width > 1 or is_named), sum(map(looks_numeric, last)) / len(last)

    text = "".join(lines) + "\t" * (len(known.names) == 1)  # a lone column may hold spaces and decimal commas
    candidates = [delimiter for delimiter in DELIMITERS if delimiter in text] or [","]
    candidates += [SPACE] if (known.names or " " in text or "\t" in text) and _may_be_spaced(lines) else []
    if known.is_text:  # unless a mark clearly splits cells it is punctuation, and each line is one text
        candidates = [mark for mark in candidates if mark == "\t" or _splits_texts(lines, mark, known)]
    return candidates[0] if len(candidates) == 1 else max(candidates, key=merit)


def _splits_texts(lines: list[str], delimiter: str, known: Known) -> bool:
    """Whether the mark gives even rows, with evidence that punctuation would not give.

    To split wrongly is the worse mistake, since it would score a fragment of each text.
    """
    rows = [row.cells for row in sample_rows(lines, delimiter)]
    later = rows[len(rows) // 2 :]  # any titles are above these
    if len(set(map(len, later))) != 1 or (delimiter == SPACE and '"' not in "".join(lines)):
        return False
    if any(map(known.is_header, rows[:MOST_TITLES])):
        return True
    if len(later[0]) == known.width:
        labels = [cells[known.target] for cells in later]
        is_thousands = any(re.fullmatch("0[0-9]+", x) for x in labels)  # the end of 1,000 is not the class 0
        return not is_thousands and all(key(x) in known.classes or is_missing(x) for x in labels)
    return len(rows) >= MIN_EVEN_ROWS and {len(cells) for cells in rows} == {known.width - 1}


def _may_be_spaced(lines: list[str]) -> bool:
    """Whether white space may split the cells: no other mark stands between them, and tabs alone do not."""
    rows = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    tabbed = list(dropwhile(lambda line: "\t" not in line, rows))
    # Lines without a tab are titles if names follow them. Above numbers, they may be a header with spaces.
    is_headed = len(tabbed) == len(rows) or not any(map(looks_numeric, "".join(tabbed[:1]).split()))
    is_tabbed = is_headed and len({line.count("\t") for line in tabbed}) == 1
    bare = re.sub(r'".*"|\d,\d', "", "".join(rows[-1:]))
    return not is_tabbed and not re.search("[;|,]", bare)


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. Rows of one cell may be titles, so they count only if all are so."""
    widths = Counter(len(row.cells) for row in reversed(rows) if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def filled_width(cells: list[str]) -> int:
    """The number of cells up to the last that is not blank."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)


def used_width(rows: list[Row]) -> int:
    """The usual width, less any columns at the right that are empty in every row."""
    width = usual_width(rows)
    return max(filled_width(row.cells) for row in rows if len(row.cells) == width)


def with_row_names(rows: list[Row], known: Known) -> Optional[list[Row]]:
    """R leaves its row names out of the header. If it did so here, the table with a blank name put in."""
    width = usual_width(rows)
    start = next((k for k, row in enumerate(rows) if len(row.cells) == width and row.cells[0][:2] != "# "), 0)
    header, data = rows[start - 1], rows[start:]
    if not start or header.cells[0][:2] == "# " or len(header.cells) + 1 != width or used_width(data) < width:
        return None
    table = [Row(header.line, ["", *header.cells]), *data]
    is_header = known.is_header(header.cells) or (width > 2 and weigh(table, known).favours_header)
    below = weigh(data, known)
    return table if is_header and not (any(below) and below.favours_header) else None


def are_row_names(cells: list[str], is_quoted: bool, height: int) -> bool:
    """Whether the first rows' cells all differ and, if they are bare numbers, count the rows or many."""
    names: list[Any] = list(map(key, cells))
    if is_quoted or any(isinstance(name, str) for name in names):
        return len(set(cells)) == len(cells)
    is_many = len(set(names)) == len(names) >= 20 and all(x % 1 == 0 <= x < 100 * height for x in names)
    return is_many or any(names == list(range(start, start + len(names))) for start in (0, 1))


def count_titles(rows: list[Row], known: Known) -> int:
    """The number of rows above the table."""
    width, used = usual_width(rows), used_width(rows)
    fullest = max(sum(map(bool, row.cells)) for row in rows if len(row.cells) == width)
    for start, (_, cells, _) in enumerate(rows[:MOST_TITLES]):
        if known.is_header(cells):
            return start
        is_full = len(cells) >= used and filled_width(cells) <= width and 2 * sum(map(bool, cells)) > fullest
        if is_full and not _gives_way(rows[start:], known):
            if start == 0 or weigh(rows[start:], known).favours_header:
                return start
            break
    # Above anything but a clear header, only a lone piece of text is a title. The rest may be faulty data.
    tops = rows[: min(len(rows) - 1, MOST_TITLES)] if used > 1 else []
    return next((k for k, row in enumerate(tops) if not _is_lone_text(row.cells, rows[-1])), len(tops))


def _gives_way(rows: list[Row], known: Known) -> bool:
    """Whether the first row is a comment or has more gaps than the second, and a clear header follows."""
    if len(rows) > 1 and known.is_header(rows[1].cells):
        return not weigh(rows, known).numbers
    if len(rows) < 3:
        return False
    first, second = rows[0].cells, rows[1].cells
    is_comment, is_next_comment = (cells[0].startswith("# ") for cells in (first, second))
    if is_comment and is_next_comment:
        return True
    found = weigh(rows[1:], known) if is_comment or first.count("") > second.count("") else None
    return found is not None and bool(found.names) and not found.numbers


def _is_lone_text(cells: list[str], data: Row) -> bool:
    alone = filled_width(cells) == 1 and not looks_numeric(cells[0]) and not is_missing(cells[0])
    return cells[0][:2] == "# " or (alone and (len(cells) == 1 or looks_numeric(data.cells[0])))


def weigh(rows: list[Row], known: Known) -> Evidence:
    """Compare the first row with those below it."""
    found = Evidence([], [], [], [])
    for index, cell in enumerate(rows[0].cells):
        if looks_numeric(cell) and not is_missing(cell):
            found.numbers.append(cell)
        elif key(cell) in known.words:
            found.repeated_words.append(cell)
        elif not is_missing(cell):
            column = (row.cells[index] for row in rows[1:] if index < len(row.cells))
            present = filterfalse(is_missing, column)
            nearest = list(islice(present, 20))
            if 2 * sum(map(looks_numeric, nearest)) > len(nearest) or key(cell) in known.names:
                found.names.append(cell)
            elif key(cell) in map(key, set(below := [*nearest, *present])):
                found.repeated_words.append(cell)
            elif len(below) >= 10 * len(set(below)) > 0 and not known.names:  # or it is an unseen level
                found.odd_words.append(cell)
    return found


def starts_with_header(source: str, rows: list[Row], known: Known) -> tuple[bool, bool]:
    """Whether the first row holds names, and whether the file shows that. Mixed evidence is an error."""
    if known.is_header(rows[0].cells):
        return True, True
    found, first = weigh(rows, known), rows[0].cells
    if not any(found):
        return known.has_header and not all(map(is_missing, first)), False
    words, count = found.names or ([] if found.repeated_words else found.odd_words), len(found.numbers)
    # pandas names columns 0, 1, 2, … unless told otherwise. A run of two or three may also be data.
    is_counted = count > 1 and found.numbers == list(map(str, range(count))) and not known.names
    over_fractions = count == 3 and any("." in row.cells[0] for row in rows)
    if found.favours_header or (is_counted and (count > 3 or over_fractions or words or not first[0])):
        return True, True
    if words:
        raise InputError(
            f"{source}, line {rows[0].line}, column {first.index(words[0]) + 1}: {quote(words[0])} "
            "is unlike the cells below it, but the rest of the row looks like data. "
            f"Pass {option('header', True)} if the row holds names; "
            f"otherwise correct the cell or pass {option('header', False)}."
        )
    return False, True
