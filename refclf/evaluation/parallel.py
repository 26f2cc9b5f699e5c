"""Run tasks in this process or in several, with the same results in the same order."""

import os
import signal
from collections.abc import Iterator, Sequence
from typing import Callable, TypeVar

from ..errors import InputError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")


def results_of(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """`work(shared, task)` for each task. If the caller stops early, as on Ctrl-C, no process outlives it."""
    if jobs == 1 or not tasks:
        yield from (work(shared, task) for task in tasks)
        return
    try:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
        from multiprocessing import active_children

        others = set(active_children())
        # Ctrl-C reaches every process of the terminal. The workers leave it to this one.
        workers = min(jobs, len(tasks), os.cpu_count() or 1)
        pool = ProcessPoolExecutor(
            workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        )
    except (ImportError, NotImplementedError, OSError):
        raise InputError("This Python cannot start processes. Leave out --jobs.") from None
    try:
        for future in [pool.submit(work, shared, task) for task in tasks]:
            yield future.result()
    except BrokenExecutor:
        raise InputError("A worker process died, perhaps for lack of memory. Use fewer --jobs.") from None
    finally:
        for process in set(active_children()) - others:
            process.kill()
        pool.shutdown()
