"""Compare what an export gave with what `Model.predict` gives."""

import math

from refclf import InputError
from tests.export.runners import result_keys

TOLERANCE = 1e-9  # relative, for a number above 1
LANGUAGES = ["cpython", "micropython", "node", "gcc"]
DATABASES = ["sqlite", "duckdb", "postgresql"]
RUNTIMES = LANGUAGES + DATABASES


def predicted(job):
    """The records of `predict`, for the same rows."""
    names = [column.name for column in job.model.encoding.columns] or ["unused"]
    table = {name: [row.get(name) for row in job.rows] for name in names}
    return job.model.predict(table).to_dict()["predictions"]


def is_declined(result):
    """Whether there is no prediction and no number, but a reason."""
    *others, note = result.values()
    return all(value is None for value in others) and isinstance(note, str) and note != ""


def difference(result, expected):
    """The largest between their numbers, or infinity if they differ in any other way."""
    if list(result) != list(expected):
        return math.inf
    if expected["prediction"] is None:
        return 0.0 if is_declined(result) else math.inf
    (label, *values, note), (true_label, *true_values, _) = result.values(), expected.values()
    if (label, note) != (true_label, "") or not all(type(x) in (int, float) and x == x for x in values):
        return math.inf
    return max(abs(x - y) / max(1.0, abs(y)) for x, y in zip(values, true_values))


def never(*_):
    return False


def always(*_):
    return True


def check(run, jobs, may_decline=never, may_refuse=never):
    """Run a dict of jobs by name, and fail with the first wrong row of each.

    `may_decline(job, row)` says where no prediction will do, and `may_refuse(job)` where no export will.
    """
    faults = []
    for (name, job), results in zip(jobs.items(), run(list(jobs.values()))):
        if isinstance(results, InputError):
            faults += [] if may_refuse(job) else [f"{name} was refused: {results}"]
            continue
        assert len(results) == len(job.rows), name
        for row, result, expected in zip(job.rows, results, predicted(job)):
            if is_declined(result) and may_decline(job, row):
                continue
            if difference(result, expected) > TOLERANCE:
                faults.append(f"{name}: {row!a:.400}\n  gave {result!a:.400}\n  not  {expected!a:.400}")
                break
    assert not faults, f"{len(faults)} of {len(jobs)} are wrong:\n" + "\n".join(faults[:5])


def check_declined(run, jobs):
    """No row of these jobs may get a prediction."""
    for job, results in zip(jobs, run(jobs)):
        assert len(results) == len(job.rows)
        for row, result in zip(job.rows, results):
            assert list(result) == result_keys(job.model)
            assert is_declined(result), (row, result)
