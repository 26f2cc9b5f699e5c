"""Results go to standard output, and notes and progress to standard error."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Callable, Protocol

from ..data.records import readable
from ..text import printable

PATIENCE = 1.0  # seconds of work before progress is shown


class Result(Protocol):
    def summary(self) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...


def prepare_streams() -> None:
    """A file or pipe gets UTF-8 whatever the locale, and a terminal an escape for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def show(result: Result, as_json: bool) -> None:
    print(readable(result.to_dict()) if as_json else result.summary(), flush=True)


def note(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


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
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            width = len(line)
        print(f"\r{' ' * (width + 2)}\r" if width else "", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield news.append
    finally:
        finished.set()
        thread.join()
