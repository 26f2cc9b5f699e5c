"""Keep a long series of values in a temporary file, so that only one at a time is in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, Callable, TypeVar

from ..errors import InputError

T = TypeVar("T")

BYTES_IN_MEMORY = 1 << 21  # a shorter series needs no file


class OnDemand(Sequence[T]):
    """A sequence whose values are made anew whenever they are asked for."""

    def __init__(self, make: Callable[[Any], T], arguments: Sequence[Any]) -> None:
        self.make, self.arguments = make, arguments

    def __len__(self) -> int:
        return len(self.arguments)

    def __getitem__(self, index: Any) -> Any:
        return self.make(self.arguments[index])


@contextmanager
def spooled(values: Iterator[T]) -> Iterator[Sequence[T]]:
    """All the values, to be read as often as need be. Only this user can read the file, and it is removed."""
    start = list(islice(values, 2))
    if len(start) < 2:  # most jobs end here, and are spared the imports
        yield start
        return
    import pickle
    import tempfile

    def dump(value: T) -> int:
        offset = file.tell()
        pickle.dump(value, file)
        return offset

    def load(offset: int) -> Any:
        file.seek(offset)
        return pickle.load(file)

    file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
    try:
        try:
            offsets = [dump(start.pop(0)), dump(start.pop(0)), *map(dump, values)]
            file.flush()
        except OSError as error:
            advice = "Free some space, or set TMPDIR to a folder with room for the data and its predictions."
            raise InputError(f"Cannot write a temporary file: {error.strerror}.", advice) from None
        yield OnDemand(load, offsets)
    finally:
        with suppress(OSError):  # closing tries the failed write again
            file.close()
