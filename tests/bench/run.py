"""Time refclf beside scikit-learn, and print the tables of docs/manual/speed.md.

Run it on Linux or macOS, with CPython 3.13 or later and tests/requirements/oracle.txt. PyPy is timed if
`pypy3` is on the path, and svmguide1 if REFCLF_DATA is set. Each time is the least of several runs.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Optional

HERE = Path(__file__).resolve().parent
# Users' Pythons keep their bytecode, and choose their own BLAS kernels.
UNSET = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}
ENVIRONMENT["PYTHONPATH"] = str(HERE.parents[1])


class Job(NamedTuple):
    name: str
    table: str  # rows x columns x classes of generated data, or a name
    options: str
    peer: Optional[str]


JOBS = [
    Job("logistic, 569 × 30", "cancer", "--l2 1", "logistic"),
    Job("logistic, 10,000 × 20", "10000x20x2", "--l2 1", "logistic"),
    Job("logistic, 100,000 × 20", "100000x20x2", "--l2 1", "logistic"),
    Job("RBF SVM, svmguide1", "svmguide1", "--model svm --kernel rbf", "rbf"),
    Job("linear SVM, 10,000 × 20", "10000x20x2", "--model svm", "svm"),
    Job("softmax, 10,000 × 20, 3 classes", "10000x20x3", "--l2 1", "logistic"),
    Job(
        "perceptron, 10,000 × 20",
        "10000x20x2",
        "--model perceptron --variant plain --epochs 10",
        "perceptron",
    ),
    Job("LP separator, 10,000 × 20", "10000x20x2", "--model lp", "lp"),
    Job("logistic with inference, 10,000 × 20", "10000x20x2", "", None),
    Job("pocket perceptron, 10,000 × 20", "10000x20x2", "--model perceptron", None),
    Job("positive-only, 10,000 × 20", "10000x20x2", "--model pu", None),
    Job("RBF logistic, 569 × 30", "cancer", "--kernel rbf", None),
    Job("RBF perceptron, 569 × 30", "cancer", "--model perceptron --kernel rbf", None),
]
LINEAR = [
    ("logistic", 2, "--l2 1"),
    ("logistic with inference", 2, ""),
    ("softmax", 3, "--l2 1"),
    ("pocket perceptron", 2, "--model perceptron --epochs 2"),
    ("plain perceptron", 2, "--model perceptron --variant plain --epochs 2"),
    ("LP separator", 2, "--model lp"),
    ("linear SVM", 2, "--model svm"),
    ("positive-only", 2, "--model pu"),
]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def run(*command):
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(time.perf_counter() - started, usage.ru_maxrss * unit / 1e6, output)


def table(name, folder):
    if name == "svmguide1":
        return Path(os.environ["REFCLF_DATA"], name)
    path = Path(folder, f"{name}.csv")
    if not path.exists():
        run(sys.executable, HERE / "tables.py", name, path)
    return path


def fit_alone(path, options):
    result = run(sys.executable, HERE / "inside.py", "fit", path, *options.split())
    return {**json.loads(result.output), "megabytes": result.megabytes}


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def whole_processes(jobs, folder, repeats):
    print_header("Work", "refclf", "peer", "ratio", "memory", "PyPy", "fit alone", "peer's fit")
    for job in jobs:
        path = table(job.table, folder)
        command = [
            "-m",
            "refclf",
            "fit",
            path,
            "--target",
            "y" if path.suffix else "label",
            *job.options.split(),
        ]
        ours, theirs = [], []
        for _ in range(repeats if job.peer else min(repeats, 3)):  # in turn, so that both meet the same load
            ours.append(run(sys.executable, *command))
            theirs += [run(sys.executable, HERE / "peer.py", job.peer, path)] if job.peer else []
        best, peer = min(ours), min(theirs, default=None)
        pypy = shutil.which("pypy3") and min(run("pypy3", *command) for _ in range(min(repeats, 2)))
        print_row(
            job.name,
            f"{best.seconds:.2f} s",
            f"{peer.seconds:.2f} s" if peer else "",
            f"{best.seconds / peer.seconds:.2f}" if peer else "",
            f"{best.megabytes:.0f}" + (f" / {peer.megabytes:.0f} MB" if peer else " MB"),
            f"{pypy.seconds:.2f} s" if pypy else "",
            f"{min(fit_alone(path, job.options)['seconds'] for _ in range(min(repeats, 3))):.2f} s",
            f"{min(float(each.output) for each in theirs):.3f} s" if peer else "",
        )


def newton_alone(path):
    return json.loads(run(sys.executable, HERE / "inside.py", "newton", path).output)


def newton_steps(folder, rows, repeats):
    print_header("One Newton step", f"{rows:,} × 20", "over its multiply-adds", "on ten times the rows")
    for name, classes in [("logistic", 2), ("softmax", 3)]:
        paths = [table(f"{count}x20x{classes}", folder) for count in (rows, 10 * rows)]
        turns = [[newton_alone(path) for path in paths] for _ in range(repeats)]
        small, large = (min(step["seconds"] for step in runs) for runs in zip(*turns))
        floor = min(step["floor"] for step, _ in turns)
        print_row(name, f"{1e3 * small:.0f} ms", f"× {small / floor:.1f}", f"× {large / small:.1f}")


def growth(folder, rows, repeats):
    print_header(f"From {rows:,} to {10 * rows:,} rows", "fit", "steps", "fit ÷ steps", "peak memory")
    for name, classes, options in LINEAR:
        paths = [table(f"{count}x20x{classes}", folder) for count in (rows, 10 * rows)]
        fits = [[fit_alone(path, options) for path in paths] for _ in range(repeats)]  # in turn, as above
        small, large = (min(runs, key=lambda fit: fit["seconds"]) for runs in zip(*fits))
        seconds, steps, megabytes = (large[key] / small[key] for key in ("seconds", "steps", "megabytes"))
        print_row(
            name,
            f"× {seconds:.1f}",
            f"{small['steps']} → {large['steps']}",
            f"× {seconds / steps:.1f}",
            f"× {megabytes:.1f}",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only check that the benchmark runs")
    parser.add_argument("--only", default="", help="the work whose name has this text; or newton, or growth")
    arguments = parser.parse_args()
    jobs = [job for job in JOBS if job.table != "svmguide1" or "REFCLF_DATA" in os.environ]
    jobs = [job for job in jobs[: 1 if arguments.quick else None] if arguments.only in job.name]
    rows, repeats = (100, 1) if arguments.quick else (10_000, 3)
    print(f"CPython {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        if jobs:
            whole_processes(jobs, folder, 1 if arguments.quick else 9)
        if arguments.only in ("", "newton") and sys.version_info >= (3, 12):
            newton_steps(folder, rows, repeats)
        if arguments.only in ("", "growth"):
            growth(folder, rows, repeats)


if __name__ == "__main__":
    main()
