"""From a path, standard input or a sample's name to text.

The text is held in chunks of whole lines. Its size is known before any cell is parsed, so a file past the
limits is refused at once, and a reader can free each chunk as it goes.
"""

import io
import os
import sys
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TextIO

from .. import limits
from ..errors import InputError, LimitError
from ..spelling import either, option
from ..text import printable, quote
from .output import Path

CHUNK = 1 << 16


class Text(NamedTuple):
    source: str  # its name in messages
    chunks: deque[str]  # every line ends in "\n", whatever the file used
    line_count: int

    def sample(self) -> list[str]:
        """The first lines: ten at least, however long they are."""
        lines: list[str] = []
        for chunk in self.chunks:
            lines += chunk[:-1].split("\n")
            if len(lines) >= 10:
                break
        return lines

    def take_lines(self) -> Iterator[str]:
        """Hand out the lines, without their ends, and forget them."""
        while self.chunks:
            yield from self.chunks.popleft()[:-1].split("\n")


def read_text(source: Path, encoding: str) -> Text:
    """All the text of a source, or an error that says why it is not text."""
    name = "standard input" if source == "-" else printable(os.fspath(source))
    try:
        if source == "-" and sys.stdin:
            return _decode(sys.stdin.buffer, name, encoding)
        if isinstance(source, str) and source.startswith("sample:"):
            from .samples import sample_text  # seldom needed, so kept out of start-up

            return _read_chunks(io.StringIO(sample_text(source.removeprefix("sample:"))), name)
        if "\0" in os.fspath(source):
            raise InputError(f"Cannot read {name}: a path cannot hold a null character.")
        with open(source, "rb") as file:
            return _decode(file, name, encoding)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. If it is a workbook or another binary file, save it as CSV. "
            f'Otherwise pass {option("encoding")}: Excel often writes cp1252, and utf-16 for "Unicode text".'
        ) from None


def _decode(file: BinaryIO, name: str, encoding: str) -> Text:
    try:
        stream = io.TextIOWrapper(file, encoding=encoding)
    except (LookupError, ValueError):
        given = either("--encoding ", "encoding=") + quote(encoding)
        raise InputError(f"{given} is unknown. Try utf-8, cp1252 or utf-16.") from None
    try:
        return _read_chunks(stream, name)
    finally:
        stream.detach()  # leaves standard input open


def _read_chunks(stream: TextIO, name: str) -> Text:
    chunks: deque[str] = deque()
    lines = size = 0
    while chunk := stream.read(CHUNK):
        rest_of_line = stream.readline(limits.LINE_LENGTH)
        if "\0" in chunk or "\0" in rest_of_line:
            raise InputError(
                f"{name} holds null characters, as a workbook or another binary file does. Save it as CSV. "
                f"If it is UTF-16 text, pass {option('encoding', 'utf-16')}."
            )
        if len(rest_of_line) == limits.LINE_LENGTH:
            line = lines + chunk.count("\n") + 1
            raise LimitError(
                f"{name}, line {line}: longer than the limit of {limits.LINE_LENGTH:,} characters. "
                "Save the table as CSV, with one row on each line."
            )
        chunk = (chunk + rest_of_line).removeprefix("\ufeff").removesuffix("\n") + "\n"
        chunks.append(chunk)
        lines += chunk.count("\n")
        size += len(chunk) if chunk.isascii() else 4 * len(chunk)
        if lines > limits.LINES or size > limits.FILE_BYTES:
            raise LimitError(
                f"{name} is past the limit of {limits.LINES:,} lines or {limits.FILE_BYTES // 10**6} MB. "
                "Split it, or use a sample of its rows."
            )
    return Text(name, chunks, lines)
