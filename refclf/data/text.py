"""From a path, standard input or a sample's name to text.

The text is held in chunks of whole lines. Its size is known before any cell is parsed, so a file past the
limits is refused at once, and a reader can free each chunk as it goes.
"""

import io
import os
import sys
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TextIO, Union

from .. import limits
from ..errors import InputError, LimitError
from ..text import quote

Source = Union[str, "os.PathLike[str]"]

CHUNK = 1 << 16


class Text(NamedTuple):
    source: str  # its name in messages
    chunks: deque[str]  # every line ends in "\n", whatever the file used
    line_count: int

    def take_chunks(self) -> Iterator[str]:
        """Hand out the chunks and forget them."""
        while self.chunks:
            yield self.chunks.popleft()


def read_text(source: Source, encoding: str) -> Text:
    """All the text of a source, or an error that says why it is not text."""
    path = os.fspath(source)
    name = "standard input" if source == "-" else path if path.isprintable() else repr(path)
    try:
        if source == "-":
            if sys.stdin is None:
                raise InputError("Standard input is closed. Give the path of a file instead of -.")
            return _decode(sys.stdin.buffer, name, encoding)
        if isinstance(source, str) and source.startswith("sample:"):
            from .samples import sample_text  # the generators are slow to import, and seldom needed

            return _read_chunks(io.StringIO(sample_text(source.removeprefix("sample:"))), name, encoding)
        if "\0" in path:
            raise InputError(f"Cannot read {name}: a path cannot hold a null character.")
        with open(path, "rb") as file:
            return _decode(file, name, encoding)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None


def _decode(file: BinaryIO, name: str, encoding: str) -> Text:
    try:
        # A byte that does not decode comes through as a surrogate, so that the message can give its line.
        stream = io.TextIOWrapper(file, encoding=encoding, errors="surrogateescape")
    except (LookupError, ValueError):
        raise InputError(f"--encoding {quote(encoding)} is unknown. Try utf-8, cp1252 or utf-16.") from None
    try:
        return _read_chunks(stream, name, encoding)
    except UnicodeError:
        raise _wrong_encoding(name, encoding) from None
    finally:
        stream.detach()  # leaves standard input open


def _read_chunks(stream: TextIO, name: str, encoding: str) -> Text:
    chunks: deque[str] = deque()
    lines = size = 0
    while chunk := stream.read(CHUNK):
        rest_of_line = stream.readline(limits.LINE_LENGTH)
        chunk += rest_of_line
        if len(rest_of_line) == limits.LINE_LENGTH:
            line = lines + chunk.count("\n", 0, CHUNK) + 1
            raise LimitError(
                f"{name}, line {line}: longer than the limit of {limits.LINE_LENGTH:,} characters. "
                "Save the table as CSV, with one row on each line."
            )
        _check_is_text(chunk, name, lines, encoding)
        if not chunks:
            chunk = chunk.lstrip("\ufeff")
        chunks.append(chunk if chunk.endswith("\n") else chunk + "\n")
        lines += chunks[-1].count("\n")
        size += len(chunk) if chunk.isascii() else 4 * len(chunk)
        if lines > limits.LINES or size > limits.FILE_BYTES:
            raise LimitError(
                f"{name} is past the limit of {limits.LINES:,} lines or {limits.FILE_BYTES // 10**6} MB. "
                "Split it, or use a sample of its rows."
            )
    while chunks and chunks[-1].rstrip().endswith("\x1a"):  # the end-of-file mark of DOS
        chunks[-1] = chunks[-1].rstrip()[:-1] + "\n"
    return Text(name, chunks, lines)


def _check_is_text(chunk: str, name: str, lines_before: int, encoding: str) -> None:
    if "\0" in chunk:
        raise InputError(
            f"{name} is a binary file, such as a workbook or an archive. Save it as CSV. "
            "If it is UTF-16 text, pass --encoding utf-16."
        )
    try:
        chunk.encode("utf-8")
    except UnicodeEncodeError as error:
        line = lines_before + chunk.count("\n", 0, error.start) + 1
        raise _wrong_encoding(f"{name}, line {line},", encoding) from None


def _wrong_encoding(place: str, encoding: str) -> InputError:
    return InputError(
        f"{place} is not {encoding} text. Name its encoding with --encoding (Windows often writes cp1252), "
        "or save it as CSV in UTF-8."
    )
