"""Read Weka's ARFF: a line `@attribute NAME TYPE` for each column, then `@data` and the rows."""

import re
from collections.abc import Iterator
from typing import Union

from ...errors import InputError
from ...limits import check_size
from ...text import counted
from ..table import Table
from ..text import Text
from .delimited import pack_columns

TOKEN = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}]+"""
TYPES = {"numeric": "numeric", "real": "numeric", "integer": "numeric", "string": "string", "date": "date"}
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def looks_like_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line[:1] not in ("", "%")), "")
    return re.match(r"@(relation|attribute)\s", first, re.IGNORECASE) is not None


def read_arff(text: Text) -> Table:
    """The table, with the type or the levels that each column declares."""
    rows = _rows_of_tokens(text)
    names: list[str] = []
    types: list[Union[str, list[str]]] = []
    for line, (keyword, *words) in rows:
        keyword, kind = keyword.lower(), "".join(words[1:2]).lower()
        if keyword == "@data" and names:
            break
        if keyword == "@attribute" and (kind in TYPES or (kind == "{" and words[-1] == "}" and words[3:])):
            names.append(_unquoted(words[0]))
            types.append(TYPES.get(kind) or list(map(_unquoted, words[2:-1])))
        elif keyword != "@relation":
            raise InputError(
                f"{text.source}, line {line}: ARFF needs `@attribute NAME TYPE` or `@data` here. The type is "
                "numeric, string, date or {a, b}. Put quotes round a name that has spaces."
            )
    check_size(f"{text.source} has", text.line_count - len(names), len(names))
    defaults = ["0" if isinstance(kind, str) else kind[0] for kind in types]  # what a sparse row leaves out
    lines: list[int] = []

    def cells_of(line: int, tokens: list[str]) -> list[str]:
        lines.append(line)
        cells = ["" if token == "?" else _unquoted(token) for token in tokens]
        if tokens[0] == "{" and tokens[-1] == "}" and len(tokens) % 2 == 0:
            given = dict(zip(cells[1:-1:2], cells[2:-1:2]))
            cells = [given.pop(str(index), default) for index, default in enumerate(defaults)] + list(given)
        if len(cells) != len(names) or "{" in tokens[1:]:
            raise InputError(
                f"{text.source}, line {line}: the row does not have one value for each of "
                f"{counted(len(names), 'attribute')}. Write a gap as ?, and quote a value that has spaces."
            )
        return cells

    table = Table(text.source, names, pack_columns((cells_of(*row) for row in rows), len(names) or 1), lines)
    table.format, table.declared = "arff", dict(enumerate(types))
    return table


def _rows_of_tokens(text: Text) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(text.take_lines(), 1):
        if tokens := [token for token in re.findall(TOKEN, content) if token[0] != "%"]:
            yield line, tokens


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[0] != token[-1]:
        return token
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), token[1:-1])
