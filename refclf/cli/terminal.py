"""Results go to standard output, and notes and progress to standard error."""

import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Callable, Optional, Protocol, TextIO

from ..data.records import readable
from ..text import printable

PATIENCE = 1.0  # seconds of work before progress is shown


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


def show(result: Result, as_json: bool) -> None:
    print(readable(result.to_dict()) if as_json else result.summary(), flush=True)


def note(lines: Iterable[str]) -> None:
    tell("".join(printable(line) + "\n" for line in lines))


def tell(text: str) -> None:
    """Write to standard error if that is possible. No result or exit status depends on it."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


@contextmanager
def progress(activity: str) -> Iterator[Callable[[str], None]]:
    """On a terminal, keep one line up to date with the time spent and the latest news, and then erase it."""
    news = [activity]
    if not sys.stderr.isatty() or sys.platform in ("emscripten", "wasi"):
        yield news.append
        return
    import threading

    started, finished = time.monotonic(), threading.Event()

    def draw() -> None:
        width = 0
        while not finished.wait(PATIENCE):
            line = f"{news[-1]} ({time.monotonic() - started:.0f} s; Ctrl-C stops)".ljust(width)
            tell(f"\r{line}")
            width = len(line)
        tell(f"\r{' ' * (width + 2)}\r" if width else "")

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield news.append
    finally:
        finished.set()
        thread.join()
