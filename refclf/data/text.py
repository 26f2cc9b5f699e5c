"""From a path, standard input or a sample's name to text.

The text is held in chunks of whole lines. Its size is known before any cell is parsed, so a file past the
limits is refused at once, and a reader can free each chunk as it goes. For `predict`, it comes in pieces.
"""

import io
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, islice
from typing import NamedTuple, Optional, TextIO

from .. import limits
from ..errors import InputError, LimitError
from ..spelling import either, option
from ..text import printable, quote
from .output import Path

CHUNK = 1 << 16  # characters
PIECE = 700_000  # characters
MIN_SAMPLE_LINES = 10

Line = tuple[int, str]  # its number, and its text without the end


class Text(NamedTuple):
    """A whole file, or a piece of one."""

    source: str  # its name in messages
    sample: list[str]  # the file's first lines, however it is cut
    chunks: deque[str]  # every line ends in "\n", whatever the file used
    line_count: int
    first_line: int = 1
    following: Iterable[Line] = ()  # the rest of the file; a line that is taken from here is in no piece

    def lines(self) -> Iterator[Line]:
        return _numbered(self.chunks, self.first_line)

    def take_lines(self, start: int = 1) -> Iterator[Line]:
        """Hand out the lines from number `start` on, and forget them."""
        chunks = (self.chunks.popleft() for _ in range(len(self.chunks)))
        return islice(_numbered(chunks, self.first_line), max(start - self.first_line, 0), None)


def _numbered(chunks: Iterable[str], first_line: int) -> Iterator[Line]:
    return enumerate(chain.from_iterable(chunk[:-1].split("\n") for chunk in chunks), first_line)


def read_text(source: Path, encoding: str, piece_lines: Optional[int] = None) -> Iterator[Text]:
    """All the text of a source: in one piece, or else in short pieces of at most so many lines."""
    name = "standard input" if source == "-" else printable(os.fspath(source))
    chunks, start = _chunks(source, name, encoding, is_held=piece_lines is None), deque[str]()
    while sum(chunk.count("\n") for chunk in start) < MIN_SAMPLE_LINES and (chunk := next(chunks, "")):
        start.append(chunk)
    sample = [line for _, line in _numbered(start, 1)]
    if piece_lines is None or not start:
        start.extend(chunks)
        yield Text(name, sample, start, sum(chunk.count("\n") for chunk in start))
        return
    lines = _numbered(chain(start, chunks), 1)
    for number, first in lines:
        piece, size = [first], len(first)
        for _, line in islice(lines, piece_lines - 1):
            piece.append(line)
            if (size := size + len(line)) > PIECE:
                break
        yield Text(name, sample, deque(["\n".join(piece) + "\n"]), len(piece), number, lines)


def _chunks(source: Path, name: str, encoding: str, is_held: bool) -> Iterator[str]:
    """The chunks, or an error that says why the source is not text."""
    try:
        with _opened(source, name, encoding) as stream:
            yield from _read_chunks(stream, name, is_held)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. If it is a workbook or another binary file, save it as CSV. "
            f'Otherwise pass {option("encoding")}: Excel often writes cp1252, and utf-16 for "Unicode text".'
        ) from None


@contextmanager
def _opened(source: Path, name: str, encoding: str) -> Iterator[TextIO]:
    if isinstance(source, str) and source.startswith("sample:"):
        from .samples import sample_text  # seldom needed, so kept out of start-up

        yield io.StringIO(sample_text(source.removeprefix("sample:")))
        return
    if "\0" in os.fspath(source):
        raise InputError(f"Cannot read {name}: a path cannot hold a null character.")
    with nullcontext(sys.stdin.buffer) if source == "-" and sys.stdin else open(source, "rb") as file:
        try:
            stream = io.TextIOWrapper(file, encoding=encoding)
        except (LookupError, ValueError):
            given = either("--encoding ", "encoding=") + quote(encoding)
            raise InputError(f"{given} is unknown. Try utf-8, cp1252 or utf-16.") from None
        try:
            yield stream
        finally:
            stream.detach()  # leaves standard input open


def _read_chunks(stream: TextIO, name: str, is_held: bool) -> Iterator[str]:
    most_lines = limits.LINES if is_held else limits.STREAMED_LINES
    most_bytes = limits.FILE_BYTES if is_held else limits.STREAMED_BYTES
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
        lines += chunk.count("\n")
        size += len(chunk) if chunk.isascii() else 4 * len(chunk)
        if lines > most_lines or size > most_bytes:
            raise LimitError(
                f"{name} is past the limit of {most_lines:,} lines or {most_bytes // 10**6:,} MB. "
                "Split it, or use a sample of its rows."
            )
        yield chunk
