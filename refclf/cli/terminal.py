"""Results go to standard output, and notes and progress to standard error."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Optional, Protocol, TextIO

from ..data.records import readable
from ..text import printable


class Result(Protocol):
    def summary(self) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...


def prepare_streams() -> None:
    """Make standard output and error behave the same under every platform, locale and shell."""
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def _prepared(stream: Optional[TextIO]) -> TextIO:
    if stream is None:  # it was closed, so stand in a read-only file, to which every write fails
        stream = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8", closefd=False)
    elif isinstance(getattr(stream, "buffer", None), io.FileIO):  # `python -u` ignores a partial write
        stream = os.fdopen(stream.fileno(), "w", encoding=stream.encoding, closefd=False)
    if isinstance(stream, io.TextIOWrapper):
        # A file or pipe gets UTF-8, and a terminal an escape for what it cannot show.
        encoding = None if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    return stream


def discard(stream: TextIO) -> None:
    """Send a failed stream to the null device, or Python's own flush would fail again as it exits."""
    with suppress(OSError), open(os.devnull, "wb") as null:
        os.dup2(null.fileno(), stream.fileno())


def show(result: Result, as_json: bool, **layout: bool) -> None:
    print(readable(result.to_dict()) if as_json else result.summary(**layout), flush=True)


def write(parts: Iterable[str]) -> None:
    """Write a file's text to standard output. Only a terminal has its control codes written out."""
    for part in parts:
        sys.stdout.write("\n".join(map(printable, part.split("\n"))) if sys.stdout.isatty() else part)
    sys.stdout.flush()


def note(lines: Iterable[str]) -> None:
    tell("".join(printable(line) + "\n" for line in lines))


def tell(text: str) -> None:
    """Write to standard error if that is possible. No result or exit status depends on it."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)
