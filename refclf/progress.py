"""Long work says here how far it has got. Nothing is shown unless someone listens, as a terminal does."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Callable, NamedTuple, Optional


class Progress(NamedTuple):
    solver: str
    step: int
    measure: str = ""  # the name of the certificate, if there is one
    optimality: Optional[float] = None  # its value now
    goal: Optional[float] = None  # the value at which the solver stops
    part: str = ""  # which of several fits this is, such as "pair 3/36"


LISTENER = ContextVar[Callable[[Progress], None]]("listener", default=lambda _: None)
PART = ContextVar[str]("part", default="")


def announce(progress: Progress) -> None:
    LISTENER.get()(progress._replace(part=", ".join(filter(None, [PART.get(), progress.part]))))


@contextmanager
def working_on(part: str) -> Iterator[None]:
    """Name the part of the work that the solvers' steps belong to."""
    token = PART.set(", ".join(filter(None, [PART.get(), part])))
    try:
        yield
    finally:
        PART.reset(token)
