"""The one cross-validation routine. Tuning, calibration, positive-only learning and `compare` all call it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Callable, NamedTuple

from ..errors import ConvergenceError, RefclfError
from ..fitted.sample import Portion, Sample
from ..progress import Progress, announce, working_on
from ..spelling import ON_COMMAND_LINE
from .folds import Fold, all_held_out
from .parallel import results_of

Work = Callable[[Sample, Sample], Any]  # it learns from the first rows, and reports on the second


class Trial(NamedTuple):
    work: Work
    sample: Sample


class Plan(NamedTuple):
    trials: Sequence[Trial]
    folds: Sequence[Fold]
    on_command_line: bool


def cross_validate(
    trials: Sequence[Trial],
    folds: Sequence[Fold],
    jobs: int,
    progress: Callable[[str], object] = lambda line: None,
) -> Iterator[tuple[int, list[Any]]]:
    """The place of each trial and its results fold by fold, as it finishes. A failure is a result too."""
    tasks = [(place, fold) for place in range(len(trials)) for fold in range(len(folds))]
    results: list[dict[int, Any]] = [{} for _ in trials]
    plan = Plan(trials, folds, ON_COMMAND_LINE.get())
    for done, ((place, fold), result) in enumerate(results_of(_run, plan, tasks, int(jobs)), 1):
        results[place][fold] = result
        announce(Progress("cross-validation", done, part=f"{done}/{len(tasks)} folds"))
        progress(f"{done} of {len(tasks)} fits done")
        if len(results[place]) == len(folds):
            yield place, [results[place][fold] for fold in range(len(folds))]


def _run(plan: Plan, task: tuple[int, int]) -> Any:
    place, fold = task
    (work, sample), count = plan.trials[place], len(plan.folds)
    ON_COMMAND_LINE.set(plan.on_command_line)  # a new process does not inherit it
    try:
        with working_on(f"fold {place * count + fold + 1}/{len(plan.trials) * count}"):
            return work(*sample.split(*plan.folds[fold]))
    except RefclfError as error:
        return failure(error)


def failure(error: RefclfError) -> RefclfError:
    """The error without a solver's state or a traceback, so that it can go to another process."""
    bare = error.reworded()
    if isinstance(bare, ConvergenceError):
        bare.last_step = None
    return bare


def out_of_fold(work: Work, sample: Sample, folds: Sequence[Fold], jobs: int) -> tuple[Portion, list[Any]]:
    """The held-out rows of one fold after another, and the value that `work` gave to each."""
    [(_, results)] = cross_validate([Trial(work, sample)], folds, jobs)
    for number, result in enumerate(results, 1):
        if isinstance(result, RefclfError):
            raise result.reworded(f"The fit without fold {number} failed. ")
    return all_held_out(folds), list(chain(*results))
