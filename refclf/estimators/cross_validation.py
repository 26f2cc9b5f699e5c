"""The one cross-validation routine. Tuning, calibration, positive-only learning and `compare` all call it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Callable, NamedTuple

from ..errors import ConvergenceError, InputError, RefclfError
from ..fitted.sample import Sample
from ..learn.cross_validation import Split, make_splits
from ..numerics.generator import Generator
from ..progress import Progress, announce, working_on
from ..spelling import ON_COMMAND_LINE, option
from ..text import counted, quote
from .parallel import results_of

Work = Callable[[Sample, Sample], Any]  # it learns from the first rows, and reports on the second


class Trial(NamedTuple):
    work: Work
    sample: Sample


class Plan(NamedTuple):
    trials: Sequence[Trial]
    splits: Sequence[Split]
    on_command_line: bool


def splits_of(labels: list[int], folds: int, seed: int, classes: Sequence[str]) -> list[Split]:
    """Stratified folds, each with a row of every class."""
    label, count = Counter(labels).most_common()[-1]
    if count < folds:
        fewer = f"Use {option('folds', count)}, or merge" if count > 1 else "Merge"
        raise InputError(
            f"The class {quote(classes[label])} has {counted(count, 'row')}, "
            f"too few for {folds:,} folds, which each need one. {fewer} or remove that class."
        )
    return make_splits(labels, int(folds), Generator(int(seed)))


def cross_validate(
    trials: Sequence[Trial],
    splits: Sequence[Split],
    jobs: int,
    progress: Callable[[str], object] = lambda line: None,
) -> Iterator[tuple[int, list[Any]]]:
    """The place of each trial and its results fold by fold, as it finishes. A failure is a result too."""
    tasks = [(place, fold) for place in range(len(trials)) for fold in range(len(splits))]
    results: list[dict[int, Any]] = [{} for _ in trials]
    plan = Plan(trials, splits, ON_COMMAND_LINE.get())
    for done, ((place, fold), result) in enumerate(results_of(_run, plan, tasks, int(jobs)), 1):
        results[place][fold] = result
        announce(Progress("cross-validation", done, part=f"{done}/{len(tasks)} folds"))
        progress(f"{done} of {len(tasks)} fits done")
        if len(results[place]) == len(splits):
            yield place, [results[place][fold] for fold in range(len(splits))]


def _run(plan: Plan, task: tuple[int, int]) -> Any:
    place, fold = task
    (work, sample), count = plan.trials[place], len(plan.splits)
    ON_COMMAND_LINE.set(plan.on_command_line)  # a new process does not inherit it
    try:
        with working_on(f"fold {place * count + fold + 1}/{len(plan.trials) * count}"):
            return work(*sample.split(*plan.splits[fold]))
    except RefclfError as error:
        return failure(error)


def failure(error: RefclfError) -> RefclfError:
    """The error without a solver's state or a traceback, so that it can go to another process."""
    bare = error.reworded()
    if isinstance(bare, ConvergenceError):
        bare.last_step = None
    return bare


def out_of_fold(work: Work, sample: Sample, splits: Sequence[Split], jobs: int) -> list[Any]:
    """For each row, the value that `work` gave it when it was held out."""
    values: dict[int, Any] = {}
    [(_, results)] = cross_validate([Trial(work, sample)], splits, jobs)
    for number, (split, result) in enumerate(zip(splits, results), 1):
        if isinstance(result, RefclfError):
            raise result.reworded(f"The fit without fold {number} failed. ")
        values.update(zip(split.held_out, result))
    return [values[i] for i in range(len(values))]
