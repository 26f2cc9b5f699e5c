"""Read Weka's ARFF: a line `@attribute NAME TYPE` for each column, then `@data` and the rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, Optional, Union

from ...errors import InputError
from ...limits import check_size, check_sparse_size
from ...text import counted
from ..sparse import Sparse
from ..table import BETWEEN_CELLS, Packed, Table, no_rows
from ..text import Line, Text
from .delimited import pack_columns

TOKEN = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}]+"""
TYPES = {"numeric": "numeric", "real": "numeric", "integer": "numeric", "string": "string", "date": "date"}
QUOTES = "'\""
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def looks_like_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line[:1] not in ("", "%")), "")
    return re.match(r"@(relation|attribute)\s", first, re.IGNORECASE) is not None


class Header(NamedTuple):
    names: list[str]
    types: list[Union[str, list[str]]]
    last_line: int


def read_arff_header(text: Text) -> Header:
    rows = _rows_of_tokens(chain(text.lines(), text.following))
    names: list[str] = []
    types: list[Union[str, list[str]]] = []
    for line, (keyword, *words) in rows:
        keyword, kind = keyword.lower(), "".join(words[1:2]).lower()
        if keyword == "@data" and names:
            return Header(names, types, line)
        if keyword == "@attribute" and (kind in TYPES or (kind == "{" and words[-1] == "}" and words[3:])):
            names.append(_unquoted(words[0]))
            types.append(TYPES.get(kind) or list(map(_unquoted, words[2:-1])))
        elif keyword != "@relation":
            raise InputError(
                f"{text.source}, line {line}: ARFF needs `@attribute NAME TYPE` or `@data` here. The type is "
                "numeric, string, date or {a, b}. Put quotes round a name that has spaces."
            )
    raise no_rows(text.source)


def read_arff(text: Text, header: Header) -> Optional[Table]:
    """The table, with the type or the levels that each column declares. None if the text has no rows."""
    names, types, last_line = header
    commas = sum(chunk.count(",") for chunk in text.chunks)
    rows = _rows_of_tokens(text.take_lines(last_line + 1))
    if not (first := list(islice(rows, 1))):
        return None
    is_sparse, height = any(tokens[0] == "{" for _, tokens in first), text.line_count - len(names)
    if is_sparse:  # a row has about one cell more than it has commas
        check_sparse_size(f"{text.source} has", commas + height, len(names))
    else:
        check_size(f"{text.source} has", height, len(names))
    # What a sparse row leaves out, by the index as that row would write it.
    defaults = {str(j): "0" if isinstance(kind, str) else kind[0] for j, kind in enumerate(types)}
    lines: list[int] = []

    def cells_of(line: int, tokens: list[str]) -> dict[str, str]:
        lines.append(line)
        cells = [
            "" if token == "?" else _unquoted(token) if token[0] in QUOTES else token for token in tokens
        ]
        if tokens[0] == "{" and tokens[-1] == "}" and len(tokens) % 2 == 0:
            given = dict(zip(cells[1:-1:2], cells[2:-1:2]))
            is_sound = given.keys() <= defaults.keys()
        else:
            given, is_sound = dict(zip(defaults, cells)), len(cells) == len(names)
        if not is_sound or "{" in tokens[1:]:
            raise InputError(
                f"{text.source}, line {line}: the row does not have one value for each of "
                f"{counted(len(names), 'attribute')}. Write a gap as ?, and quote a value that has spaces."
            )
        return given

    records = (cells_of(*row) for row in chain(first, rows))
    in_full = (list((defaults | record).values()) for record in records)
    columns = _sparse_columns(records, defaults) if is_sparse else pack_columns(in_full, len(names))
    table = Table(text.source, names, columns, lines)
    table.format, table.declared, table.is_sparse = "arff", dict(enumerate(types)), is_sparse
    return table


def _sparse_columns(records: Iterable[dict[str, str]], defaults: dict[str, str]) -> list[Packed]:
    found, height = {index: (list[int](), list[str]()) for index in defaults}, 0
    for record in records:
        for index, cell in record.items():
            if cell != defaults[index]:
                rows, cells = found[index]
                rows.append(height)
                cells.append(cell)
        height += 1
    columns = (Sparse(height, *found.pop(index), default) for index, default in defaults.items())
    return [column if column.is_mostly_default() else BETWEEN_CELLS.join(column) for column in columns]


def _rows_of_tokens(lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
    find_tokens = re.compile(TOKEN).findall
    for line, content in lines:
        tokens = find_tokens(content)
        if tokens and tokens[-1][0] == "%":  # a comment runs to the end of the line
            tokens.pop()
        if tokens:
            yield line, tokens


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in QUOTES or token[0] != token[-1]:
        return token
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), token[1:-1])
