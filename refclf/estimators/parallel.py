"""Run tasks in this process or in several, with the same results."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import Any, Callable, TypeVar

from ..errors import InputError
from ..spelling import option

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WINDOWS_WORKERS = 61

_job: list[Any] = []  # in a worker: the work, and what its tasks share


def _start_worker(*job: Any) -> None:
    """What is shared comes once. Sent with each task it would fill a pipe, and Python 3.9 could not stop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent deals with it
    _job[:] = job


def _run(task: Any) -> Any:
    work, shared = _job
    return work(shared, task)


def results_of(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task], jobs: int
) -> Iterator[tuple[Task, Result]]:
    """Each task with `work(shared, task)`, as it finishes.

    If the caller stops early, as on Ctrl-C, no process outlives it.
    """
    if jobs == 1 or not tasks:
        yield from ((task, work(shared, task)) for task in tasks)
        return
    import pickle

    try:
        pickle.dumps(shared)  # only some platforms need to, but a program should work on all or none
    except (pickle.PicklingError, AttributeError, TypeError):
        raise InputError(
            "A lambda or local function cannot go to another process. Define it at the top level, "
            "or use one job."
        ) from None
    try:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
        from multiprocessing import active_children

        others = set(active_children())
        workers = min(jobs, len(tasks), os.cpu_count() or 1)
        if sys.platform == "win32":
            workers = min(workers, MAX_WINDOWS_WORKERS)
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work, shared))
    except (ImportError, NotImplementedError, OSError):
        raise InputError(f"This Python cannot start processes. Leave out {option('jobs')}.") from None
    try:
        futures = {pool.submit(_run, task): task for task in tasks}
        for future in as_completed(futures):
            yield futures[future], future.result()
    except BrokenExecutor:
        raise InputError(
            "A worker process died, perhaps for lack of memory.", f"Lower {option('jobs')}."
        ) from None
    finally:
        for process in set(active_children()) - others:
            process.kill()
        pool.shutdown()
