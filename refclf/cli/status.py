"""On a terminal, one line says how far long work has got, and is erased when the work ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Optional

from ..progress import LISTENER, Progress
from ..text import printable
from .terminal import tell

PATIENCE = 1.0  # seconds of work before the line is shown
REFRESH = 0.25  # seconds between redrawings
USUAL_WIDTH = 80  # of a terminal that does not give its own


class Status:
    """The work leaves its news here, and another thread draws it."""

    def __init__(self, activity: str) -> None:
        self.activity, self.started = activity, time.monotonic()
        self.latest: Optional[Progress] = None
        self.is_shown = sys.stderr.isatty() and sys.platform not in ("emscripten", "wasi")
        self._drawn = 0  # the length of the line that is on the screen

    def begin(self, activity: str) -> None:
        self.activity, self.latest = activity, None

    def hear(self, progress: Progress) -> None:
        self.latest = progress

    def print(self, line: str) -> None:
        """Leave a line on the terminal, above the one that changes."""
        if self.is_shown:
            tell(f"{self._eraser()}{printable(line)}\n")

    def draw(self) -> None:
        line = status_line(self.activity, time.monotonic() - self.started, self.latest, _room())
        eraser, self._drawn = self._eraser(), len(line)
        tell(eraser + line)

    def erase(self) -> None:
        tell(self._eraser())

    def _eraser(self) -> str:
        return f"\r{' ' * min(self._drawn + len('^C'), _room())}\r" if self._drawn else ""


def status_line(activity: str, seconds: float, latest: Optional[Progress], room: int) -> str:
    """The fullest line that fits. The least useful words go first, and no number of the solver's is cut."""
    head, hint = f"{activity}, {seconds:.0f} s", " (Ctrl-C stops)"
    if latest is None:
        return head + hint if len(head + hint) <= room else head[:room]
    part, step = latest.part and f"{latest.part}, ", f"step {latest.step:,}"
    value = brief = ""
    if latest.optimality is not None:
        value = f", {latest.measure} {latest.optimality:.2g}"
        brief = f", {latest.measure.rpartition(' ')[2]} {latest.optimality:.2g}"
    goal = "" if latest.goal is None else f", goal {latest.goal:.2g}"
    full, short = f"{head}: {part}{latest.solver} {step}{value}{goal}", f"{part}{step}{brief}"
    lines = [full + hint, full, f"{head}: {part}{step}{value}{goal}", f"{head}: {short}{goal}"]
    lines += [f"{head}: {short}", short, step + brief, step]
    return next((line for line in lines if len(line) <= room), activity[:room])


def _room() -> int:
    """A line that reached the last column would wrap, and could not be erased."""
    try:
        return (os.get_terminal_size(sys.stderr.fileno()).columns or USUAL_WIDTH) - 1
    except OSError:
        return USUAL_WIDTH - 1


@contextmanager
def showing(activity: str) -> Iterator[Status]:
    """Show the activity, the time spent, and what the solvers announce."""
    status = Status(activity)
    if not status.is_shown:
        yield status
        return
    import threading

    finished = threading.Event()

    def keep_drawing() -> None:
        finished.wait(PATIENCE - REFRESH)
        while not finished.wait(REFRESH):
            status.draw()

    thread = threading.Thread(target=keep_drawing, daemon=True)
    thread.start()
    listening = LISTENER.set(status.hear)
    try:
        yield status
    finally:
        LISTENER.reset(listening)
        finished.set()
        thread.join()
        status.erase()
